//! Running a command in every way that controllers can react while it runs.
//!
//! A command is plain sequential code, so it is run again from the start for each way.

use rustc_hash::FxHashSet;

use super::budget::check_objects;
use super::settle::{Search, Visited};
use super::world::World;
use crate::api::Kind;
use crate::cluster::{Bookmark, Cluster, Halt, Object, Session, Waited, Work};
use crate::kubectl::{Command, Reply};
use crate::limits;
use crate::value::Value;

/// Of a command's writes that race with controllers, this many are tried both ways. The rest
/// go the way of the last of them.
const RACED_WRITES: u32 = 4;
/// How many of a command's latest changes a write is checked against for a race.
const RECENT_CHANGES: usize = 64;
const HALTED: &str = "a halted command does not go on";

/// A point where a run had several ways on.
struct Fork {
    call: u32,
    /// The ways that are left, with the one being followed.
    left: usize,
    /// Where they are states, not choices of the command; the last is the one being followed.
    worlds: Vec<World>,
}

/// The world before the command. Most commands never let controllers run, so need no copy of it.
struct Origin {
    bookmark: Option<Bookmark>,
    world: Option<World>,
}

impl Origin {
    /// Makes the copy, from a world that only the command has written to.
    fn keep(&mut self, world: &World) {
        if let Some(bookmark) = self.bookmark.take() {
            self.world.insert(world.clone()).cluster.rewind(bookmark);
        }
    }
}

struct Run<'a> {
    /// None only while it is being settled.
    world: Option<World>,
    origin: &'a mut Origin,
    search: &'a mut Search,
    forks: &'a mut Vec<Fork>,
    seen: &'a mut FxHashSet<(u32, u64)>,
    forks_passed: usize,
    calls: u32,
    raced_writes: u32,
    controllers_go_first: bool,
}

/// Adds each world that the command can leave behind, not yet settled, with its reply.
pub fn execute(
    command: &Command,
    start: World,
    print: bool,
    search: &mut Search,
    ends: &mut Vec<(World, Reply)>,
) -> Result<(), Halt> {
    let (mut forks, mut seen) = (Vec::new(), FxHashSet::default());
    let mut origin = Origin { bookmark: Some(start.cluster.bookmark()), world: None };
    let mut next = Some(start);
    while next.is_some() {
        let mut run = Run {
            world: next,
            origin: &mut origin,
            search,
            forks: &mut forks,
            seen: &mut seen,
            forks_passed: 0,
            calls: 0,
            raced_writes: 0,
            controllers_go_first: false,
        };
        run.cluster().count(Work::Request, 1);
        match (command.execute(&mut run, print), run.world) {
            (Ok(reply), Some(world)) => {
                let lines = reply.output.lines().chain(reply.message.lines());
                world.cluster.count(Work::Line, lines.count());
                search.budget.pay_for_way(&world.cluster)?;
                check_objects(&world.cluster, ends.len() + 1)?;
                ends.push((world, reply));
            }
            (Ok(_) | Err(Halt::Merged), _) => {}
            (Err(halt), _) => return Err(halt),
        }
        search.budget.is_on_first_way = false;
        while forks.pop_if(|fork| fork.left == 1).is_some() {}
        next = forks.last_mut().and_then(|fork| {
            fork.left -= 1;
            fork.worlds.pop();
            origin.world.clone()
        });
    }
    Ok(())
}

impl Run<'_> {
    fn world(&mut self) -> &mut World {
        self.world.as_mut().expect(HALTED)
    }

    /// Goes on from one of the settled states, or also from the unsettled one.
    fn settle(&mut self, or_not: bool) -> Result<(), Halt> {
        self.calls += 1;
        let is_replayed =
            self.forks.get(self.forks_passed).is_some_and(|fork| fork.call == self.calls);
        if !is_replayed {
            let world = self.world.take().expect(HALTED);
            self.origin.keep(&world);
            let mut worlds = if or_not { vec![world.clone()] } else { Vec::new() };
            self.search.settle(world, &mut Visited::default(), &mut worlds)?;
            // A later run must come to the same world here, even if that is the only one left.
            let is_fork = worlds.len() > 1;
            if !or_not && self.forks_passed == self.forks.len() && !self.forks.is_empty() {
                worlds.retain(|world| self.seen.insert((self.calls, world.cluster.likeness())));
            }
            if !is_fork || worlds.is_empty() {
                self.world = Some(worlds.pop().ok_or(Halt::Merged)?);
                return Ok(());
            }
            self.forks.push(Fork { call: self.calls, left: worlds.len(), worlds });
        } else if let Some(world) = &self.world {
            self.search.budget.pay_for_way(&world.cluster)?;
        }
        self.world = self.forks[self.forks_passed].worlds.last().cloned();
        self.forks_passed += 1;
        Ok(())
    }
}

/// Whether controllers that react to the command's earlier writes can change what this one leads
/// to. For all other writes, letting them act afterwards in any order covers every case.
fn races(cluster: &Cluster, kind: Kind, namespace: &str, name: &str, manifest: &Value) -> bool {
    let target = cluster.get(kind, namespace, name);
    let labels = manifest["metadata"]["labels"].map();
    let mut earlier = cluster.changes().iter().rev().take(RECENT_CHANGES).filter_map(|change| {
        let known = cluster.by_id(change.id).or(change.before.as_ref())?;
        Some(known)
            .filter(|known| {
                known.kind() == Kind::Pod
                    || known.as_workload().is_some()
                    || known.kind() == Kind::Node
            })
            .filter(|known| known.kind() != Kind::Node || change.before.is_some())
    });
    let has_quota = cluster.all_in(Kind::ResourceQuota, namespace).next().is_some();
    match kind {
        Kind::Pod if manifest.is_null() => false,
        Kind::Pod | Kind::ReplicaSet if has_quota && target.is_none() => {
            earlier.any(|known| known.as_workload().is_some())
        }
        Kind::Pod => earlier
            .any(|known| known.as_workload().is_some_and(|spec| spec.selector.matches(labels))),
        Kind::Node | Kind::ResourceQuota | Kind::LimitRange => earlier.next().is_some(),
        _ => target.is_some_and(|target| {
            let is_below = |known: &Object| {
                known.meta.controller().is_some_and(|of| of.uid == target.meta.uid)
            };
            earlier.any(|known| known.id == target.id || is_below(known))
        }),
    }
}

impl Session for Run<'_> {
    fn cluster(&self) -> &Cluster {
        &self.world.as_ref().expect(HALTED).cluster
    }

    fn cluster_mut(&mut self) -> &mut Cluster {
        &mut self.world().cluster
    }

    fn before_write(
        &mut self,
        kind: Kind,
        namespace: &str,
        name: &str,
        manifest: &Value,
    ) -> Result<(), Halt> {
        self.cluster().count(Work::Request, 1);
        if self.cluster().changes().is_empty()
            || !races(self.cluster(), kind, namespace, name, manifest)
        {
            return Ok(());
        }
        self.raced_writes += 1;
        if self.raced_writes <= RACED_WRITES {
            self.settle(true)?;
            self.controllers_go_first = self.cluster().changes().is_empty();
        } else if self.controllers_go_first {
            self.settle(false)?;
        }
        Ok(())
    }

    fn choose(&mut self, ways: usize) -> Result<usize, Halt> {
        if ways <= 1 {
            return Ok(0);
        }
        self.calls += 1;
        if self.forks_passed == self.forks.len() {
            self.origin.keep(self.world.as_ref().expect(HALTED));
            self.forks.push(Fork { call: self.calls, left: ways, worlds: Vec::new() });
        }
        self.forks_passed += 1;
        Ok(ways - self.forks[self.forks_passed - 1].left)
    }

    fn wait_until(
        &mut self,
        timeout: Option<i64>,
        done: &mut dyn FnMut(&Cluster) -> bool,
    ) -> Result<Waited, Halt> {
        if done(self.cluster()) {
            return Ok(Waited::Done);
        }
        let patience =
            timeout.unwrap_or(limits::COMMAND_WAIT_SECONDS).clamp(0, limits::WAIT_SECONDS as i64);
        let deadline = self.cluster().now().clock + patience;
        loop {
            self.settle(false)?;
            if done(self.cluster()) {
                return Ok(Waited::Done);
            }
            match self.world().agenda.next_timer().filter(|due| *due <= deadline) {
                Some(due) => self.world().move_clock_to(due),
                None if timeout.is_none() => return Ok(Waited::Never),
                None => {
                    self.world().move_clock_to(deadline);
                    return Ok(Waited::TimedOut);
                }
            }
        }
    }
}

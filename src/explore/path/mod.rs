//! The most pods, and the fewest available, that a workload has at any moment of a step.
//!
//! The search for outcomes skips orders that end alike, but those can pass through other states.
//! So this one walks every order by itself, and leaves a branch only where `bounds` shows that
//! nothing further along it can beat the extremes found so far.

mod bounds;

use std::collections::BTreeMap;
use std::sync::Arc;

use rustc_hash::FxHashSet;

use super::branch::{Choices, actors};
use super::budget::{Budget, check_states};
use super::class::Class;
use super::world::World;
use crate::api::Kind;
use crate::cluster::{Cluster, Halt, Object};
use crate::controllers::{Task, Ties};
use crate::outcome::{Outcome, PathRow};
use crate::value::Str;

/// The kinds that roll out.
const KINDS: [Kind; 3] = [Kind::DaemonSet, Kind::Deployment, Kind::StatefulSet];

/// A workload's kind, namespace and name.
type Key = (Kind, Str, Str);

/// A number of pods and of available pods: at one moment, at their extremes, or as their bounds.
#[derive(Clone, Copy, Debug)]
struct Range {
    most: u32,
    fewest: u32,
}

type Ranges = BTreeMap<Key, Range>;

/// The extremes so far.
pub struct Path {
    /// Whether to ignore the bounds, in order to check them.
    every_order: bool,
    extremes: Ranges,
}

/// A state with ways on that have yet to be tried.
struct Fork {
    world: World,
    options: Choices,
    /// What holds from here on.
    bounds: Ranges,
}

fn workloads(cluster: &Cluster) -> impl Iterator<Item = (Key, &Object)> {
    KINDS.into_iter().flat_map(|kind| cluster.all(kind)).map(|workload| {
        let meta = &workload.meta;
        ((workload.kind(), meta.namespace.clone(), meta.name.clone()), &**workload)
    })
}

/// The objects that own a workload's pods: its ReplicaSets, or itself.
fn pod_owners<'a>(cluster: &'a Cluster, workload: &'a Object) -> Vec<&'a Object> {
    match workload.kind() {
        Kind::Deployment => {
            cluster.controlled(workload, Kind::ReplicaSet).map(Arc::as_ref).collect()
        }
        _ => vec![workload],
    }
}

fn is_available(cluster: &Cluster, owner: &Object, pod: &Object) -> bool {
    cluster.is_available(pod, owner.workload().min_ready_seconds)
}

/// The pods and the available pods of one owner now.
fn census(cluster: &Cluster, owner: &Object) -> Range {
    let mut now = Range { most: 0, fewest: 0 };
    for pod in cluster.active_pods(owner) {
        now.most += 1;
        now.fewest += u32::from(is_available(cluster, owner, pod));
    }
    now
}

/// A pod that a shrunk ReplicaSet has yet to delete is as good as terminating: `maxSurge` counts
/// neither.
fn measure(cluster: &Cluster, workload: &Object) -> Range {
    let mut all = Range { most: 0, fewest: 0 };
    for owner in pod_owners(cluster, workload) {
        let own = census(cluster, owner);
        let is_set = owner.kind() == Kind::ReplicaSet;
        all.most += if is_set { own.most.min(owner.workload().replicas as u32) } else { own.most };
        all.fewest += own.fewest;
    }
    all
}

impl Path {
    /// Begins with the states before the step.
    pub fn starting_at(worlds: &[World], every_order: bool) -> Path {
        let mut path = Path { every_order, extremes: BTreeMap::new() };
        worlds.iter().for_each(|world| path.note(&world.cluster));
        path
    }

    fn note(&mut self, cluster: &Cluster) {
        for (key, workload) in workloads(cluster) {
            let now = measure(cluster, workload);
            let known = self.extremes.entry(key).or_insert(now);
            *known = Range { most: known.most.max(now.most), fewest: known.fewest.min(now.fewest) };
        }
    }

    /// Takes in every state that `world` can pass through as it settles.
    pub fn follow(&mut self, world: &World, budget: &mut Budget) -> Result<(), Halt> {
        let mut seen = FxHashSet::default();
        let mut forks: Vec<Fork> = Vec::new();
        let mut next = Some((world.clone(), BTreeMap::new()));
        while let Some((mut world, mut bounds)) = next {
            self.note(&world.cluster);
            let options = options(&mut world)?;
            let is_new = seen.insert((world.cluster.likeness(), actors(&world.cluster, &options)));
            if is_new {
                bounds::tighten(&mut bounds, &world.cluster, &options);
                check_states(&world.cluster, forks.len())?;
            }
            budget.pay_for_search(&world.cluster)?;
            forks.extend(is_new.then_some(Fork { world, options, bounds }));
            next = self.take_next(&mut forks)?;
        }
        Ok(())
    }

    fn take_next(&self, forks: &mut Vec<Fork>) -> Result<Option<(World, Ranges)>, Halt> {
        while let Some(fork) = forks.last_mut() {
            let may_beat = |(key, bound): (&Key, &Range)| {
                let known = self.extremes[key];
                self.every_order || bound.most > known.most || bound.fewest < known.fewest
            };
            match fork.options.pop().filter(|_| fork.bounds.iter().any(may_beat)) {
                Some((task, writes)) => {
                    let (mut world, bounds) = (fork.world.clone(), fork.bounds.clone());
                    forks.pop_if(|fork| fork.options.is_empty());
                    world.commit(task, writes)?;
                    return Ok(Some((world, bounds)));
                }
                None => drop(forks.pop()),
            }
        }
        Ok(None)
    }

    /// A row for each workload that `outcome` still has.
    pub fn rows(&self, outcome: &Outcome) -> Vec<PathRow> {
        let rows = outcome.workloads.iter().filter_map(|workload| {
            let (kind, namespace, name) =
                (workload.kind, workload.namespace.clone(), workload.name.clone());
            let range = self.extremes.get(&(kind, namespace.clone(), name.clone()))?;
            let (most_pods, fewest_available) = (range.most, range.fewest);
            Some(PathRow { kind, name, namespace, most_pods, fewest_available })
        });
        rows.collect()
    }
}

/// Every move that can come next. The last is tried first, and the extremes are soonest met where
/// pods are made and deleted at once, and start late.
fn options(world: &mut World) -> Result<Choices, Halt> {
    let (mut options, mut offered) = (Vec::new(), FxHashSet::default());
    for task in world.agenda.due.clone() {
        let class = Class::of(&world.cluster, task).map(|class| class.here);
        if class.is_none_or(|class| !offered.contains(&class)) {
            let moves = world.plan(task, Ties::All)?.moves;
            offered.extend(class.filter(|_| !moves.is_empty()));
            options.extend(moves.into_iter().map(|writes| (task, writes)));
        }
    }
    options.sort_by_key(|(task, _)| matches!(task, Task::Sync(_)));
    Ok(options)
}

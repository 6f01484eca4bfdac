//! Where the order of tasks can matter. Everything here is a shortcut: a search of every order
//! finds the same outcomes, only more slowly.

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::mood::{self, Mood};
use super::unnoticed::{Member, has_one_live_node};
use super::world::World;
use crate::api::Kind;
use crate::cluster::{Cluster, Effect, Id, ORPHAN_FINALIZER, Object, Rule, Write, digest};
use crate::controllers::claim::{Claim, claimants};
use crate::controllers::{Task, Ties, scheduler};

/// Which tasks may go next.
pub enum Scope {
    /// The first one: nothing else can change what it leads to.
    Alone(Ties),
    /// Any of these.
    Race(Vec<Task>),
}

/// A family is a workload without a controller and all below it, or a bare pod.
type Families = SmallVec<[Id; 4]>;

#[derive(Clone)]
pub struct Order {
    every_order: bool,
    /// Families compete for room, so none is independent of the others.
    contended: bool,
    /// Something may be about to change its owner.
    in_flux: bool,
    /// Families whose end is already decided. That lasts until the cluster has settled.
    decided: FxHashMap<Id, Mood>,
    /// The latest scope was a race with all owners fixed.
    racing: bool,
    /// The set whose pod has just started. Only its own sync can tell, so that comes next, unless
    /// more of its pods start.
    focus: Option<Id>,
}

fn family<'a>(cluster: &'a Cluster, mut object: &'a Object) -> &'a Object {
    // Pod, ReplicaSet, Deployment; the bound also ends a cycle of hand-written owners.
    for _ in 0..2 {
        match cluster.controller_of(object) {
            Some(owner) if owner.as_workload().is_some() => object = owner,
            _ => break,
        }
    }
    object
}

fn family_of_task(cluster: &Cluster, task: Task) -> Option<&Object> {
    Some(family(cluster, cluster.by_id(task.subject()?)?))
}

impl Order {
    pub fn new(cluster: &Cluster, every_order: bool) -> Order {
        let contended = scheduler::is_contended(cluster)
            || crate::controllers::scarcity::is_scarce_anywhere(cluster);
        Order {
            every_order,
            contended,
            in_flux: true,
            decided: FxHashMap::default(),
            racing: false,
            focus: None,
        }
    }

    /// Looks at a move before it is made: a new ReplicaSet may find orphans to adopt.
    pub fn notice(&mut self, cluster: &Cluster, task: Task, writes: &[Write]) {
        if let [Write { effect: Effect::Update(pod), rule: Rule::Started }] = writes
            && self.racing
            && let Some(set) =
                cluster.controller_of(pod).filter(|set| Member::of(cluster, set).is_some())
            && pod.pod().is_ready()
            && self.decided.get(&family(cluster, set).id) != Some(&Mood::Steady)
        {
            self.focus.get_or_insert(set.id);
        } else if self.focus.is_some_and(|set| task == Task::Sync(set)) {
            self.focus = None;
        }
        if let Some(Write { effect: Effect::Create(set, _), rule: Rule::NewTemplate { .. } }) =
            writes.iter().find(|write| matches!(write.effect, Effect::Create(..)))
        {
            let selector = &set.workload().selector;
            let mut orphans = cluster.orphans(Kind::Pod, &set.meta.namespace);
            self.in_flux |= orphans.any(|pod| selector.matches(&pod.meta.labels));
        }
    }

    pub fn scope(&mut self, world: &World, first: Task) -> Scope {
        let cluster = &world.cluster;
        let due = world.agenda.due.iter().copied();
        let among = |families: &[Id]| {
            let belongs = |task: &Task| {
                family_of_task(cluster, *task).is_some_and(|of| families.contains(&of.id))
            };
            Scope::Race(due.clone().filter(belongs).collect())
        };
        let Some(root) = family_of_task(cluster, first) else { return Scope::Alone(Ties::All) };
        if self.every_order {
            return Scope::Race(due.collect());
        }
        self.focus.take_if(|set| !world.agenda.due.contains(&Task::Sync(*set)));
        if let Some(set) = self.focus {
            let owner = |pod: Id| cluster.controller_of(cluster.by_id(pod)?).map(|owner| owner.id);
            let belongs = |task: &Task| match *task {
                Task::Kubelet(pod) => owner(pod) == Some(set),
                other => other == Task::Sync(set),
            };
            return Scope::Race(due.filter(belongs).collect());
        }
        self.racing = false;
        if self.in_flux {
            let rivals = rivalry(world);
            self.in_flux = !rivals.is_empty();
            if self.in_flux && !self.contended {
                return among(&rivals);
            }
        }
        if !self.contended && !self.decided.contains_key(&root.id) && root.as_workload().is_some() {
            let mut busy = due.clone().filter_map(|task| family_of_task(cluster, task));
            self.contended = cluster.all(Kind::Node).nth(1).is_some()
                && busy.any(|other| other.id != root.id && mood::share_spreading(root, other));
        }
        self.racing = !self.in_flux;
        match self.mood(cluster, root) {
            _ if self.contended => Scope::Race(due.collect()),
            Mood::Racing => among(&[root.id]),
            mood => {
                self.racing = false;
                Scope::Alone(if mood == Mood::Converging { Ties::Any } else { Ties::All })
            }
        }
    }

    fn mood(&mut self, cluster: &Cluster, root: &Object) -> Mood {
        if root.as_workload().is_none() {
            return Mood::Steady;
        }
        if let Some(mood) = self.decided.get(&root.id) {
            return *mood;
        }
        let mood = mood::of(cluster, root);
        if mood != Mood::Racing && !self.in_flux {
            self.decided.insert(root.id, mood);
        }
        mood
    }

    /// Of tasks with one class, only the first need be offered: they concern alike pods, or bare
    /// pods in the scheduler's queue, which it takes in turn.
    pub fn class(cluster: &Cluster, task: Task) -> Option<u64> {
        let pod = cluster.by_id(task.subject()?).filter(|object| object.kind() == Kind::Pod)?;
        let stage = std::mem::discriminant(&task);
        let is_queued = matches!(task, Task::Schedule(_))
            && pod.meta.owners.is_empty()
            && !pod.pod().unschedulable;
        Some(if is_queued {
            digest(&stage)
        } else {
            digest(&(stage, pod.likeness(), &pod.pod().node))
        })
    }

    /// Whether making this move now loses no outcome that a later moment would give.
    pub fn commutes(&mut self, cluster: &Cluster, task: Task, writes: &[Write]) -> bool {
        if self.every_order {
            return false;
        }
        if matches!(task, Task::Collect(_)) {
            return !self.contended && !self.in_flux;
        }
        let Some(subject) = task.subject().and_then(|id| cluster.by_id(id)) else { return false };
        let member = |set| Member::of(cluster, set).filter(|_| !self.in_flux);
        if matches!(task, Task::Sync(_))
            && (!self.contended || matches!(writes[0].effect, Effect::Update(_)))
            && member(subject).is_some_and(|set| set.ignores_sync(writes))
        {
            return true;
        }
        let [Write { effect: Effect::Update(written), rule }] = writes else { return false };
        match (task, rule) {
            // No controller reads a Deployment's status.
            (Task::Oversee(id), Rule::Bookkeeping) => {
                written.id == id && id.kind == Kind::Deployment
            }
            (Task::Sync(id), Rule::Bookkeeping) => {
                written.id == id && self.is_steady(cluster, subject)
            }
            (Task::Kubelet(_), Rule::Started) if !written.pod().phase.has_ended() => {
                let set = cluster.controller_of(subject).and_then(|set| member(set));
                set.is_some_and(|set| set.ignores_start(written))
                    || self.is_steady(cluster, subject)
            }
            (Task::Kubelet(_), Rule::Stopped) => !self.contended && written.meta.is_deleting(),
            (Task::Schedule(_), _) => {
                !self.contended && has_one_live_node(cluster) && written.meta.finalizers.is_empty()
            }
            _ => false,
        }
    }

    /// Only a contended race has steady families in it.
    fn is_steady(&mut self, cluster: &Cluster, object: &Object) -> bool {
        self.contended
            && !self.in_flux
            && self.mood(cluster, family(cluster, object)) == Mood::Steady
    }
}

/// One group of families that a pending adoption or release links; empty if none is pending.
fn rivalry(world: &World) -> Families {
    let cluster = &world.cluster;
    let mut groups: Vec<Families> = Vec::new();
    for task in &world.agenda.due {
        let Some(owner) = task.subject().and_then(|id| cluster.by_id(id)) else { continue };
        let loose: Vec<_> = match task {
            Task::Collect(_)
                if owner.meta.is_deleting() && owner.meta.has_finalizer(ORPHAN_FINALIZER) =>
            {
                cluster.dependents(owner.meta.uid).collect()
            }
            Task::Sync(_) | Task::Oversee(_) if owner.as_workload().is_some() => {
                let claim = Claim::of(cluster, owner);
                [claim.to_adopt, claim.to_release].concat()
            }
            _ => continue,
        };
        let involved =
            loose.into_iter().flat_map(|object| claimants(cluster, object).chain([object, owner]));
        let mut group: Families = involved.map(|object| family(cluster, object).id).collect();
        group.sort_unstable();
        group.dedup();
        groups.extend((!group.is_empty()).then_some(group));
    }
    let mut linked = groups.pop().unwrap_or_default();
    while let Some(at) = groups.iter().position(|group| group.iter().any(|id| linked.contains(id)))
    {
        linked.extend(groups.swap_remove(at));
    }
    linked
}

//! Where the order of tasks can matter. Everything here is a shortcut: a search of every order
//! finds the same outcomes, only more slowly.

use std::sync::Arc;

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::mood::{self, Mood};
use super::rivals::Rivals;
use super::unnoticed::{Member, has_one_live_node};
use super::world::World;
use crate::api::{Kind, keys};
use crate::cluster::{Cluster, Effect, Id, ORPHAN_FINALIZER, Object, Rule, Write, digest};
use crate::controllers::claim::{Claim, claimants};
use crate::controllers::scheduler::{self, Reach};
use crate::controllers::{Task, Ties};

/// Which tasks may go next.
pub enum Scope {
    /// The first one: nothing else can change what it leads to.
    Alone(Ties),
    /// The first one, which is the scheduler's, along with those of alike pods.
    Batch(Reach),
    /// Any of these.
    Race(Vec<Task>),
}

impl Scope {
    fn race(world: &World, belongs: impl Fn(Task) -> bool) -> Scope {
        Scope::Race(world.agenda.due.iter().copied().filter(|task| belongs(*task)).collect())
    }

    fn among(world: &World, families: &[Id]) -> Scope {
        Scope::race(world, |task| {
            family_of_task(&world.cluster, task).is_some_and(|of| families.contains(&of.id))
        })
    }

    /// A set's own sync, and the kubelets of its pods.
    fn around(world: &World, set: Id) -> Scope {
        let cluster = &world.cluster;
        let owner = |pod: Id| cluster.controller_of(cluster.by_id(pod)?).map(|owner| owner.id);
        Scope::race(world, |task| match task {
            Task::Kubelet(pod) => owner(pod) == Some(set),
            other => other == Task::Sync(set),
        })
    }
}

/// A family is a workload without a controller and all below it, or a bare pod.
type Families = SmallVec<[Id; 4]>;

#[derive(Clone)]
pub struct Order {
    every_order: bool,
    sees_placement: bool,
    /// Many pods race only because the scenario sees what their nodes' scores decide.
    pub is_large_scored_race: bool,
    /// None where they have to be looked for again.
    rivals: Option<Rivals>,
    /// The latest scope was among rivals.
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

pub fn family<'a>(cluster: &'a Cluster, mut object: &'a Object) -> &'a Object {
    // Pod, ReplicaSet, Deployment; the bound also ends a cycle of hand-written owners.
    for _ in 0..2 {
        match cluster.controller_of(object) {
            Some(owner) if owner.as_workload().is_some() => object = owner,
            _ => break,
        }
    }
    object
}

pub fn family_of_task(cluster: &Cluster, task: Task) -> Option<&Object> {
    Some(family(cluster, cluster.by_id(task.subject()?)?))
}

impl Order {
    pub fn new(every_order: bool, sees_placement: bool) -> Order {
        Order {
            every_order,
            sees_placement,
            is_large_scored_race: false,
            rivals: None,
            contended: false,
            in_flux: true,
            decided: FxHashMap::default(),
            racing: false,
            focus: None,
        }
    }

    /// Looks at a move before it is made: a new ReplicaSet may find orphans to adopt.
    pub fn notice(&mut self, cluster: &Cluster, task: Task, writes: &[Write]) {
        // These make workloads, or resize them.
        if let Task::Oversee(Id { kind: Kind::CronJob | Kind::HorizontalPodAutoscaler, .. }) = task
        {
            self.rivals.take_if(|rivals| !matches!(rivals, Rivals::Everybody));
            self.decided.clear();
        }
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
        let Some(root) = family_of_task(cluster, first) else { return Scope::Alone(Ties::All) };
        if self.every_order {
            return Scope::race(world, |_| true);
        }
        self.focus.take_if(|set| !world.agenda.due.contains(&Task::Sync(*set)));
        if let Some(set) = self.focus {
            return Scope::around(world, set);
        }
        self.racing = false;
        let rivals = self.rivals.get_or_insert_with(|| {
            let rivals = Rivals::find(world, self.sees_placement);
            self.is_large_scored_race |=
                self.sees_placement && !rivals.is_nobody() && rivals != Rivals::find(world, false);
            rivals
        });
        if self.in_flux {
            let claimants = rivalry(world);
            self.in_flux = !claimants.is_empty();
            if self.in_flux && rivals.is_nobody() {
                self.contended = false;
                return Scope::among(world, &claimants);
            } else if self.in_flux {
                *rivals = Rivals::Everybody;
            }
        }
        if !matches!(rivals, Rivals::Everybody)
            && !self.decided.contains_key(&root.id)
            && root.as_workload().is_some()
            && cluster.all(Kind::Node).nth(1).is_some()
        {
            let mut busy =
                world.agenda.due.iter().filter_map(|task| family_of_task(cluster, *task));
            if busy.any(|other| other.id != root.id && mood::share_spreading(root, other)) {
                *rivals = Rivals::Everybody;
            }
        }
        self.contended = rivals.includes(root.id);
        self.racing = !self.in_flux;
        self.scope_by_mood(world, first, root)
    }

    /// The scope of `first`, a task of the family `root`, once its rivals are known.
    fn scope_by_mood(&mut self, world: &World, first: Task, root: &Object) -> Scope {
        let cluster = &world.cluster;
        let mood = self.mood(cluster, root);
        let is_scheduling = matches!(first, Task::Schedule(_));
        match (mood, &self.rivals) {
            (Mood::Steady, _)
                if self.contended && !self.in_flux && has_the_queue(world, first, root) =>
            {
                Scope::Batch(Reach::Alike)
            }
            (_, Some(Rivals::Only(families))) if self.contended => Scope::among(world, families),
            _ if self.contended => Scope::race(world, |_| true),
            (Mood::Racing, _) => Scope::among(world, &[root.id]),
            _ => {
                self.racing = false;
                match mood {
                    Mood::Converging if is_scheduling && root.kind() == Kind::Deployment => {
                        let new = mood::new_set(cluster, root);
                        Scope::Batch(
                            new.map_or(Reach::Alike, |set| Reach::Rollout { new_set: set.id }),
                        )
                    }
                    _ if is_scheduling => Scope::Batch(Reach::Alike),
                    Mood::Converging => Scope::Alone(Ties::Any),
                    _ => Scope::Alone(Ties::All),
                }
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

    /// Of tasks with one class, only the first need be offered: they concern alike pods.
    pub fn class(cluster: &Cluster, task: Task) -> Option<u64> {
        let pod = cluster.by_id(task.subject()?).filter(|object| object.kind() == Kind::Pod)?;
        let status = pod.pod();
        let place = (&status.node, &status.nominated, &status.verdict);
        Some(digest(&(std::mem::discriminant(&task), pod.likeness(), place)))
    }

    /// Whether the scheduler surely comes to the pod of one task before that of the other.
    pub fn precedes(cluster: &Cluster, one: Task, other: Task) -> bool {
        let (Task::Schedule(one), Task::Schedule(other)) = (one, other) else { return false };
        let pods = cluster.by_id(one).zip(cluster.by_id(other));
        pods.is_some_and(|(one, other)| scheduler::goes_before(cluster, one, other))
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
            // It is tried again whenever anything changes.
            (Task::Schedule(_), Rule::Unschedulable { .. }) => {
                written.pod().nominated == subject.pod().nominated
            }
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

/// Whether nothing can come between the bindings of a steady set's new pods, `first` among them.
fn has_the_queue(world: &World, first: Task, root: &Object) -> bool {
    let cluster = &world.cluster;
    let Task::Schedule(pod) = first else { return false };
    let Some(pod) = cluster.by_id(pod).filter(|pod| !pod.pod().unschedulable) else { return false };
    let mut unbound = cluster.all(Kind::Pod).filter(|other| other.pod().node.is_none());
    matches!(root.kind(), Kind::Deployment | Kind::ReplicaSet | Kind::ReplicationController)
        && pod.pod().node.is_none()
        && world
            .agenda
            .due
            .iter()
            .all(|task| family_of_task(cluster, *task).is_none_or(|of| of.id == root.id))
        && unbound.all(|other| other.likeness() == pod.likeness())
}

/// The Deployments that may yet make the ReplicaSet which a pod's hash label belongs to.
fn later_claimants<'a>(
    cluster: &'a Cluster,
    pod: &'a Object,
) -> impl Iterator<Item = &'a Arc<Object>> {
    let labels = &pod.meta.labels;
    cluster.all_in(Kind::Deployment, &pod.meta.namespace).filter(|root| {
        pod.kind() == Kind::Pod
            && labels.contains(keys::TEMPLATE_HASH)
            && root.workload().selector.matches(labels)
            && mood::new_set(cluster, root).is_none_or(|set| set.meta.is_deleting())
    })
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
        let involved = loose.into_iter().flat_map(|object| {
            claimants(cluster, object)
                .chain(later_claimants(cluster, object))
                .chain([object, owner])
        });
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

//! Where the order of tasks can matter. Everything here is a shortcut: a search of every order
//! finds the same outcomes, only more slowly.

mod claimants;
mod commuting;
mod rivals;
mod unnoticed;

use std::sync::Arc;

use itertools::Itertools;
use rustc_hash::FxHashMap;

use crate::api::Kind;
use crate::cluster::{Cluster, Effect, Id, Object, Rule, Uid, Write};
use crate::controllers::scheduler::{self, Reach};
use crate::controllers::{Move, Task, Ties, scarcity};
use crate::explore::family::{family, family_of_task};
use crate::explore::mood::{self, Mood};
use crate::explore::world::World;
use claimants::Claimants;
use rivals::{Rivals, Stakes};
use unnoticed::Member;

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

#[derive(Clone)]
pub struct Order {
    every_order: bool,
    sees_placement: bool,
    /// Many pods race only because the scenario sees what their nodes' scores decide.
    pub is_large_scored_race: bool,
    /// None where they have to be looked for again.
    rivals: Option<Rivals>,
    /// Likewise.
    stakes: Option<Stakes>,
    /// The latest scope was among rivals.
    contended: bool,
    /// Something may be about to change its owner.
    in_flux: bool,
    claimants: Claimants,
    /// Families whose end is already decided. That lasts until the cluster has settled.
    decided: FxHashMap<Id, Mood>,
    /// The latest scope was a race with all owners fixed.
    racing: bool,
    /// The only task that can tell of the last move, and so comes next. A set's sync tells that a
    /// pod has started, unless more start first; its Deployment then tells what the set counted.
    focus: Option<Task>,
    /// The sets whose new pods are only ever counted.
    counted: Vec<Uid>,
}

impl Order {
    pub fn new(every_order: bool, sees_placement: bool) -> Order {
        Order {
            every_order,
            sees_placement,
            is_large_scored_race: false,
            rivals: None,
            stakes: None,
            contended: false,
            in_flux: true,
            claimants: Claimants::default(),
            decided: FxHashMap::default(),
            racing: false,
            focus: None,
            counted: Vec::new(),
        }
    }

    /// Looks at a move before it is made: a new ReplicaSet may find orphans to adopt.
    pub fn notice(&mut self, cluster: &Cluster, task: Task, writes: &[Write]) {
        // These make workloads, or resize them.
        if let Task::Oversee(Id { kind: Kind::CronJob | Kind::HorizontalPodAutoscaler, .. }) = task
        {
            self.rivals.take_if(|rivals| !matches!(rivals, Rivals::Everybody));
            self.stakes = None;
            self.counted.clear();
            self.decided.clear();
        }
        self.move_focus(cluster, task, writes);
        if let Some(Write { effect: Effect::Create(set, _), rule: Rule::NewTemplate { .. } }) =
            writes.iter().find(|write| matches!(write.effect, Effect::Create(..)))
        {
            // Only now can it be told whether the rollout will finish within a quota.
            self.rivals.take_if(|_| scarcity::is_scarce(cluster, &set.meta.namespace));
            let selector = &set.workload().selector;
            let mut orphans = cluster.orphans(Kind::Pod, &set.meta.namespace);
            self.in_flux |= orphans.any(|pod| selector.matches(&pod.meta.labels));
        }
    }

    fn move_focus(&mut self, cluster: &Cluster, task: Task, writes: &[Write]) {
        self.focus.take_if(|focus| *focus == task);
        let [Write { effect: Effect::Update(written), rule }] = writes else { return };
        let Some(owner) = self.racing.then(|| cluster.controller_of(written)).flatten() else {
            return;
        };
        let is_steady = self.decided.get(&family(cluster, owner).id) == Some(&Mood::Steady);
        let only_owner_can_tell = match task {
            Task::Kubelet(_) if *rule == Rule::Started => {
                written.pod().is_ready() && Member::of(cluster, owner).is_some()
            }
            Task::Sync(id) if id == written.id && id.kind == Kind::ReplicaSet => {
                let known = cluster.by_id(id).map(|set| set.replica_status().available);
                known < Some(written.replica_status().available)
                    && self.keeps_its_pods(cluster, written)
            }
            _ => false,
        };
        if only_owner_can_tell && !is_steady {
            self.focus.get_or_insert(Task::sync(owner.id));
        }
    }

    pub fn scope(&mut self, world: &World, first: Task) -> Scope {
        let cluster = &world.cluster;
        let Some(root) = family_of_task(cluster, first) else { return Scope::Alone(Ties::All) };
        if self.every_order {
            return Scope::race(world, |_| true);
        }
        self.focus.take_if(|task| !world.agenda.due.contains(task));
        match self.focus {
            Some(Task::Sync(set)) => return Scope::around(world, set),
            Some(task) => return Scope::Race(vec![task]),
            None => {}
        }
        self.racing = false;
        let rivals = self.rivals.get_or_insert_with(|| {
            let rivals = Rivals::find(world, self.sees_placement);
            self.is_large_scored_race |=
                self.sees_placement && !rivals.is_nobody() && rivals != Rivals::find(world, false);
            rivals
        });
        if self.in_flux {
            let claimants = self.claimants.next_group(world);
            self.in_flux = !claimants.is_empty();
            if self.in_flux && rivals.is_nobody() {
                self.contended = false;
                return Scope::among(world, &claimants);
            } else if self.in_flux {
                *rivals = Rivals::Everybody;
            }
        }
        if !matches!(rivals, Rivals::Everybody)
            && root.as_workload().is_some()
            && !self.decided.contains_key(&root.id)
            && cluster.all(Kind::Node).nth(1).is_some()
        {
            let busy = world.agenda.due.iter().filter_map(|task| family_of_task(cluster, *task));
            let mut busy = busy.dedup_by(|one, other| one.id == other.id);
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
        if self.contended {
            let is_batch = !self.in_flux
                && has_the_queue(world, first, root)
                && self.mood(cluster, root) == Mood::Steady;
            return match &self.rivals {
                _ if is_batch => Scope::Batch(Reach::Alike),
                Some(Rivals::Only(families)) => Scope::among(world, families),
                _ => Scope::race(world, |_| true),
            };
        }
        let mood = self.mood(cluster, root);
        self.racing &= mood == Mood::Racing;
        match (mood, first) {
            (Mood::Racing, _) => Scope::among(world, &[root.id]),
            (Mood::Converging, Task::Schedule(_)) if root.kind() == Kind::Deployment => {
                let new = mood::new_set(cluster, root);
                Scope::Batch(new.map_or(Reach::Alike, |set| Reach::Rollout { new_set: set.id }))
            }
            (_, Task::Schedule(_)) => Scope::Batch(Reach::Alike),
            (Mood::Converging, _) => Scope::Alone(Ties::Any),
            (Mood::Steady, _) => Scope::Alone(Ties::All),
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

    /// The one move that stands for a whole race, if all that is left to do is to place pods that
    /// end at once.
    pub fn sum_up(&self, world: &World) -> Option<Move> {
        let pod = |task: &Task| match task {
            Task::Schedule(pod) if !self.every_order => world.cluster.by_id(*pod).map(|it| &**it),
            _ => None,
        };
        let pods: Vec<_> = world.agenda.due.iter().map(pod).collect::<Option<_>>()?;
        scheduler::bind_racers(&world.cluster, &pods)
    }
}

/// Whether nothing can come between the bindings of a steady set's new pods, `first` among them.
fn has_the_queue(world: &World, first: Task, root: &Object) -> bool {
    let cluster = &world.cluster;
    let Task::Schedule(pod) = first else { return false };
    let Some(pod) = cluster.by_id(pod).filter(|pod| !pod.pod().unschedulable) else { return false };
    let mut unbound = cluster.all(Kind::Pod).filter(|other| other.pod().node.is_none());
    // A Deployment that is scaled in mid-rollout adds pods to its old set too.
    let may_make_others = |set: &Arc<Object>| {
        mood::surplus(cluster, set) < 0
            && pod.meta.controller().is_none_or(|of| of.uid != set.meta.uid)
    };
    matches!(root.kind(), Kind::Deployment | Kind::ReplicaSet | Kind::ReplicationController)
        && pod.pod().node.is_none()
        && world
            .agenda
            .due
            .iter()
            .all(|task| family_of_task(cluster, *task).is_none_or(|of| of.id == root.id))
        && unbound.all(|other| other.likeness() == pod.likeness())
        && (root.kind() != Kind::Deployment
            || !cluster.controlled(root, Kind::ReplicaSet).any(may_make_others))
}

//! Which moves of a race need not be tried at every moment, or for every pod.

use super::Order;
use super::rivals::Stakes;
use super::unnoticed::{Member, has_one_live_node};
use crate::api::Kind;
use crate::cluster::{Cluster, Effect, Object, Rule, ScaleCause, Write};
use crate::controllers::Task;
use crate::explore::family::family;
use crate::explore::mood::Mood;

impl Order {
    /// Whether this starts a pod that will only ever be counted, so that its node cannot matter.
    pub fn only_counts(&mut self, cluster: &Cluster, writes: &[Write]) -> bool {
        let [Write { effect: Effect::Update(pod), rule: Rule::Started }] = writes else {
            return false;
        };
        let Some(set) = cluster.controller_of(pod) else { return false };
        let is_news = !self.counted.contains(&set.meta.uid);
        if is_news && cluster.all(Kind::Node).nth(1).is_some() && self.keeps_its_pods(cluster, set)
        {
            self.counted.push(set.meta.uid);
        }
        self.is_counted(cluster, pod)
    }

    /// Whether this is one of those pods, started or not.
    pub fn is_counted(&self, cluster: &Cluster, pod: &Object) -> bool {
        pod.meta.controller().is_some_and(|set| self.counted.contains(&set.uid))
            && !self.in_flux
            && pod.meta.anonymous
            && pod.meta.created == cluster.now()
            && pod.pod().scheduled.is_some()
            && pod.is_active_pod()
    }

    /// Whether `set` is a Deployment's new set, which neither shrinks nor loses a pod to preemption.
    pub(super) fn keeps_its_pods(&mut self, cluster: &Cluster, set: &Object) -> bool {
        !self.every_order
            && !self.in_flux
            && Member::of(cluster, set).is_some_and(|set| set.never_shrinks())
            && !self.stakes(cluster).priorities
    }

    fn stakes(&mut self, cluster: &Cluster) -> Stakes {
        *self.stakes.get_or_insert_with(|| Stakes::of(cluster))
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
        let contended = self.contended;
        let stakes = if contended { self.stakes(cluster) } else { Stakes::default() };
        let member = |set| Member::of(cluster, set).filter(|_| !self.in_flux);
        let is_waiting_harmless = !stakes.quotas && !stakes.priorities;
        if matches!(task, Task::Sync(_))
            && member(subject)
                .is_some_and(|set| set.ignores_sync(writes, contended, is_waiting_harmless))
        {
            return true;
        }
        // How far a Deployment surges follows from the sizes of its sets, which only it changes.
        let is_surge = |write: &Write| match (&write.rule, &write.effect) {
            (Rule::Scaled { cause: ScaleCause::Surge, .. }, Effect::Update(set)) => {
                let before = cluster.by_id(set.id).and_then(|set| member(set));
                before.is_some_and(|set| set.never_shrinks())
            }
            _ => false,
        };
        if is_waiting_harmless && writes.iter().any(is_surge) {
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
            (Task::Kubelet(_), Rule::Stopped) => {
                // Spreading does not count a pod that is being deleted, and nor does a ReplicaSet.
                let is_ignored = || {
                    is_waiting_harmless
                        && !stakes.room
                        && cluster.controller_of(subject).is_some_and(|set| member(set).is_some())
                };
                written.meta.is_deleting() && (!contended || is_ignored())
            }
            // It is tried again whenever anything changes, unless this parks it.
            (Task::Schedule(_), Rule::Unschedulable { .. }) => {
                let (after, before) = (written.pod(), subject.pod());
                after.nominated == before.nominated
                    && (after.parked.is_none() || after.parked == before.parked)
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

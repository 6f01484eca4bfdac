//! Moves within a racing Deployment whose timing no controller can tell.
//!
//! A Deployment decides by its ReplicaSets' sizes and available counts alone, and a ReplicaSet
//! looks at the state of its pods only to count and to rank them.

use crate::api::Kind;
use crate::cluster::{Cluster, Effect, Object, Write};
use crate::controllers::{DELETION_COST, deployment, kubelet};
use crate::explore::mood::{is_starting, new_set, only_grows};

/// A ReplicaSet of a Deployment.
pub struct Member<'a> {
    cluster: &'a Cluster,
    root: &'a Object,
    set: &'a Object,
}

pub fn has_one_live_node(cluster: &Cluster) -> bool {
    let mut nodes = cluster.all(Kind::Node);
    nodes.next().is_some_and(|node| kubelet::is_up(node)) && nodes.next().is_none()
}

impl<'a> Member<'a> {
    pub fn of(cluster: &'a Cluster, set: &'a Object) -> Option<Member<'a>> {
        let root = cluster.controller_of(set).filter(|root| root.kind() == Kind::Deployment)?;
        (set.kind() == Kind::ReplicaSet).then_some(Member { cluster, root, set })
    }

    /// Whether a pod's start leaves the available count and every later ranking as they are.
    pub fn ignores_start(&self, started: &Object) -> bool {
        let waits = [self.set, self.root].iter().all(|each| each.workload().min_ready_seconds > 0);
        match started.pod().is_ready() {
            true => waits && self.never_shrinks(),
            false => {
                self.never_shrinks()
                    || (started.meta.created == self.cluster.now() && self.is_uniform())
            }
        }
    }

    pub fn never_shrinks(&self) -> bool {
        self.is_new() == Some(true) && only_grows(self.cluster, self.root, self.set)
    }

    /// Whether a sync of the set can be made at once. A pod that waits for a node is `harmless`
    /// if it takes nothing from others: no place in a quota, and no turn in the scheduler's queue.
    pub fn ignores_sync(&self, writes: &[Write], contended: bool, harmless: bool) -> bool {
        let (cluster, set) = (self.cluster, self.set);
        // A pod made early is as good as none until it starts, and is the first to go.
        let may_create = || {
            self.is_uniform()
                && set.workload().template.value["metadata"]["finalizers"].is_null()
                && !cluster.awaits_handle(&set.meta.namespace, set.name())
        };
        // An old set never grows again, so these pods go anyway.
        let may_delete = || {
            self.is_new() == Some(false)
                && has_one_live_node(cluster)
                && !cluster.active_pods(set).any(|pod| is_starting(pod))
        };
        let keeps_available = writes.iter().all(|write| match &write.effect {
            Effect::Update(object) => {
                object.id == set.id
                    && object.replica_status().available == set.replica_status().available
            }
            _ => true,
        });
        keeps_available
            && match writes[0].effect {
                Effect::Create(..) => {
                    (!contended && may_create()) || (harmless && self.never_shrinks())
                }
                Effect::Delete(..) => !contended && may_delete(),
                _ => true,
            }
    }

    /// Whether the set is the new one; none while scaling may still move any set either way.
    fn is_new(&self) -> Option<bool> {
        let sets = self.cluster.controlled(self.root, Kind::ReplicaSet);
        let is_rolling =
            !deployment::is_paused(self.root) && !deployment::is_scaling_event(self.root, sets);
        is_rolling
            .then(|| new_set(self.cluster, self.root).is_some_and(|new| new.id == self.set.id))
    }

    /// Whether a fresh pod that is not ready ranks below all older ones, started or not.
    fn is_uniform(&self) -> bool {
        let spec = self.set.workload().template.pod_spec();
        has_one_live_node(self.cluster)
            && self.cluster.active_pods(self.set).all(|pod| {
                pod.pod_spec().digest() == spec.digest()
                    && !pod.meta.annotations.contains(DELETION_COST)
                    && pod.pod().restarts == 0
                    && !pod.pod().unschedulable
            })
    }
}

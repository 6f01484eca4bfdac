//! Removing pods from nodes: the taint eviction controller and the pod garbage collector.

use super::{Plan, taints};
use crate::api::{Kind, keys};
use crate::cluster::{Belief, Cluster, Object, Phase, Rule, Write};
use crate::value::{Str, Value};

const OUT_OF_SERVICE: &str = "node.kubernetes.io/out-of-service";

/// A missing node is quarantined for 40 s, between passes that come every 20 s.
const MISSING_NODE_NOTICED: (i64, i64) = (40, 80);
const NEXT_COLLECTION: (i64, i64) = (0, 20);

pub fn review(cluster: &Cluster, pod: &Object) -> Plan {
    let Some(node) = cluster.node_of(pod) else {
        return force_delete(cluster, pod, pod.bound_at().clock, MISSING_NODE_NOTICED);
    };
    let status = node.node_status();
    let Some(deleted) = pod.meta.deleted else { return evict(cluster, pod, node) };
    let out_of_service = status.evicting_since.iter().find(|(key, _)| key == OUT_OF_SERVICE);
    match (out_of_service, status.lost_since) {
        (Some((_, tainted)), Some(lost)) => {
            force_delete(cluster, pod, deleted.clock.max(*tainted).max(lost), NEXT_COLLECTION)
        }
        _ => await_write_off(cluster, pod),
    }
}

/// Sets a timer for when a stuck pod's place in a quota is given to others.
fn await_write_off(cluster: &Cluster, pod: &Object) -> Plan {
    let has_quota = cluster.all_in(Kind::ResourceQuota, &pod.meta.namespace).next().is_some();
    let due = cluster.written_off_at(pod).filter(|due| has_quota && *due > cluster.now().clock);
    Plan::default().waking_at(due)
}

/// When a NoExecute taint of `node` drives `pod` off, and that taint's key.
pub fn eviction_due(cluster: &Cluster, pod: &Object, node: &Object) -> Option<(i64, Str)> {
    let now = cluster.now().clock;
    let tainted = node.node_status().evicting_since.iter().map(|(_, since)| *since).min();
    let start = tainted.unwrap_or(now).max(pod.bound_at().clock);
    let deadlines =
        node.taints().iter().filter(|taint| taints::evicts(taint)).filter_map(|taint| {
            let due = match taints::toleration_of(&pod.content["spec"], taint) {
                Some(toleration) => start.saturating_add(toleration["tolerationSeconds"].as_int()?),
                None => now,
            };
            Some((due, taint["key"].to_str()))
        });
    deadlines.min()
}

/// Mirrors `processPodOnNode`.
fn evict(cluster: &Cluster, pod: &Object, node: &Object) -> Plan {
    let Some((due, taint)) = eviction_due(cluster, pod, node) else { return Plan::default() };
    let mark = |copy: &mut Object| copy.pod_mut().disruption = Some("DeletionByTaintManager");
    Plan::at(cluster, due, || {
        [
            Write::change(pod, Rule::Bookkeeping, mark),
            Write::delete(pod, Rule::TaintEvicted { taint }),
        ]
    })
}

/// Takes a cordon's taint, or any other NoSchedule taint, for NoExecute. Only older pods go, so
/// this ends even where replacements name the node.
pub fn as_believed(cluster: &Cluster, belief: Belief, pod: &Object) -> Option<Plan> {
    let drives_out = |taint: &&Value| {
        let key = taint["key"].text();
        let is_meant = match belief {
            Belief::CordonEvicts => key == keys::UNSCHEDULABLE,
            _ => !key.starts_with("node.kubernetes.io/") && taint["effect"].text() == "NoSchedule",
        };
        is_meant && taints::toleration_of(&pod.content["spec"], taint).is_none()
    };
    let taint = cluster.node_of(pod)?.taints().iter().find(drives_out)?["key"].to_str();
    let is_older = pod.meta.created < cluster.now();
    is_older.then(|| Plan::of([Write::delete(pod, Rule::TaintEvicted { taint })]))
}

/// Mirrors `markFailedAndDeletePodWithCondition`, for a pod that no kubelet will ever stop.
fn force_delete(cluster: &Cluster, pod: &Object, since: i64, window: (i64, i64)) -> Plan {
    if pod.meta.is_deleting() && pod.meta.grace_seconds == 0 {
        return Plan::default();
    }
    let Some(pace) = cluster.pace() else { return Plan::choose_pace() };
    Plan::at(cluster, since + pace.within(window), || {
        [Write::change(pod, Rule::NodeMissing, |copy| {
            copy.meta.deleted.get_or_insert(cluster.now());
            copy.meta.grace_seconds = 0;
            if !copy.pod().phase.has_ended() {
                copy.pod_mut().phase = Phase::Failed;
                if cluster.node_of(pod).is_none() {
                    copy.pod_mut().disruption = Some("DeletionByPodGC");
                }
            }
        })]
    })
}

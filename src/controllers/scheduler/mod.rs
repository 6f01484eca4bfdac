//! The scheduler: filter the nodes, score the rest, and offer every node that ties for best.

mod filter;
mod node_affinity;
mod score;

use std::sync::Arc;

use itertools::Itertools;

pub use filter::kubelet_objection;
pub use node_affinity::is_required_met;

use super::{Blocked, Move, Plan, kubelet};
use crate::api::Kind;
use crate::cluster::{Cluster, Halt, Object, PodSpec, Room, Rule, Write};

pub(super) fn schedule(cluster: &Cluster, pod: &Object) -> Result<Plan, Halt> {
    if pod.pod().node.is_some() || !pod.is_active_pod() || !is_ours(pod.pod_spec()) {
        return Ok(Plan::default());
    }
    filter::refuse_unmodelled(cluster, pod.pod_spec())?;
    let objection = |node: &Object| filter::objection(pod.pod_spec(), node);
    let feasible: Vec<_> =
        cluster.all(Kind::Node).filter(|node| objection(node).is_none()).collect();
    if feasible.is_empty() {
        let report = (!pod.pod().unschedulable).then(|| {
            let message =
                filter::summary(cluster.all(Kind::Node).filter_map(|node| objection(node)));
            Write::change(pod, Rule::Unschedulable { message }, |copy| {
                copy.pod_mut().unschedulable = true
            })
        });
        return Ok(Plan::of(report).blocked(Some(Blocked::OnSetup)));
    }
    let bind = |node: &Arc<Object>| {
        Move::from_iter([Write::change(pod, Rule::Scheduled, |copy| {
            let status = copy.pod_mut();
            (status.node, status.scheduled) = (Some(node.meta.name.clone()), Some(cluster.now()));
            status.unschedulable = false;
        })])
    };
    let best = if feasible.len() == 1 { feasible } else { score::best(cluster, pod, feasible) };
    if let [only] = best[..] {
        return Ok(Plan::any_of([bind(only)]));
    }
    let classes = cluster.node_classes();
    Ok(Plan::any_of(best.into_iter().unique_by(|node| classes.of(node.name())).map(bind)))
}

/// A gated pod, or one that names another scheduler, stays Pending.
fn is_ours(spec: &PodSpec) -> bool {
    spec.value["schedulerName"].text() == "default-scheduler"
        && spec.value["schedulingGates"].items().is_empty()
}

/// Whether a new pod with this spec is sure to be bound to a node whose kubelet keeps it running.
pub fn is_sure_to_place(cluster: &Cluster, spec: &PodSpec) -> bool {
    let mut feasible =
        cluster.all(Kind::Node).filter(|node| filter::objection(spec, node).is_none()).peekable();
    is_ours(spec)
        && spec.value["nodeName"].is_null()
        && feasible.peek().is_some()
        && feasible
            .all(|node| kubelet::is_up(node) && !node.taints().iter().any(super::taints::evicts))
}

/// Whether where one pod goes can depend on pods of other workloads.
pub fn is_contended(cluster: &Cluster) -> bool {
    cluster.all(Kind::Node).any(|node| node.node_status().room != Room::default())
}

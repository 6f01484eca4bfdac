//! Pods that the scheduler's queue overlooks.
//!
//! When a pod goes, `InterPodAffinity` retries only those whose own anti-affinity matched it. One
//! that the departed pod's anti-affinity kept away waits for a change of nodes, or for the flush.
//! So does one whose affinity it was the last to match, which could now be the first of its group.

use super::filter::Objection;
use super::{is_required_met, pod_affinity};
use crate::api::Kind;
use crate::cluster::{Cluster, Object, Parked, digest};
use crate::controllers::{Blocked, Plan};

/// A pod is retried after five minutes, by a flush that runs every 30 s.
const FLUSHED: (i64, i64) = (300, 330);

/// Of the nodes' labels, only those that the pod's own rules read bring it back.
fn nodes_digest(cluster: &Cluster, pod: &Object) -> u64 {
    let spec = pod.pod_spec();
    let terms = spec.needs().terms.iter().map(|term| &term.value);
    let rules = terms.chain(spec.needs().spreads.iter().map(|spread| &spread.value));
    let keys = rules.map(|rule| rule["topologyKey"].text());
    cluster.all(Kind::Node).fold(0, |sum, node| {
        let domains: Vec<_> = keys.clone().map(|key| node.meta.labels.get(key)).collect();
        digest(&(sum, node.taints(), is_required_met(&spec.value, node), domains))
    })
}

/// How a pod with these objections is parked, if no pod's going will bring it back.
pub fn park(cluster: &Cluster, pod: &Object, objections: &[Objection]) -> Option<Box<Parked>> {
    let mut changeable = objections.iter().filter(|each| each.depends_on_pods()).peekable();
    changeable.peek()?;
    let is_overlooked = |each: &Objection| match each {
        Objection::Affinity => pod_affinity::is_company(cluster, pod, pod),
        other => matches!(other, Objection::Shunned),
    };
    changeable.all(is_overlooked).then(|| {
        let nodes = nodes_digest(cluster, pod);
        let known = pod.pod().parked.as_ref().filter(|parked| parked.nodes == nodes);
        let since = known.map_or(cluster.now().clock, |parked| parked.since);
        let lacks_company = objections.iter().any(|each| matches!(each, Objection::Affinity));
        Box::new(Parked { since, nodes, lacks_company })
    })
}

/// What a pod does that would fit now, while the queue overlooks it.
pub fn overlook(cluster: &Cluster, pod: &Object) -> Option<Plan> {
    let parked =
        pod.pod().parked.as_ref().filter(|parked| parked.nodes == nodes_digest(cluster, pod))?;
    if parked.lacks_company && pod_affinity::has_company(cluster, pod) {
        return None;
    }
    let Some(pace) = cluster.pace() else { return Some(Plan::choose_pace()) };
    let (period, waited) = (pace.within(FLUSHED), cluster.now().clock - parked.since);
    let is_flushed = waited > 0 && waited % period == 0;
    let next = parked.since + (waited / period + 1) * period;
    let blocked = if parked.lacks_company { Blocked::OnAnything } else { Blocked::OnSetup };
    (!is_flushed).then(|| Plan::default().waking_at(Some(next)).blocked(Some(blocked)))
}

//! The scheduler's scoring plugins, with their default weights.

use std::sync::Arc;

use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::node_affinity;
use crate::api::{Kind, Selector};
use crate::cluster::{Cluster, Object};
use crate::controllers::taints::{self, PREFER_NO_SCHEDULE};

const MAX_SCORE: i64 = 100;

/// The system default constraints: topology key and `maxSkew`.
const DEFAULT_SPREAD: [(&str, i64); 2] =
    [("kubernetes.io/hostname", 3), ("topology.kubernetes.io/zone", 5)];

/// The nodes with the highest total.
pub fn best<'a>(
    cluster: &Cluster,
    pod: &Object,
    nodes: Vec<&'a Arc<Object>>,
) -> Vec<&'a Arc<Object>> {
    let spec = &pod.content["spec"];
    let disliked = |node: &Object| {
        taints::untolerated(spec, node.taints(), &[PREFER_NO_SCHEDULE]).count() as i64
    };
    let plugins = [
        (-3, normalise(nodes.iter().map(|node| disliked(node)).collect())),
        (2, normalise(nodes.iter().map(|node| node_affinity::preference(spec, node)).collect())),
        (2, default_spread(cluster, pod, &nodes)),
    ];
    let total = |at: usize| plugins.iter().map(|(weight, scores)| weight * scores[at]).sum::<i64>();
    (0..nodes.len()).max_set_by_key(|at| total(*at)).into_iter().map(|at| nodes[at]).collect()
}

/// Mirrors `DefaultNormalizeScore`.
fn normalise(mut scores: Vec<i64>) -> Vec<i64> {
    let highest = scores.iter().copied().max().unwrap_or(0).max(1);
    scores.iter_mut().for_each(|score| *score = *score * MAX_SCORE / highest);
    scores
}

/// The selectors of a pod's Services and of its controller, which must all match (`DefaultSelector`).
fn peer_selectors(cluster: &Cluster, pod: &Object) -> Vec<Arc<Selector>> {
    let services = cluster.all_in(Kind::Service, &pod.meta.namespace);
    let services = services
        .map(|service| Arc::new(Selector::from_map(service.content["spec"]["selector"].map())));
    let spreads = |owner: &&Arc<Object>| {
        matches!(owner.kind(), Kind::ReplicationController | Kind::ReplicaSet | Kind::StatefulSet)
    };
    services
        .filter(|selector| !selector.is_empty() && selector.matches(&pod.meta.labels))
        .chain(
            cluster
                .controller_of(pod)
                .filter(spreads)
                .map(|owner| owner.workload().selector.clone()),
        )
        .collect()
}

/// Mirrors `PodTopologySpread.Score` and `NormalizeScore` under the system default constraints.
fn default_spread(cluster: &Cluster, pod: &Object, nodes: &[&Arc<Object>]) -> Vec<i64> {
    let selectors = peer_selectors(cluster, pod);
    if selectors.is_empty() {
        return vec![0; nodes.len()];
    }
    let peers = cluster.all_in(Kind::Pod, &pod.meta.namespace).filter(|peer| {
        peer.is_active_pod() && selectors.iter().all(|selector| selector.matches(&peer.meta.labels))
    });
    let per_node = peers.filter_map(|peer| peer.pod().node.as_deref()).counts();
    let mut crowding = vec![0.0; nodes.len()];
    for (key, max_skew) in DEFAULT_SPREAD {
        let mut per_domain: FxHashMap<&str, usize> = FxHashMap::default();
        for node in cluster
            .all(Kind::Node)
            .filter(|node| node_affinity::is_required_met(&pod.content["spec"], node))
        {
            *per_domain.entry(node.meta.labels[key].text()).or_default() +=
                per_node.get(node.name()).unwrap_or(&0);
        }
        let domains = nodes.iter().map(|node| node.meta.labels[key].text()).unique().count();
        let weight = ((domains + 2) as f64).ln();
        for (node, sum) in nodes.iter().zip(&mut crowding) {
            if let Some(domain) = node.meta.labels[key].as_str() {
                *sum += per_domain[domain] as f64 * weight + (max_skew - 1) as f64;
            }
        }
    }
    let crowding: Vec<_> = crowding.into_iter().map(|sum| sum.round() as i64).collect();
    let (least, most) = crowding.iter().copied().minmax().into_option().unwrap_or_default();
    crowding.into_iter().map(|each| MAX_SCORE * (most + least - each) / most.max(1)).collect()
}

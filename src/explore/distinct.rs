//! Which settled states count as one outcome.

use rustc_hash::FxHashMap;

use crate::api::Kind;
use crate::cluster::{Cluster, digest, split_handle};
use crate::outcome::Outcome;
use crate::scenario::{Row, Step};

/// The pod rows of a step's `expect`.
pub fn expected_pods(step: &Step) -> impl Iterator<Item = &Row> {
    step.expect.iter().flat_map(|expect| &expect.any_of).flat_map(|each| each.pods.iter().flatten())
}

/// Equal for outcomes that differ only in the last `#N` of pods, or by swapping alike nodes.
/// A pod or node that the step's `expect` names is like no other.
pub fn key(outcome: &Outcome, cluster: &Cluster, step: &Step) -> u64 {
    let names_pod = |name: &str| expected_pods(step).any(|row| row.name.as_deref() == Some(name));
    let names_node = |name: &str| {
        expected_pods(step).any(|row| matches!(&row.node, Some(Some(node)) if node == name))
    };
    let mut per_node: FxHashMap<Option<&str>, u64> = FxHashMap::default();
    for pod in &outcome.pods {
        let name = split_handle(&pod.name)
            .filter(|_| !names_pod(&pod.name))
            .map_or(&*pod.name, |(stem, _)| stem);
        let row = (
            name,
            &pod.namespace,
            &pod.owner,
            &pod.labels,
            &pod.images,
            &pod.status,
            pod.ready,
            pod.born,
        );
        let sum = per_node.entry(pod.node.as_deref()).or_default();
        *sum = sum.wrapping_add(digest(&row));
    }
    let placed = per_node.into_iter().map(|(name, pods)| {
        let alike = name
            .filter(|name| !names_node(name))
            .and_then(|name| cluster.get(Kind::Node, "", name));
        digest(&(alike.map(|node| node.likeness()).ok_or(name), pods))
    });
    digest(&(placed.fold(0, u64::wrapping_add), &outcome.workloads, outcome.rejected))
}

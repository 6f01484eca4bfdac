//! Which settled states count as one outcome.

use rustc_hash::{FxHashMap, FxHashSet};

use crate::api::Kind;
use crate::cluster::{Cluster, digest, split_handle};
use crate::outcome::Outcome;
use crate::outcome::names::without_last_number;
use crate::scenario::{Row, Step};

/// The pod and endpoint rows of a step's `expect`.
pub fn expected_pods(step: &Step) -> impl Iterator<Item = &Row> {
    step.expect
        .iter()
        .flat_map(|expect| &expect.any_of)
        .flat_map(|each| each.pods.iter().chain(&each.endpoints).flatten())
}

/// The outcomes of one step so far.
#[derive(Default)]
pub struct Seen(FxHashSet<u64>);

impl Seen {
    /// False for an outcome that differs from an earlier one only in the last `#N` of pods, or by
    /// swapping alike nodes. A pod or node that the step's `expect` names is like no other.
    pub fn insert(&mut self, outcome: &Outcome, cluster: &Cluster, step: &Step) -> bool {
        let names_pod =
            |name: &str| expected_pods(step).any(|row| row.name.as_deref() == Some(name));
        let names_node = |name: &str| {
            expected_pods(step).any(|row| matches!(&row.node, Some(Some(node)) if node == name))
        };
        let mut per_node: FxHashMap<&str, u64> = FxHashMap::default();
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
            let sum = per_node.entry(pod.node.as_deref().unwrap_or("")).or_default();
            *sum = sum.wrapping_add(digest(&row));
        }
        let (mut first_of_its_like, mut stand_ins) = (FxHashMap::default(), FxHashMap::default());
        for node in cluster.all(Kind::Node).filter(|node| !names_node(node.name())) {
            stand_ins.insert(
                node.name(),
                *first_of_its_like.entry(node.likeness()).or_insert(node.name()),
            );
        }
        let endpoints = outcome.endpoint_rows(without_last_number);
        // Which nodes are alike can differ between states, so equal rows are checked for apart.
        let [exact, swapped] = [false, true].map(|swaps| {
            let placed = per_node.iter().map(|(node, pods)| {
                digest(&(stand_ins.get(node).filter(|_| swaps).unwrap_or(node), pods))
            });
            let sum = placed.fold(0, u64::wrapping_add);
            self.0.insert(digest(&(swaps, sum, &outcome.workloads, &endpoints, outcome.rejected)))
        });
        exact && swapped
    }
}

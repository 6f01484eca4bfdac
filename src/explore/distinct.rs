//! Which settled states count as one outcome.

use std::cell::OnceCell;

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
pub struct Seen<'a> {
    step: &'a Step,
    /// The pods, and the nodes, that the step's `expect` names.
    named: OnceCell<[FxHashSet<&'a str>; 2]>,
    digests: FxHashSet<u64>,
}

impl<'a> Seen<'a> {
    pub fn new(step: &'a Step) -> Seen<'a> {
        Seen { step, named: OnceCell::new(), digests: FxHashSet::default() }
    }

    /// False for an outcome that differs from an earlier one only in the last `#N` of pods, or by
    /// swapping alike nodes. A pod or node that the step's `expect` names is like no other.
    pub fn insert(&mut self, outcome: &Outcome, cluster: &Cluster) -> bool {
        let rows = || expected_pods(self.step);
        let [named_pods, named_nodes] = self.named.get_or_init(|| {
            let nodes = rows().filter_map(|row| row.node.as_ref()?.as_deref());
            [rows().filter_map(|row| row.name.as_deref()).collect(), nodes.collect()]
        });
        let mut per_node: FxHashMap<&str, u64> = FxHashMap::default();
        for pod in &outcome.pods {
            let name = split_handle(&pod.name)
                .filter(|_| !named_pods.contains(&*pod.name))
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
        for node in cluster.all(Kind::Node).filter(|node| !named_nodes.contains(node.name())) {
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
            self.digests.insert(digest(&(
                swaps,
                sum,
                &outcome.workloads,
                &endpoints,
                outcome.rejected,
            )))
        });
        exact && swapped
    }
}

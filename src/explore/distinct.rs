//! Which settled states count as one outcome.

use std::cell::OnceCell;

use rustc_hash::{FxHashMap, FxHashSet};

use crate::api::Kind;
use crate::cluster::{Cluster, digest, split_handle};
use crate::outcome::Outcome;
use crate::outcome::names::without_last_number;
use crate::scenario::{Field, Prediction, Row, Step};

fn expectations(step: &Step) -> impl Iterator<Item = &Prediction> {
    step.expect.iter().flat_map(|expect| &expect.any_of)
}

/// The pod and endpoint rows of a step's `expect`.
pub fn expected_pods(step: &Step) -> impl Iterator<Item = &Row> {
    expectations(step).flat_map(|each| each.pods.iter().chain(&each.endpoints).flatten())
}

/// What an outcome adds to those before it.
#[derive(PartialEq)]
pub enum Novelty {
    New,
    /// It swaps nodes that are alike now, though the scenario tells them apart at another step.
    Mirrored,
    /// It differs at most in the last `#N` of pods, or by swapping nodes that are always alike.
    None,
}

/// The outcomes of one step so far.
pub struct Seen<'a> {
    step: &'a Step,
    /// The pods, and the nodes, that the rows of the step's `expect` name.
    named: OnceCell<[FxHashSet<&'a str>; 2]>,
    /// Up to swapping the nodes that are always alike.
    strictly: FxHashSet<u64>,
    /// Up to swapping those that are alike now.
    loosely: FxHashSet<u64>,
}

impl<'a> Seen<'a> {
    pub fn new(step: &'a Step) -> Seen<'a> {
        let (strictly, loosely) = Default::default();
        Seen { step, named: OnceCell::new(), strictly, loosely }
    }

    /// A pod or node that the step's `expect` names is like no other.
    pub fn insert(&mut self, outcome: &Outcome, cluster: &Cluster) -> Novelty {
        let step = self.step;
        let [named_pods, named_nodes] = self.named.get_or_init(|| {
            let nodes = expected_pods(step).filter_map(|row| row.node.as_ref()?.as_deref());
            [expected_pods(step).filter_map(|row| row.name.as_deref()).collect(), nodes.collect()]
        });
        let is_named = |node: &str| {
            let mut printed = expectations(step).flat_map(|each| &each.output);
            named_nodes.contains(node) || printed.any(|text| text.contains(node))
        };
        let (mut first_of_its_like, mut stand_ins) = (FxHashMap::default(), FxHashMap::default());
        for node in cluster.all(Kind::Node).filter(|node| !is_named(node.name())) {
            let first = *first_of_its_like.entry(node.likeness()).or_insert(node.name());
            stand_ins.insert(node.name(), first);
        }
        let loads = pods_per_node(outcome, named_pods);
        let endpoints = outcome.endpoint_rows(without_last_number);
        let rest = digest(&(&outcome.workloads, endpoints, outcome.rejected));
        let with = |stand_ins: &dyn Fn(&str) -> u64| {
            let placed = loads.iter().map(|(node, pods)| digest(&(stand_ins(node), pods)));
            placed.fold(rest, u64::wrapping_add)
        };
        let strict = with(&|node| cluster.setting().sort_of_node(node));
        let loose = with(&|node| digest(stand_ins.get(node).unwrap_or(&node)));
        let asks_nodes = step.ask.as_ref().is_some_and(|ask| ask.asked.has(Field::Node));
        match (self.strictly.insert(strict), self.loosely.insert(loose) || asks_nodes) {
            (true, true) => Novelty::New,
            (true, false) => Novelty::Mirrored,
            (false, _) => Novelty::None,
        }
    }
}

/// A digest of each node's pods, without the last `#N` of those that are not `named`.
fn pods_per_node<'a>(outcome: &'a Outcome, named: &FxHashSet<&str>) -> FxHashMap<&'a str, u64> {
    let mut per_node: FxHashMap<&str, u64> = FxHashMap::default();
    for pod in &outcome.pods {
        let name = split_handle(&pod.name)
            .filter(|_| !named.contains(&*pod.name))
            .map_or(&*pod.name, |(stem, _)| stem);
        let identity = (name, &pod.namespace, &pod.owner, &pod.labels, pod.born);
        let sum = per_node.entry(pod.node.as_deref().unwrap_or("")).or_default();
        *sum = sum.wrapping_add(digest(&(
            identity,
            &pod.images,
            &pod.status,
            pod.ready,
            pod.ready_column,
        )));
    }
    per_node
}

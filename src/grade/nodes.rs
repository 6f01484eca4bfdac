//! The search keeps one of the outcomes that differ by swapping alike nodes. A question that asks
//! for nodes needs them all.

use std::sync::Arc;

use itertools::Itertools;
use rustc_hash::{FxHashMap, FxHashSet};

use super::truth::{Truth, table};
use crate::api::Kind;
use crate::explore::Exploration;
use crate::limits;
use crate::scenario::{Field, NodeSpec, Scenario};
use crate::value::Str;

/// The nodes that nothing in a scenario tells apart.
pub(super) struct AlikeNodes<'a> {
    /// Each node that no step names, with the first that is declared like it.
    classes: FxHashMap<&'a str, &'a str>,
    /// Two nodes that were declared unlike, and that the search later took for alike.
    merged: Option<[Str; 2]>,
}

impl<'a> AlikeNodes<'a> {
    pub fn of(scenario: &'a Scenario) -> Self {
        let mut asks = scenario.steps.iter().flat_map(|step| &step.ask);
        let is_asked = asks.any(|ask| ask.asked.has(Field::Node));
        let unnamed = scenario.nodes.iter().filter(|n| is_asked && !scenario.names_node(&n.name));
        let mut firsts = FxHashMap::default();
        let class = |node: &'a NodeSpec| {
            let like = (&node.labels, &node.taints, &node.cpu, &node.memory, &node.pods);
            (node.name.as_str(), *firsts.entry(like).or_insert(node.name.as_str()))
        };
        AlikeNodes { classes: unnamed.map(class).collect(), merged: None }
    }

    /// Notes nodes that have become alike: which of their swaps can happen is then not known.
    pub fn watch(&mut self, exploration: &Exploration) {
        for cluster in exploration.clusters().filter(|_| !self.classes.is_empty()) {
            let mut seen = FxHashMap::default();
            for node in cluster.all(Kind::Node) {
                let Some(&class) = self.classes.get(node.name()) else { continue };
                let first = *seen.entry(node.likeness()).or_insert(class);
                if first != class {
                    self.merged = Some([first.into(), class.into()]);
                }
            }
        }
    }

    /// `truths`, and all that swaps of alike nodes make of them.
    pub fn with_swaps(&self, mut truths: Vec<Truth>) -> Result<Vec<Truth>, String> {
        if let Some([one, other]) = &self.merged {
            return Err(format!("{one} and {other} have become alike"));
        }
        // Swaps with the first of a class are enough to reach every order of it.
        let swaps =
            self.classes.iter().filter(|(node, first)| node != first).sorted().collect_vec();
        let mut seen: FxHashSet<_> = truths.iter().map(Truth::answer).collect();
        let most = truths.len() + limits::NODE_SWAPS;
        let mut next = 0;
        while next < truths.len() {
            for (node, first) in &swaps {
                let mut truth = truths[next].clone();
                let nodes = truth.pods.iter_mut().filter_map(|row| row.node.as_mut());
                swap(nodes, node, first);
                truth.pods = table(truth.pods);
                if seen.insert(truth.answer()) {
                    let pods = &mut Arc::make_mut(&mut truth.outcome).pods;
                    swap(pods.iter_mut().map(|pod| &mut pod.node), node, first);
                    let reasons = Arc::make_mut(&mut truth.reasons);
                    swap(reasons.iter_mut().map(|reason| &mut reason.node), node, first);
                    truths.push(truth);
                }
                if truths.len() > most {
                    return Err(format!("alike nodes allow over {} answers", limits::NODE_SWAPS));
                }
            }
            next += 1;
        }
        Ok(truths)
    }
}

fn swap<'n>(nodes: impl Iterator<Item = &'n mut Option<Str>>, one: &str, other: &str) {
    for node in nodes.flatten() {
        if node == one {
            *node = other.into();
        } else if node == other {
            *node = one.into();
        }
    }
}

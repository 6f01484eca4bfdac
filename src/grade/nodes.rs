//! The search keeps one of the outcomes that differ by swapping alike nodes. A question that asks
//! for nodes needs them all.

use std::sync::Arc;

use itertools::Itertools;
use rustc_hash::FxHashSet;

use super::truth::{Truth, table};
use crate::limits;
use crate::scenario::Scenario;
use crate::value::Str;

/// `truths`, and all that swaps of alike nodes make of them.
pub(super) fn with_swaps(
    scenario: &Scenario,
    mut truths: Vec<Truth>,
) -> Result<Vec<Truth>, String> {
    // Swaps with the first of a group are enough to reach every order of it.
    let groups = scenario.alike_nodes();
    let swaps = groups.iter().flat_map(|group| group[1..].iter().map(|node| (*node, group[0])));
    let swaps = swaps.collect_vec();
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

fn swap<'n>(nodes: impl Iterator<Item = &'n mut Option<Str>>, one: &str, other: &str) {
    for node in nodes.flatten() {
        if node == one {
            *node = other.into();
        } else if node == other {
            *node = one.into();
        }
    }
}

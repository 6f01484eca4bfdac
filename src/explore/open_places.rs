//! Every way to deal out the pods whose place the scheduler left open, up to trading alike nodes.

use std::sync::Arc;

use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::budget::{Budget, check_states};
use super::settle::Visited;
use super::world::World;
use crate::api::Kind;
use crate::cluster::{Cluster, Halt, Object, Work, digest};
use crate::value::Str;

/// The pods that have been dealt so far.
#[derive(Clone)]
struct Hand<'a> {
    /// A digest per node, equal for nodes that could trade places.
    classes: Vec<u64>,
    /// Each pod, and the index of its node.
    seats: Vec<(&'a Object, usize)>,
}

/// Adds each state that a settled `world` stands for to `settled`, unless it has been `visited`.
pub fn deal(
    mut world: World,
    budget: &mut Budget,
    visited: &mut Visited,
    settled: &mut Vec<World>,
) -> Result<(), Halt> {
    world.has_open_places = false;
    // With those pods gone it is the very state that the search has just visited.
    if world.cluster.all(Kind::Pod).all(|pod| pod.pod().could_be_on.is_none()) {
        settled.push(world);
        return Ok(());
    }
    let cluster = &world.cluster;
    let nodes = cluster.all(Kind::Node).map(|node| &node.meta.name).collect_vec();
    // All states share the version of a pod on a node.
    let mut versions: FxHashMap<_, Arc<Object>> = FxHashMap::default();
    for Hand { seats, .. } in hands(cluster, &nodes)? {
        for (pod, at) in &seats {
            versions.entry((pod.id, *at)).or_insert_with(|| pod.fixed_on(nodes[*at]));
        }
        let mut dealt = world.clone();
        let pods = seats.iter().map(|(pod, at)| &versions[&(pod.id, *at)]).collect_vec();
        dealt.cluster.fix_places(&pods);
        dealt.cluster.count(Work::Copy, pods.len());
        let is_new = visited.insert(dealt.cluster.likeness());
        budget.pay_for_search(&dealt.cluster)?;
        settled.extend(is_new.then_some(dealt));
        check_states(cluster, settled.len())?;
    }
    budget.pay_for_search(cluster)
}

/// Stops as soon as they are too many, since each pod can only add more.
fn hands<'a>(cluster: &'a Cluster, nodes: &[&Str]) -> Result<Vec<Hand<'a>>, Halt> {
    let classes = cluster.node_classes();
    let classes = nodes.iter().map(|node| classes.of(node)).collect();
    let mut hands = vec![Hand { classes, seats: Vec::new() }];
    let open = cluster.all(Kind::Pod).filter(|pod| pod.pod().could_be_on.is_some());
    let groups = open.into_group_map_by(|pod| pod.likeness());
    for (likeness, pods) in groups.into_iter().sorted_by_key(|(_, pods)| pods[0].id) {
        let allowed = pods[0].pod().could_be_on.iter().flat_map(|names| names.iter()).counts();
        let places = nodes.iter().positions(|node| allowed.contains_key(node)).collect_vec();
        for hand in std::mem::take(&mut hands) {
            let places = places.iter().map(|at| (hand.classes[*at], *at)).sorted().collect_vec();
            share(&places, pods.len(), &mut Vec::new(), &mut |counts| {
                let (mut next, mut pods) = (hand.clone(), pods.iter());
                for ((class, at), count) in places.iter().zip(counts).filter(|(_, n)| **n > 0) {
                    next.classes[*at] = digest(&(class, likeness, count));
                    next.seats.extend(pods.by_ref().take(*count).map(|pod| (&***pod, *at)));
                }
                hands.push(next);
                check_states(cluster, hands.len())
            })?;
        }
    }
    Ok(hands)
}

/// Tells `found` of each way to go on from `counts` with the pods that are `left`. `places` are
/// nodes by class and index, in that order, and within a class the counts only fall.
fn share(
    places: &[(u64, usize)],
    left: usize,
    counts: &mut Vec<usize>,
    found: &mut dyn FnMut(&[usize]) -> Result<(), Halt>,
) -> Result<(), Halt> {
    if left == 0 {
        return found(counts);
    }
    let (before, rest) = places.split_at(counts.len());
    let is_like_this = |place: Option<&(u64, usize)>| place.is_some_and(|it| it.0 == rest[0].0);
    let most = counts.last().filter(|_| is_like_this(before.last())).map_or(left, |n| left.min(*n));
    // The last class must take all that are left.
    let least = if is_like_this(rest.last()) { left.div_ceil(rest.len()) } else { 0 };
    for count in (least..=most).rev() {
        counts.push(count);
        share(places, left - count, counts, found)?;
        counts.pop();
    }
    Ok(())
}

//! Which pods a scale-down takes (`getPodsToDelete`), with every way to break a tie.

mod ties;

use std::cmp::Reverse;
use std::sync::Arc;

use rustc_hash::FxHashMap;

use ties::{TieBreaks, classes};

use super::Ties;
use crate::api::Kind;
use crate::cluster::{Belief, Cluster, Halt, Object, Phase, Stamp, SurplusRank};

pub const DELETION_COST: &str = "controller.kubernetes.io/pod-deletion-cost";

/// The criteria of `ActivePodsWithRanks.Less` that leave no doubt. The lowest goes first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Rank {
    scheduled: bool,
    phase: Phase,
    ready: bool,
    cost: i32,
    neighbours: Reverse<u32>,
    /// Between ready pods, the time since they turned ready decides before restarts can.
    restarts: Reverse<u32>,
}

#[derive(Clone, Copy)]
struct Candidate<'a> {
    rank: Rank,
    /// When it turned ready, or else was created.
    since: Stamp,
    pod: &'a Object,
}

/// The pods to delete, each with what ranked it ahead of those that stay.
pub type Victims<'a> = Vec<(&'a Object, SurplusRank)>;

/// Every set of `surplus` pods that Kubernetes may delete, up to trading alike pods and nodes.
pub fn choose<'a>(
    cluster: &Cluster,
    set: &Object,
    pods: &[&'a Arc<Object>],
    surplus: usize,
    ties: Ties,
) -> Result<Vec<Victims<'a>>, Halt> {
    if surplus == pods.len() {
        return Ok(vec![pods.iter().map(|pod| (&***pod, SurplusRank::All)).collect()]);
    }
    let crowding = related_pods_per_node(cluster, set);
    let mut order: Vec<_> = pods.iter().map(|pod| candidate(pod, &crowding)).collect();
    let by_age_alone = cluster.believes(Belief::ScaleDownTakesNewest);
    order.sort_by_key(|each| {
        ((!by_age_alone).then_some(each.rank), Reverse(each.since), Reverse(each.pod.id))
    });

    let now = cluster.now();
    let explain = |taken: &[Candidate<'a>], first_kept: &Candidate| -> Victims<'a> {
        taken.iter().map(|each| (each.pod, ranked_by(each, first_kept, now))).collect()
    };
    if by_age_alone
        || ties == Ties::Any
        || ranked_by(&order[surplus - 1], &order[surplus], now) != SurplusRank::Tie
    {
        return Ok(vec![explain(&order[..surplus], &order[surplus])]);
    }
    let boundary = order[surplus].rank;
    let start = order.partition_point(|each| each.rank < boundary);
    let end = order.partition_point(|each| each.rank <= boundary);
    let classes = classes(cluster, &order[start..end]);
    let counts = TieBreaks::all(cluster, &classes, surplus - start, surplus)?;
    Ok(counts
        .iter()
        .map(|counts| {
            let split = || classes.iter().zip(counts).map(|(class, n)| class.pods.split_at(*n));
            let mut taken = order[..start].to_vec();
            taken.extend(split().flat_map(|(gone, _)| gone));
            explain(&taken, split().find_map(|(_, kept)| kept.first()).unwrap_or(&order[surplus]))
        })
        .collect())
}

/// Every way to take `count` of pods that nothing ranks, up to trading alike pods and nodes.
pub fn among_equals<'a>(
    cluster: &Cluster,
    pods: &[&'a Object],
    count: usize,
) -> Result<Vec<Vec<&'a Object>>, Halt> {
    if count == pods.len() {
        return Ok(vec![pods.to_vec()]);
    }
    let (now, crowding) = (cluster.now(), FxHashMap::default());
    let tied: Vec<_> =
        pods.iter().map(|pod| Candidate { since: now, ..candidate(pod, &crowding) }).collect();
    let classes = classes(cluster, &tied);
    let taken = |counts: Vec<usize>| {
        classes
            .iter()
            .zip(counts)
            .flat_map(|(class, n)| &class.pods[..n])
            .map(|each| each.pod)
            .collect()
    };
    Ok(TieBreaks::all(cluster, &classes, count, count)?.into_iter().map(taken).collect())
}

/// Only a ReplicaSet with a controller ranks by crowding (`getIndirectlyRelatedPods`).
fn related_pods_per_node<'a>(cluster: &'a Cluster, set: &'a Object) -> FxHashMap<&'a str, u32> {
    let mut counts = FxHashMap::default();
    let Some(owner) = set.meta.controller() else { return counts };
    if cluster.all(Kind::Node).nth(1).is_none() {
        return counts;
    }
    let siblings: Vec<_> =
        cluster.dependents(owner.uid).filter(|each| each.kind() == set.kind()).collect();
    for pod in cluster.all_in(Kind::Pod, &set.meta.namespace).filter(|pod| pod.is_active_pod()) {
        if let Some(node) = &pod.pod().node
            && siblings.iter().any(|sibling| sibling.workload().selector.matches(&pod.meta.labels))
        {
            *counts.entry(node.as_str()).or_default() += 1;
        }
    }
    counts
}

fn candidate<'a>(pod: &'a Object, crowding: &FxHashMap<&str, u32>) -> Candidate<'a> {
    let status = pod.pod();
    let neighbours = status.node.as_deref().and_then(|node| crowding.get(node));
    let rank = Rank {
        scheduled: status.node.is_some(),
        phase: status.phase,
        ready: status.is_ready(),
        cost: pod.meta.annotations[DELETION_COST].text().parse().unwrap_or(0),
        neighbours: Reverse(neighbours.copied().unwrap_or(0)),
        restarts: Reverse(if status.is_ready() { 0 } else { status.restarts }),
    };
    Candidate { rank, since: status.ready_since.unwrap_or(pod.meta.created), pod }
}

fn ranked_by(gone: &Candidate, kept: &Candidate, now: Stamp) -> SurplusRank {
    let (a, b) = (gone.rank, kept.rank);
    let criteria = [
        (a.scheduled != b.scheduled, SurplusRank::Unscheduled),
        (a.phase != b.phase, SurplusRank::Pending),
        (a.ready != b.ready, SurplusRank::NotReady),
        (a.cost != b.cost, SurplusRank::DeletionCost),
        (a.neighbours != b.neighbours, SurplusRank::CrowdedNode),
        (a.restarts != b.restarts, SurplusRank::Restarts),
        (kept.since.surely_twice_as_old(gone.since, now), SurplusRank::Younger),
    ];
    criteria.into_iter().find(|(differs, _)| *differs).map_or(SurplusRank::Tie, |(_, rank)| rank)
}

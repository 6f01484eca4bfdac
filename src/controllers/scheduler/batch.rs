//! Every way to place a number of alike pods one after another, up to trading alike nodes.
//!
//! Ties are followed only between nodes that the scheduler can tell apart. The counts that come
//! of that are then dealt out to the nodes that only a later step can tell apart.

use std::collections::BTreeMap;

use itertools::Itertools;
use rustc_hash::FxHashSet;

use super::survey::Survey;
use crate::cluster::{Cluster, Halt, Work, digest};

/// Among more nodes than this, following their ties costs more than another survey.
const FEW_NODES: usize = 16;

/// How many pods each node is given.
pub type Placement = Vec<u32>;

/// Is told of each new placement: how many there are now, and over how many nodes.
type Check<'a> = &'a dyn Fn(usize, usize) -> Result<(), Halt>;

/// The placement that comes of always taking the first of the best nodes.
pub fn first(survey: &Survey, nodes: usize, pods: usize) -> Placement {
    if let Some(counts) = survey.evened_counts() {
        let rounds = Rounds::fill(&counts, pods);
        return rounds.plus(&rounds.last);
    }
    let mut added = vec![0; nodes];
    for _ in 0..pods {
        let Some(&at) = survey.best(&added).first() else { break };
        added[at] += 1;
    }
    added
}

/// `classes` gives a digest per node, equal for nodes that no later step can tell apart.
/// It is told whether the nodes in question have equally many of the pod's peers.
/// Some of the pods may be left to the next move.
pub fn all(
    cluster: &Cluster,
    survey: &Survey,
    pods: usize,
    classes: impl FnOnce(bool) -> Vec<u64>,
) -> Result<Vec<Placement>, Halt> {
    let check = |ways, nodes| {
        cluster.count(Work::Visit, nodes);
        match cluster.has_too_many(ways, pods + nodes) {
            true => Err(too_many_ways()),
            false => Ok(()),
        }
    };
    if let Some(counts) = survey.evened_counts() {
        let rounds = Rounds::fill(&counts, pods);
        let lasts = deal(&rounds.is_tied, vec![rounds.last.clone()], || classes(true), &check)?;
        return Ok(lasts.iter().map(|last| rounds.plus(last)).collect());
    }
    let seen_as = survey.node_digests();
    // Nodes that have caught up with the others are like them, which only a new survey shows.
    let pods = match seen_as.len() > FEW_NODES && !seen_as.iter().all_equal() {
        true => pods.min(survey.best(&vec![0; seen_as.len()]).len()),
        false => pods,
    };
    deal(&seen_as, follow_ties(survey, &seen_as, pods, &check)?, || classes(false), &check)
}

/// What comes of always taking a node with the fewest pods: whole rounds, and part of one.
struct Rounds {
    whole: Placement,
    /// 1 for the nodes that tie in the last round, and 0 for the others.
    is_tied: Vec<u64>,
    /// The last round, if the first of those nodes win.
    last: Placement,
}

impl Rounds {
    fn fill(counts: &[Option<i64>], pods: usize) -> Rounds {
        let (mut total, mut level) = (pods as i64, 0);
        for (count, nodes) in counts.iter().flatten().sorted().zip(1..) {
            if nodes > 1 && *count > level {
                break;
            }
            total += count;
            level = total / nodes;
        }
        let gaps = || counts.iter().map(|count| count.map_or(-1, |count| level - count));
        let whole: Placement = gaps().map(|gap| gap.max(0) as u32).collect();
        let mut last = vec![0; counts.len()];
        let left = pods - whole.iter().sum::<u32>() as usize;
        gaps().positions(|gap| gap >= 0).take(left).for_each(|at| last[at] = 1);
        Rounds { whole, is_tied: gaps().map(|gap| u64::from(gap >= 0)).collect(), last }
    }

    fn plus(&self, last: &Placement) -> Placement {
        self.whole.iter().zip(last).map(|(whole, last)| whole + last).collect()
    }
}

/// Every way to trade the counts of `ends` among nodes that are `seen_as` alike.
fn deal(
    seen_as: &[u64],
    ends: Vec<Placement>,
    classes: impl FnOnce() -> Vec<u64>,
    check: Check,
) -> Result<Vec<Placement>, Halt> {
    let is_even = |added: &Placement| {
        seen_as.iter().zip(added).unique().count() == seen_as.iter().unique().count()
    };
    if ends.iter().all(is_even) {
        return Ok(ends);
    }
    let mut seats = seen_as.iter().copied().zip(classes()).zip(0..).collect_vec();
    seats.sort_unstable();
    let mut deal =
        Deal { seats, pool: BTreeMap::new(), hand: Vec::new(), found: Vec::new(), check };
    for added in ends {
        deal.pool =
            seen_as.iter().copied().zip(added.iter().copied()).counts().into_iter().collect();
        deal.hand = added;
        deal.from(0)?;
    }
    Ok(deal.found)
}

fn follow_ties(
    survey: &Survey,
    seen_as: &[u64],
    pods: usize,
    check: Check,
) -> Result<Vec<Placement>, Halt> {
    // Each placement comes with a sum that is the same for its mirror images.
    let mut level = vec![(0_u64, vec![0; seen_as.len()])];
    let mut ends = Vec::new();
    for _ in 0..pods {
        let (mut next, mut seen) = (Vec::new(), FxHashSet::default());
        for (sum, added) in level {
            let best = survey.best(&added);
            for at in best
                .iter()
                .copied()
                .dedup_by(|a, b| (seen_as[*a], added[*a]) == (seen_as[*b], added[*b]))
            {
                let sum = sum.wrapping_add(digest(&(seen_as[at], added[at])));
                if seen.insert(sum) {
                    let mut more = added.clone();
                    more[at] += 1;
                    next.push((sum, more));
                    check(next.len(), added.len())?;
                }
            }
            ends.extend(best.is_empty().then_some(added));
        }
        level = next;
    }
    ends.extend(level.into_iter().map(|(_, added)| added));
    Ok(ends)
}

struct Deal<'a> {
    /// Each node as the scheduler sees it, its class and its index, in that order.
    seats: Vec<((u64, u64), usize)>,
    /// How many nodes that the scheduler sees alike have yet to be given each count.
    pool: BTreeMap<(u64, u32), usize>,
    hand: Placement,
    found: Vec<Placement>,
    check: Check<'a>,
}

impl Deal<'_> {
    fn from(&mut self, seat: usize) -> Result<(), Halt> {
        let Some(&(class, node)) = self.seats.get(seat) else {
            self.found.push(self.hand.clone());
            return (self.check)(self.found.len(), self.hand.len());
        };
        // Within a class, the counts only fall.
        let before = self.seats[..seat].last().filter(|(other, _)| *other == class);
        let most = before.map_or(u32::MAX, |(_, node)| self.hand[*node]);
        let left = self.pool.range((class.0, 0)..=(class.0, most)).rev().filter(|(_, n)| **n > 0);
        let mut counts = left.map(|(key, n)| (*key, *n)).collect_vec();
        let rest_of_class = self.seats[seat..].partition_point(|(other, _)| *other == class);
        let mut available: usize = counts.iter().map(|(_, n)| n).sum();
        counts.retain(|(_, n)| {
            available -= n;
            available + n >= rest_of_class
        });
        for (key, left) in counts {
            self.hand[node] = key.1;
            self.pool.insert(key, left - 1);
            self.from(seat + 1)?;
            self.pool.insert(key, left);
        }
        Ok(())
    }
}

fn too_many_ways() -> Halt {
    let fix = "use fewer nodes, or as many pods as fill them evenly";
    Halt::too_many_ways("placing these pods", fix)
}

//! All filters and scores for one pod, worked out once and then good for any number of its copies.
//!
//! `added` is always how many copies each node has been given so far.

use itertools::Itertools;

use super::filter::{self, Objection};
use super::node_affinity;
use super::pod_affinity::PodAffinity;
use super::room::{self, Load};
use super::spread::Spreading;
use super::topology::{Scene, Tally};
use crate::cluster::{Cluster, Needs, Work, digest};
use crate::controllers::taints::{self, PREFER_NO_SCHEDULE};
use crate::controllers::volumes;

/// Scoring has a fixed cost, as of this many more nodes.
const SCORING_OVERHEAD: usize = 8;

pub struct Survey<'a> {
    cluster: &'a Cluster,
    needs: &'a Needs,
    /// What no coming or going of pods can answer.
    fixed: Vec<Option<Objection>>,
    /// For each node, its PreferNoSchedule taints and the weight of the node affinity that it meets.
    tastes: Vec<[i64; 2]>,
    loads: Vec<Load>,
    spreading: Spreading,
    affinity: PodAffinity,
}

impl<'a> Survey<'a> {
    pub fn new(scene: &Scene<'a>) -> Survey<'a> {
        let pod = scene.pod.pod_spec();
        let tastes = scene.nodes.iter().map(|node| {
            let disliked = taints::untolerated(&pod.value, node.taints(), &[PREFER_NO_SCHEDULE]);
            [disliked.count() as i64, node_affinity::preference(&pod.value, node)]
        });
        let fixed = |node| {
            let is_cut_off = || !volumes::reaches_volumes(scene.cluster, scene.pod, node);
            filter::objection(pod, node).or_else(|| is_cut_off().then_some(Objection::Volume))
        };
        // Reading a node costs several looks at what was read.
        scene.cluster.count(Work::Node, 4 * scene.nodes.len());
        Survey {
            cluster: scene.cluster,
            needs: pod.needs(),
            fixed: scene.nodes.iter().map(|node| fixed(node)).collect(),
            tastes: tastes.collect(),
            loads: room::loads(scene),
            spreading: Spreading::new(scene),
            affinity: PodAffinity::new(scene),
        }
    }

    fn load(&self, at: usize, added: &[u32]) -> Load {
        let mut load = self.loads[at];
        load.add(self.needs, added[at], self.needs);
        load
    }

    /// For each node, the first filter that fails.
    pub fn objections(&self, added: &[u32]) -> Vec<Option<Objection>> {
        self.cluster.count(Work::Node, added.len());
        let each = self.fixed.iter().enumerate().map(|(at, fixed)| {
            fixed.clone().or_else(|| self.load(at, added).objection(self.needs))
        });
        let mut objections = each.collect_vec();
        self.spreading.filter(added, &mut objections);
        self.affinity.filter(added, &mut objections);
        objections
    }

    pub fn feasible(&self, added: &[u32]) -> Vec<usize> {
        self.objections(added).iter().positions(Option::is_none).collect()
    }

    /// The feasible nodes with the highest total, under the default profile's weights.
    pub fn best(&self, added: &[u32]) -> Vec<usize> {
        let feasible = self.feasible(added);
        if feasible.len() < 2 {
            return feasible;
        }
        self.cluster.count(Work::Node, feasible.len() + SCORING_OVERHEAD);
        let taste =
            |which: usize| normalise(feasible.iter().map(|at| self.tastes[*at][which]).collect());
        let plugins = [
            (-3, taste(0)),
            (2, taste(1)),
            (2, self.spreading.scores(added, &feasible)),
            (2, self.affinity.scores(added, &feasible)),
            (1, feasible.iter().map(|at| self.load(*at, added).score(self.needs)).collect()),
        ];
        let total = |nth: &usize| plugins.iter().map(|(weight, of)| weight * of[*nth]).sum::<i64>();
        (0..feasible.len()).max_set_by_key(total).into_iter().map(|nth| feasible[nth]).collect()
    }

    /// Whether the `best` nodes stay so, and tied, however they share this many `pods`.
    pub fn stay_best(&self, best: &[usize], pods: usize) -> bool {
        let mut crowded = vec![0; self.fixed.len()];
        best.iter().for_each(|at| crowded[*at] = pods as u32);
        self.tallies().all(|tally| tally.per_copy == 0)
            && !self.loads.iter().any(Load::is_scored)
            && self.best(&crowded) == best
    }

    fn tallies(&self) -> impl Iterator<Item = &Tally> {
        self.spreading.tallies().chain(self.affinity.tallies())
    }

    pub fn has_no_favourite(&self) -> bool {
        self.tastes.iter().all_equal()
    }

    /// Where all that counts is which feasible nodes have the fewest of the pod's peers: how many
    /// each of them has.
    pub fn evened_counts(&self) -> Option<Vec<Option<i64>>> {
        let peers = self.spreading.peers_per_node()?;
        let is_plain = self.needs.ports.is_empty()
            && self.has_no_favourite()
            && self.affinity.tallies().next().is_none()
            && self.loads.iter().all(Load::is_unlimited);
        let counts = self.fixed.iter().zip(peers).map(|(why, n)| why.is_none().then_some(*n));
        is_plain.then(|| counts.collect())
    }

    /// A digest per node, equal for nodes that no filter and no score can tell apart.
    pub fn node_digests(&self) -> Vec<u64> {
        let of = |at: usize| digest(&(self.fixed[at].is_some(), self.tastes[at], self.loads[at]));
        let mut digests = (0..self.fixed.len()).map(of).collect_vec();
        self.tallies().for_each(|tally| tally.distinguish(&mut digests));
        digests
    }
}

/// Mirrors `DefaultNormalizeScore`.
fn normalise(mut scores: Vec<i64>) -> Vec<i64> {
    if let Some(highest) = scores.iter().copied().max().filter(|highest| *highest > 0) {
        scores.iter_mut().for_each(|score| *score = *score * 100 / highest);
    }
    scores
}

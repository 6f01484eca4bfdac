//! The nodes and their pods as the scheduler sees them, and counts by topology domain.

use std::cell::OnceCell;

use itertools::Itertools;
use rustc_hash::{FxHashMap, FxHashSet};

use super::priority;
use crate::api::Kind;
use crate::cluster::{Cluster, Object, Work, digest};

/// A pod, and the index of its node.
pub type Resident<'a> = (usize, &'a Object);

/// What one pod is to be placed among.
pub struct Scene<'a> {
    pub cluster: &'a Cluster,
    pub pod: &'a Object,
    pub nodes: Vec<&'a Object>,
    residents: OnceCell<Vec<Resident<'a>>>,
}

impl<'a> Scene<'a> {
    pub fn new(cluster: &'a Cluster, pod: &'a Object) -> Scene<'a> {
        let nodes = cluster.all(Kind::Node).map(|node| &**node).collect();
        Scene { cluster, pod, nodes, residents: OnceCell::new() }
    }

    /// With only the node that a DaemonSet's pod is pinned to, if no rule looks beyond that.
    pub fn at_pin(cluster: &'a Cluster, pod: &'a Object) -> Option<Scene<'a>> {
        let node = cluster.get(Kind::Node, "", pod.pod_spec().only_node()?)?;
        let scene = Scene { cluster, pod, nodes: vec![node], residents: OnceCell::new() };
        (!cluster.has_placement_rules()).then_some(scene)
    }

    /// The same scene with some pods gone.
    pub fn without(&self, gone: &[&Object]) -> Scene<'a> {
        self.cluster.count(Work::Visit, self.residents().len() + gone.len());
        let gone: FxHashSet<_> = gone.iter().map(|pod| pod.id).collect();
        let stays = |(_, pod): &&Resident| !gone.contains(&pod.id);
        let residents =
            OnceCell::from(self.residents().iter().filter(stays).copied().collect_vec());
        Scene { cluster: self.cluster, pod: self.pod, nodes: self.nodes.clone(), residents }
    }

    /// The pods that hold room: terminating ones too, and those that have preempted for it.
    pub fn residents(&self) -> &[Resident<'a>] {
        self.residents.get_or_init(|| {
            let index: FxHashMap<_, _> =
                self.nodes.iter().map(|node| node.name()).zip(0..).collect();
            let has_claim = |other: &Object| {
                other.id != self.pod.id
                    && priority::of(self.cluster, other) >= priority::of(self.cluster, self.pod)
            };
            let pods = self.cluster.all(Kind::Pod).filter(|pod| !pod.pod().phase.has_ended());
            pods.filter_map(|pod| {
                let status = pod.pod();
                let nominated = || status.nominated.as_deref().filter(|_| has_claim(pod));
                Some((*index.get(status.node.as_deref().or_else(nominated)?)?, &**pod))
            })
            .collect()
        })
    }
}

/// A sum per value of one node label, to which each copy of the pod being placed may add.
pub struct Tally {
    /// For each node, the first node with the same value.
    pub domains: Vec<Option<usize>>,
    pub per_node: Vec<i64>,
    pub per_copy: i64,
}

impl Tally {
    pub fn new(scene: &Scene, key: &str, per_copy: i64) -> Tally {
        let mut firsts = FxHashMap::default();
        let domains =
            scene.nodes.iter().enumerate().map(|(at, node)| {
                Some(*firsts.entry(node.meta.labels.get(key)?.text()).or_insert(at))
            });
        Tally { domains: domains.collect(), per_node: vec![0; scene.nodes.len()], per_copy }
    }

    /// Adds one for each resident that `counts`.
    pub fn counting(mut self, scene: &Scene, counts: impl Fn(&Object) -> bool) -> Tally {
        scene.cluster.count(Work::Visit, scene.residents().len());
        for (at, pod) in scene.residents() {
            self.per_node[*at] += i64::from(counts(pod));
        }
        self
    }

    /// For each node, the sum over its domain once each node has been `added` so many copies.
    pub fn totals(&self, added: &[u32]) -> Vec<Option<i64>> {
        let mut sums = vec![0; added.len()];
        for (at, domain) in self.domains.iter().enumerate() {
            if let Some(domain) = domain {
                sums[*domain] += self.per_node[at] + self.per_copy * i64::from(added[at]);
            }
        }
        self.domains.iter().map(|domain| domain.map(|domain| sums[domain])).collect()
    }

    /// Mixes into each node's digest what sets it apart here. Domains of one node can trade places.
    pub fn distinguish(&self, digests: &mut [u64]) {
        let mut sizes = vec![0; digests.len()];
        self.domains.iter().flatten().for_each(|domain| sizes[*domain] += 1);
        for (at, known) in digests.iter_mut().enumerate() {
            let domain = self.domains[at].map(|domain| (sizes[domain] > 1).then_some(domain));
            *known = digest(&(*known, domain, self.per_node[at]));
        }
    }
}

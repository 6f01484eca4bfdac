//! The ways to take some of several pods that rank the same, up to trading alike pods and nodes.

use std::cmp::Reverse;

use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::Candidate;
use crate::cluster::{Cluster, Halt, Work};

/// Alike pods on one node.
pub(super) struct Class<'a> {
    pub pods: Vec<Candidate<'a>>,
    /// Equal for classes whose nodes could trade places.
    mirror: (u64, u64),
}

/// The classes among tied pods, youngest first, with mirror images next to each other.
pub(super) fn classes<'a>(cluster: &Cluster, tied: &[Candidate<'a>]) -> Vec<Class<'a>> {
    let mut classes: Vec<Class> = Vec::new();
    let mut index = FxHashMap::default();
    for each in tied {
        let at = *index.entry((each.pod.likeness(), &each.pod.pod().node)).or_insert(classes.len());
        if at == classes.len() {
            classes.push(Class { pods: Vec::new(), mirror: (0, at as u64) });
        }
        classes[at].pods.push(*each);
    }
    let node_of = |class: &Class<'a>| class.pods[0].pod.pod().node.as_deref();
    let classes_per_node = classes.iter().map(node_of).counts();
    if classes_per_node.len() > 1 {
        let nodes = cluster.node_classes();
        for class in &mut classes {
            if let Some(node) = node_of(class).filter(|node| classes_per_node[&Some(*node)] == 1) {
                class.mirror = (class.pods[0].pod.likeness(), nodes.of(node));
            }
        }
        classes.sort_by_key(|class| (Reverse(class.pods[0].since), class.mirror));
    }
    classes
}

/// Lists how many pods each class can lose, given that a much younger pod never outlives an older.
pub(super) struct TieBreaks<'a> {
    cluster: &'a Cluster,
    classes: &'a [Class<'a>],
    /// The number of pods in the classes before each index.
    pods_before: Vec<usize>,
    /// The size of one way.
    size: usize,
    counts: Vec<usize>,
    found: Vec<Vec<usize>>,
}

impl<'a> TieBreaks<'a> {
    /// `take` of the `surplus` pods that go are from the classes.
    pub fn all(
        cluster: &'a Cluster,
        classes: &'a [Class],
        take: usize,
        surplus: usize,
    ) -> Result<Vec<Vec<usize>>, Halt> {
        let mut pods_before = vec![0];
        for class in classes {
            pods_before.push(pods_before[pods_before.len() - 1] + class.pods.len());
        }
        let (counts, size) = (vec![0; classes.len()], surplus.max(classes.len()));
        let mut search =
            TieBreaks { cluster, classes, pods_before, size, counts, found: Vec::new() };
        search.extend(0, classes.len(), take)?;
        Ok(search.found)
    }

    /// Takes `take` more pods from the classes `from..end`.
    fn extend(&mut self, from: usize, mut end: usize, take: usize) -> Result<(), Halt> {
        if take == 0 {
            self.found.push(self.counts.clone());
        }
        if self.cluster.has_too_many(self.found.len(), self.size) {
            return Err(too_many_ties());
        }
        let mut at = from;
        while take > 0 && at < end && self.pods_before[end] - self.pods_before[at] >= take {
            self.cluster.count(Work::Node, 1);
            let class = &self.classes[at];
            let mirrors = at > 0 && self.classes[at - 1].mirror == class.mirror;
            let most = if mirrors { self.counts[at - 1] } else { class.pods.len() };
            let since = class.pods[0].since;
            let about_as_old =
                |other: &Class| !other.pods[0].since.surely_twice_as_old(since, self.cluster.now());
            let end_if_any_stay = end.min(self.classes.partition_point(about_as_old));
            // Its mirror images lose no more than it does, and the other classes only what they have.
            let alike = self.classes[at..end].partition_point(|other| other.mirror == class.mirror);
            let beyond = self.pods_before[end] - self.pods_before[at + alike];
            let least = take.saturating_sub(beyond).div_ceil(alike).max(1);
            for count in (least..=most.min(take)).rev() {
                self.counts[at] = count;
                let end = if count < class.pods.len() { end_if_any_stay } else { end };
                self.extend(at + 1, end, take - count)?;
            }
            self.counts[at] = 0;
            (at, end) = (at + alike, end_if_any_stay);
        }
        Ok(())
    }
}

fn too_many_ties() -> Halt {
    let fix = "use fewer pods or nodes, or a `wait` that sets the pods' ages apart";
    Halt::too_many_ways("a scale-down", fix)
}

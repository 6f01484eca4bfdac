//! Alike pods, counted together.

use rustc_hash::FxHashMap;

use super::PodRow;

/// Pods that nothing tells apart.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Group {
    pub pod: PodRow,
    pub count: u64,
}

/// Counts equal rows, and sorts the groups by name.
///
/// The caller first blanks what it does not want told apart, such as the last `#N` of a name.
pub fn group(pods: impl Iterator<Item = PodRow>) -> Vec<Group> {
    let mut groups: Vec<Group> = Vec::new();
    let mut places: FxHashMap<PodRow, usize> = FxHashMap::default();
    for pod in pods {
        // Alike pods are mostly neighbours, which saves hashing them.
        if let Some(last) = groups.last_mut().filter(|last| last.pod == pod) {
            last.count += 1;
            continue;
        }
        let place = *places.entry(pod.clone()).or_insert(groups.len());
        match groups.get_mut(place) {
            Some(known) => known.count += 1,
            None => groups.push(Group { pod, count: 1 }),
        }
    }
    groups.sort_by(|a, b| a.pod.name.cmp(&b.pod.name));
    groups
}

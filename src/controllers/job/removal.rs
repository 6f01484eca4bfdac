//! Which active pods a Job deletes (`activePodsForRemoval`), with every way to break a tie.

use std::cmp::Reverse;

use rustc_hash::FxHashSet;

use super::spec::JobSpec;
use crate::cluster::{Cluster, Halt, Object};
use crate::controllers::scale_down;

/// Mirrors `ActivePods.Less`: the lowest goes first. Unlike a ReplicaSet's, any gap in age decides.
fn rank(pod: &Object) -> impl Ord + use<> {
    let status = pod.pod();
    let progress = (status.node.is_some(), status.phase, status.is_ready());
    (progress, Reverse((status.ready_since, status.restarts, pod.meta.created)))
}

/// Every set of pods that may go: at least `surplus`, and all without an index of their own.
pub fn choose<'a>(
    cluster: &Cluster,
    spec: &JobSpec,
    active: &[&'a Object],
    surplus: u32,
) -> Result<Vec<Vec<&'a Object>>, Halt> {
    if surplus == 0 && spec.indexes().is_none() {
        return Ok(Vec::new());
    }
    let (mut left, mut sure) = (active.to_vec(), Vec::new());
    left.sort_by_key(|pod| Reverse(rank(pod)));
    if spec.indexes().is_some() {
        let mut taken = FxHashSet::default();
        let lacks_index = |pod: &mut &Object| spec.index_of(pod).is_none_or(|at| !taken.insert(at));
        sure.extend(left.extract_if(.., lacks_index));
    }
    left.reverse();
    let more = (surplus as usize).saturating_sub(sure.len());
    let Some(boundary) = left[..more].last().map(|pod| rank(pod)) else { return Ok(vec![sure]) };
    let start = left.partition_point(|pod| rank(pod) < boundary);
    let end = left.partition_point(|pod| rank(pod) <= boundary);
    sure.extend(&left[..start]);
    let ways = scale_down::among_equals(cluster, &left[start..end], more - start)?;
    Ok(ways.into_iter().map(|tied| [sure.as_slice(), &tied].concat()).collect())
}

//! Whether a StatefulSet's end is already decided.

use super::mood::Mood;
use crate::api::Kind;
use crate::cluster::{Cluster, Object};
use crate::controllers::stateful_set;

/// Its controller ranks no pods and only ever waits for them, so their timing changes nothing.
/// But a parallel set replaces pods in the order in which they go, which decides their nodes.
pub fn mood(cluster: &Cluster, set: &Object) -> Mood {
    let is_race = stateful_set::is_parallel(set)
        && cluster.all(Kind::Node).nth(1).is_some()
        && cluster.controlled(set, Kind::Pod).filter(|pod| pod.meta.is_deleting()).nth(1).is_some();
    if is_race { Mood::Racing } else { Mood::Steady }
}

//! What the DaemonSet controller reports, and what it remembers between syncs.

use super::Object;
use super::status::counts;
use crate::value::{Map, Str};

/// The counts are of nodes, each judged by its oldest pod.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct DaemonSetStatus {
    /// `desiredNumberScheduled`: the nodes that should run a pod.
    pub desired: u32,
    /// `currentNumberScheduled`: those of them that have one.
    pub current: u32,
    /// `numberMisscheduled`: the nodes that have a pod and should not.
    pub misscheduled: u32,
    pub ready: u32,
    /// `updatedNumberScheduled`.
    pub updated: u32,
    pub available: u32,
    pub observed_generation: u32,
    pub collisions: u32,
    /// Why pods cannot be created. Kubernetes tells it in events alone.
    pub failure: Option<Str>,
}

pub(super) fn manifest(set: &Object) -> Map {
    let status = set.daemon_set_status();
    let mut fields = counts([
        ("collisionCount", status.collisions),
        ("numberAvailable", status.available),
        ("numberUnavailable", status.desired - status.available),
        ("observedGeneration", status.observed_generation),
        ("updatedNumberScheduled", status.updated),
    ]);
    fields.insert("currentNumberScheduled", status.current);
    fields.insert("desiredNumberScheduled", status.desired);
    fields.insert("numberMisscheduled", status.misscheduled);
    fields.insert("numberReady", status.ready);
    fields
}

//! What the DaemonSet controller reports, what it remembers between syncs, and its rules.

use super::status::counts;
use super::{Object, Stamp};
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
    /// Kept in the controller's memory, until the next generation.
    pub back_offs: Vec<BackOff>,
    pub resync: Option<Resync>,
}

/// The controller's timer for pods that are ready but not yet available.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Resync {
    pub due: i64,
    pub set_at: Stamp,
    /// The pauses before the sync that began its chain of timers.
    pub pauses: u32,
}

/// How long after deleting one failed pod on a node the next must wait.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct BackOff {
    pub node: Str,
    pub since: Stamp,
    pub seconds: i64,
    /// The clock reading at which a pod that had to wait is looked at again.
    pub retry_at: Option<i64>,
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

/// The reason for a write of the DaemonSet controller.
#[derive(Clone, Debug, PartialEq)]
pub enum DaemonRule {
    /// A pod was created for a node that had none.
    Missing {
        node: Str,
    },
    /// A new pod was created beside an outdated one.
    Surge {
        node: Str,
    },
    /// The pod's node no longer suits the template.
    Ineligible,
    /// Its node had an older pod.
    Duplicate,
    /// The subject is the DaemonSet, which goes on to delete this pod.
    FoundFailed {
        pod: Str,
        node: Str,
    },
    /// The pod had failed or succeeded.
    Ended,
    /// The pod was outdated, and `maxUnavailable` had room.
    Outdated,
    OutdatedAndUnavailable,
    /// The new pod beside it has taken over.
    Superseded,
}

impl DaemonRule {
    /// Whether its Event is a warning, and its reason and message.
    pub(super) fn event(&self, subject: &Object) -> (bool, &'static str, String) {
        let (name, namespace) = (subject.name(), &subject.meta.namespace);
        match self {
            DaemonRule::Missing { .. } | DaemonRule::Surge { .. } => {
                (false, "SuccessfulCreate", format!("Created pod: {name}"))
            }
            DaemonRule::FoundFailed { pod, node } => (
                true,
                "FailedDaemonPod",
                format!(
                    "Found failed daemon pod {namespace}/{pod} on node {node}, will try to kill it"
                ),
            ),
            _ => (false, "SuccessfulDelete", format!("Deleted pod: {name}")),
        }
    }
}

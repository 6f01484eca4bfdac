//! A StatefulSet's status, the reasons for its controller's writes, and their events.

use super::status::counts;
use super::{Cluster, Object};
use crate::api::{Kind, keys};
use crate::value::{Map, Str};

/// What the controller keeps between syncs. The counts follow from the pods.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct StatefulStatus {
    pub observed_generation: u32,
    /// The revision of the last finished rollout.
    pub current_revision: Str,
    /// The revision of the present template.
    pub update_revision: Str,
    /// What holds the controller up, so that it is told once.
    pub obstacle: Option<StatefulRule>,
    /// What the last sync did, while the set is going through its ordinals.
    pub stride: Option<Stride>,
    /// Under a wrong belief, its size when it last had all its pods; otherwise zero.
    pub filled: usize,
}

/// What was done to the pod of an ordinal, with nothing else left to do before the next one's turn.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Stride {
    Created(usize),
    Replaced(usize),
    Removed(usize),
}

/// Why a StatefulSet wrote something, or could not.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum StatefulRule {
    /// A pod was created for an ordinal that had none, from an earlier revision if `held_back`.
    Missing { held_back: bool },
    /// A pod was deleted, since its ordinal is out of range.
    OutOfRange,
    /// A pod that had failed or succeeded was deleted, to be made again.
    Ended,
    /// A pod of an earlier revision was deleted, to be made again.
    Outdated,
    /// A claim was created for this pod.
    ClaimMissing { pod: Str },
    /// A pod that the set does not own has the name. The subject is the set.
    NameTaken { pod: Str },
    /// The API server refused to `verb` a pod. The subject is the set.
    Refused { verb: &'static str, pod: Str, message: Str },
}

impl StatefulRule {
    /// The event's reason and message (`recordPodEvent`, `recordClaimEvent`).
    pub(super) fn event(&self, set: &str, subject: &str) -> Option<(&'static str, String)> {
        let done = |verb| format!("{verb} Pod {subject} in StatefulSet {set} successful");
        Some(match self {
            StatefulRule::Missing { .. } => ("SuccessfulCreate", done("create")),
            StatefulRule::OutOfRange | StatefulRule::Ended | StatefulRule::Outdated => {
                ("SuccessfulDelete", done("delete"))
            }
            StatefulRule::ClaimMissing { pod } => (
                "SuccessfulCreate",
                format!("create Claim {subject} Pod {pod} in StatefulSet {set} success"),
            ),
            StatefulRule::NameTaken { .. } => return None,
            StatefulRule::Refused { verb, pod, message } => (
                if *verb == "create" { "FailedCreate" } else { "FailedUpdate" },
                format!("{verb} Pod {pod} in StatefulSet {set} failed error: {message}"),
            ),
        })
    }
}

impl Cluster {
    /// Mirrors `computeReplicaStatus`.
    pub(super) fn stateful_set(&self, set: &Object) -> Map {
        let status = set.stateful_status();
        let pods = self.controlled(set, Kind::Pod);
        let count =
            |holds: &dyn Fn(&Object) -> bool| pods.clone().filter(|pod| holds(pod)).count() as u32;
        let at = |revision: &str| {
            count(&|pod| {
                !pod.meta.is_deleting() && pod.meta.labels[keys::REVISION_HASH].text() == revision
            })
        };
        let min_ready = set.workload().min_ready_seconds;
        let is_available = |pod: &Object| self.is_available(pod, min_ready);
        let mut fields = Map::new();
        if status.observed_generation > 0 {
            fields = counts([
                ("currentReplicas", at(&status.current_revision)),
                ("observedGeneration", status.observed_generation),
                ("readyReplicas", count(&|pod| pod.pod().is_ready())),
                ("updatedReplicas", at(&status.update_revision)),
            ]);
            fields.insert("collisionCount", 0);
            fields.insert("currentRevision", status.current_revision.clone());
            fields.insert("updateRevision", status.update_revision.clone());
        }
        fields.insert("availableReplicas", count(&is_available));
        fields.insert("replicas", count(&|_| true));
        fields
    }
}

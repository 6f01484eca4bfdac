//! What a student can observe after a step, and how a prediction is held against it.

pub mod difference;
pub mod expect;
pub mod group;
mod keyed_rows;
mod labels;
pub mod matching;
pub mod names;
mod observe;
pub mod pairing;
mod reason;
pub mod table;

use std::fmt;
use std::sync::Arc;

use serde::ser::SerializeStruct;
use serde::{Serialize, Serializer};

pub use observe::observe;
pub use reason::{Reason, reasons};

use crate::api::Kind;
use crate::value::{Map, Str};

/// One settled state that a cluster can reach after a step.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Serialize)]
pub struct Outcome {
    /// Whether the command exited with a status other than zero.
    pub rejected: bool,
    /// What kubectl printed on standard output.
    pub output: String,
    /// What kubectl printed on standard error.
    pub message: String,
    pub pods: Vec<PodRow>,
    pub workloads: Vec<WorkloadRow>,
    /// One row per Service.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub endpoints: Vec<ServiceRow>,
    /// Only for a step that expects or asks it. It covers all the step's outcomes.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub path: Vec<PathRow>,
}

/// A Service, and the pods that it sends traffic to.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize)]
pub struct ServiceRow {
    pub service: Str,
    pub namespace: Str,
    /// In the order of [`Outcome::pods`].
    pub pods: Vec<Str>,
}

/// The extremes of one workload at any moment of a step, over every order of the controllers.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct PathRow {
    pub kind: Kind,
    pub name: Str,
    pub namespace: Str,
    pub most_pods: u32,
    pub fewest_available: u32,
}

/// A controller reference, shown as `ReplicaSet/web`.
#[derive(Clone, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Owner {
    pub kind: Str,
    pub name: Str,
}

/// A pod as `kubectl get pods` and `kubectl describe` show it.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Serialize)]
pub struct PodRow {
    pub name: Str,
    pub namespace: Str,
    pub owner: Option<Owner>,
    pub labels: Map,
    pub images: Arc<[Str]>,
    /// kubectl's STATUS column, with `Terminating` for every pod that is being deleted.
    pub status: Str,
    pub ready: bool,
    /// Whether kubectl's READY column counts all its containers.
    #[serde(skip)]
    pub ready_column: bool,
    pub node: Option<Str>,
    /// The number of the step that created the pod; 0 for the initial objects.
    pub born: u32,
}

/// A controller: a ReplicaSet, a Deployment and so on.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct WorkloadRow {
    pub kind: Kind,
    pub name: Str,
    pub namespace: Str,
    pub owner: Option<Owner>,
    /// `spec.replicas`, for the kinds that have it.
    pub desired: Option<i64>,
}

impl fmt::Display for Owner {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "{}/{}", self.kind, self.name)
    }
}

impl Serialize for Owner {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

impl Serialize for WorkloadRow {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut row = serializer.serialize_struct("WorkloadRow", 4)?;
        row.serialize_field("name", &format_args!("{}/{}", self.kind.name(), self.name))?;
        row.serialize_field("namespace", &self.namespace)?;
        row.serialize_field("owner", &self.owner)?;
        row.serialize_field("desired", &self.desired)?;
        row.end()
    }
}

impl Serialize for PathRow {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut row = serializer.serialize_struct("PathRow", 4)?;
        row.serialize_field("name", &format_args!("{}/{}", self.kind.name(), self.name))?;
        row.serialize_field("namespace", &self.namespace)?;
        row.serialize_field("most-pods", &self.most_pods)?;
        row.serialize_field("fewest-available", &self.fewest_available)?;
        row.end()
    }
}

/// An owner as predictions write it: `ReplicaSet/web`, or `none`.
pub fn shown_owner(owner: Option<&Owner>) -> Str {
    owner.map_or(Str::new_static("none"), |owner| {
        [&owner.kind, "/", &owner.name].into_iter().collect()
    })
}

/// Labels as `--show-labels` prints them.
pub fn shown_labels<'a>(labels: impl Iterator<Item = (&'a str, &'a str)>) -> String {
    let mut shown = String::new();
    for (key, value) in labels {
        shown.extend([if shown.is_empty() { "" } else { "," }, key, "=", value]);
    }
    shown
}

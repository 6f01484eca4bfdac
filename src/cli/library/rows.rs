//! An outcome for a caller in Rust, in the standard library's types and the JSON report's shape.

use std::collections::BTreeMap;

use serde::Serialize;

use crate::outcome;

/// One settled state that a cluster can reach after a step. It serializes as in the JSON report.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Outcome {
    /// Whether the command exited with a status other than zero.
    pub rejected: bool,
    /// What kubectl printed on standard output.
    pub output: String,
    /// What kubectl printed on standard error.
    pub message: String,
    /// Every pod, finished and terminating ones too.
    pub pods: Vec<PodRow>,
    /// Every ReplicaSet, Deployment and other controller.
    pub workloads: Vec<WorkloadRow>,
    /// One row for each Service.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub endpoints: Vec<ServiceRow>,
    /// Empty unless the step expects or asks its `path`.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub path: Vec<PathRow>,
}

/// A pod.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct PodRow {
    /// Its name, with `#N` for a generated part, such as `web-#1`.
    pub name: String,
    /// Its namespace.
    pub namespace: String,
    /// Its controller, such as `ReplicaSet/web`.
    pub owner: Option<String>,
    /// Its labels, with those that controllers add.
    pub labels: BTreeMap<String, String>,
    /// The image of each container.
    pub images: Vec<String>,
    /// kubectl's STATUS column, with `Terminating` for every pod that is being deleted.
    pub status: String,
    /// Whether it is ready.
    pub ready: bool,
    /// Its node, once it has one.
    pub node: Option<String>,
    /// The number of the step that created it; 0 for the initial objects.
    pub born: u32,
}

/// A controller.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct WorkloadRow {
    /// Its kind and name, such as `ReplicaSet/web`.
    pub name: String,
    /// Its namespace.
    pub namespace: String,
    /// Its own controller, such as `Deployment/web`.
    pub owner: Option<String>,
    /// `spec.replicas`, for the kinds that have it.
    pub desired: Option<i64>,
}

/// A Service's endpoints.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct ServiceRow {
    /// The Service's name.
    pub service: String,
    /// Its namespace.
    pub namespace: String,
    /// The names of the pods that it sends traffic to.
    pub pods: Vec<String>,
}

/// The extremes of one workload at any moment of a step, over every order of the controllers.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub struct PathRow {
    /// Its kind and name, such as `Deployment/web`.
    pub name: String,
    /// Its namespace.
    pub namespace: String,
    /// The most pods that it has at once.
    pub most_pods: u32,
    /// The fewest that are available.
    pub fewest_available: u32,
}

impl Outcome {
    pub(super) fn of(own: outcome::Outcome) -> Outcome {
        let pods = own.pods.into_iter().map(|pod| PodRow {
            name: pod.name.into(),
            namespace: pod.namespace.into(),
            owner: pod.owner.map(|owner| owner.to_string()),
            labels: pod.labels.texts().map(|(key, value)| (key.into(), value.into())).collect(),
            images: pod.images.iter().map(ToString::to_string).collect(),
            status: pod.status.into(),
            ready: pod.ready,
            node: pod.node.map(String::from),
            born: pod.born,
        });
        let workloads = own.workloads.into_iter().map(|row| WorkloadRow {
            name: format!("{}/{}", row.kind, row.name),
            namespace: row.namespace.into(),
            owner: row.owner.map(|owner| owner.to_string()),
            desired: row.desired,
        });
        let endpoints = own.endpoints.into_iter().map(|row| ServiceRow {
            service: row.service.into(),
            namespace: row.namespace.into(),
            pods: row.pods.into_iter().map(String::from).collect(),
        });
        let path = own.path.into_iter().map(|row| PathRow {
            name: format!("{}/{}", row.kind, row.name),
            namespace: row.namespace.into(),
            most_pods: row.most_pods,
            fewest_available: row.fewest_available,
        });
        Outcome {
            rejected: own.rejected,
            output: own.output,
            message: own.message,
            pods: pods.collect(),
            workloads: workloads.collect(),
            endpoints: endpoints.collect(),
            path: path.collect(),
        }
    }
}

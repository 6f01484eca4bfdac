//! An object as the API server returns it: with its typed status written out as JSON.
//!
//! No container runs, so what only a container runtime or a real machine could report
//! (container IDs, node addresses, versions) is left empty.

use super::{Cluster, Object, Progress, Stamp, Status, pod_status};
use crate::api::{Kind, quantity};
use crate::map;
use crate::value::{Map, Value};

/// What a node with unlimited room reports, in thousandths.
const AMPLE_CPU: i128 = 1_000_000;
const AMPLE_MEMORY: i128 = 1000 << 42;
const AMPLE_PODS: i128 = 5_000_000;

impl Cluster {
    /// The whole object, as `kubectl get -o yaml` shows it.
    pub fn manifest(&self, object: &Object) -> Value {
        let mut manifest = object.to_value();
        let metadata = manifest.at_mut(&["metadata"]).map_mut();
        metadata.insert("creationTimestamp", object.meta.created.to_rfc3339());
        metadata.insert(
            "resourceVersion",
            object.id.serial.saturating_add(object.meta.generation).to_string(),
        );
        metadata.insert("uid", object.meta.uid.to_string());
        if has_generation(object.kind()) {
            metadata.insert("generation", object.meta.generation);
        }
        let status = match object.status {
            Status::Pod(_) => Some(pod_status::pod(object)),
            Status::Stateful(_) => Some(self.stateful_set(object)),
            Status::Replicas(_) => Some(self.replicas(object)),
            Status::Deployment(_) => Some(self.deployment(object)),
            Status::DaemonSet(_) => Some(super::daemon_set::manifest(object)),
            Status::Job(_) => Some(super::batch::job_status(object)),
            Status::CronJob(_) => Some(super::batch::cron_job_status(object)),
            Status::Autoscaler(_) => Some(super::autoscaler::manifest(object)),
            Status::Node(_) => Some(self.node(object)),
            _ if object.kind() == Kind::PodDisruptionBudget => Some(self.budget_status(object)),
            _ if object.kind() == Kind::ResourceQuota => Some(self.quota_status(object)),
            _ if matches!(object.kind(), Kind::PersistentVolumeClaim | Kind::PersistentVolume) => {
                Some(self.storage_status(object))
            }
            Status::None => stored(object),
        };
        if let Some(status) = status {
            manifest.map_mut().insert("status", status);
        }
        manifest
    }

    /// Mirrors the ReplicaSet controller's `calculateStatus`.
    fn replicas(&self, owner: &Object) -> Map {
        let status = owner.replica_status();
        let wanted = owner.workload().template.labels();
        let fully_labelled = self.controlled(owner, Kind::Pod).filter(|pod| {
            pod.is_active_pod() && wanted.iter().all(|(key, value)| pod.meta.labels[key] == *value)
        });
        let mut fields = counts([
            ("availableReplicas", status.available),
            ("fullyLabeledReplicas", fully_labelled.count() as u32),
            ("observedGeneration", owner.meta.generation),
            ("readyReplicas", status.ready),
        ]);
        fields.insert("replicas", status.replicas);
        if let Some(failure) = replica_failure(owner) {
            fields.insert("conditions", vec![failure.into()]);
        }
        fields
    }

    fn deployment(&self, deployment: &Object) -> Map {
        let status = deployment.deployment_status();
        let mut fields = counts([
            ("availableReplicas", status.available),
            ("collisionCount", status.collisions),
            ("observedGeneration", status.observed_generation),
            ("readyReplicas", status.ready),
            ("replicas", status.replicas),
            ("unavailableReplicas", status.unavailable),
            ("updatedReplicas", status.updated),
        ]);
        let sets = self.controlled(deployment, Kind::ReplicaSet);
        let template = deployment.workload().template.digest();
        let new = sets.clone().find(|set| set.workload().template.digest() == template);
        let pauses = new.map_or(deployment.meta.created, |set| set.meta.created).pauses;
        let at = Stamp { clock: status.progressed_at, pauses }.max(deployment.meta.created);

        let (truth, reason, message) = match status.minimum_available {
            true => ("True", "MinimumReplicasAvailable", "Deployment has minimum availability."),
            false => (
                "False",
                "MinimumReplicasUnavailable",
                "Deployment does not have minimum availability.",
            ),
        };
        let available = (status.observed_generation > 0)
            .then(|| explained(condition("Available", truth, at), reason, message));
        let progressing = status.progress.map(|progress| {
            let (truth, message) = progress_report(progress, deployment, new.map(|set| set.name()));
            explained(condition("Progressing", truth, at), &format!("{progress:?}"), &message)
        });
        let failure = sets.filter_map(|set| replica_failure(set)).next();
        let conditions =
            [available, progressing, failure].into_iter().flatten().map(|mut condition| {
                condition.insert("lastUpdateTime", at.to_rfc3339());
                condition
            });
        let conditions: Value = conditions.collect();
        if !conditions.items().is_empty() {
            fields.insert("conditions", conditions);
        }
        fields
    }

    fn node(&self, node: &Object) -> Map {
        let status = node.node_status();
        let at = |clock| Stamp { clock, ..self.now };
        let mut conditions = Vec::new();
        if let Some(lost) = status.lost_since.map(at) {
            let unknown = |kind, reason, message| {
                explained(condition(kind, "Unknown", lost), reason, message)
            };
            conditions.push(unknown(
                "Ready",
                "NodeStatusUnknown",
                "Kubelet stopped posting node status.",
            ));
            for kind in ["MemoryPressure", "DiskPressure", "PIDPressure"] {
                conditions.push(unknown(
                    kind,
                    "NodeStatusNeverUpdated",
                    "Kubelet never posted node status.",
                ));
            }
        } else {
            conditions.push(condition("Ready", "True", node.meta.created));
            conditions[0].insert("reason", "KubeletReady");
        }
        for condition in &mut conditions {
            condition
                .insert("lastHeartbeatTime", status.silent_since.map_or(self.now, at).to_rfc3339());
        }
        let room = map! {
            "cpu" => quantity::from_milli(status.room.cpu.unwrap_or(AMPLE_CPU), false),
            "memory" => quantity::from_milli(status.room.memory.unwrap_or(AMPLE_MEMORY), true),
            "pods" => quantity::from_milli(status.room.pods.unwrap_or(AMPLE_PODS), false),
        };
        let info = [
            "architecture",
            "bootID",
            "containerRuntimeVersion",
            "kernelVersion",
            "kubeProxyVersion",
            "kubeletVersion",
            "machineID",
            "operatingSystem",
            "osImage",
            "systemUUID",
        ];
        map! {
            "allocatable" => room.clone(),
            "capacity" => room,
            "conditions" => conditions.into_iter().collect::<Value>(),
            "daemonEndpoints" => map! { "kubeletEndpoint" => map! { "Port" => 0 } },
            "nodeInfo" => info.into_iter().map(|field| (field, "")).collect::<Map>(),
        }
    }
}

fn has_generation(kind: Kind) -> bool {
    use Kind::*;
    kind.template_path().is_some()
        || matches!(
            kind,
            Pod | PodTemplate
                | Ingress
                | IngressClass
                | NetworkPolicy
                | PodDisruptionBudget
                | PriorityClass
        )
}

/// Go leaves out a count that is zero.
pub(super) fn counts<const N: usize>(counts: [(&str, u32); N]) -> Map {
    counts.into_iter().filter(|(_, count)| *count > 0).collect()
}

pub(super) fn condition(kind: &str, truth: &str, since: Stamp) -> Map {
    map! { "lastTransitionTime" => since.to_rfc3339(), "status" => truth, "type" => kind }
}

pub(super) fn explained(mut condition: Map, reason: &str, message: &str) -> Map {
    condition.insert("reason", reason);
    condition.insert("message", message);
    condition
}

fn replica_failure(owner: &Object) -> Option<Map> {
    let message = owner.replica_status().failure.as_ref()?;
    Some(explained(
        condition("ReplicaFailure", "True", owner.meta.created),
        "FailedCreate",
        message,
    ))
}

/// The status and message of the Progressing condition.
fn progress_report(
    progress: Progress,
    deployment: &Object,
    new_set: Option<&str>,
) -> (&'static str, String) {
    let name = new_set.unwrap_or(deployment.name());
    let subject =
        format!("{} {name:?}", if new_set.is_some() { "ReplicaSet" } else { "Deployment" });
    match progress {
        Progress::NewReplicaSetCreated => ("True", format!("Created new replica set {name:?}")),
        Progress::ReplicaSetCreateError => {
            ("False", deployment.deployment_status().failure.clone().unwrap_or_default().into())
        }
        Progress::FoundNewReplicaSet => ("True", format!("Found new replica set {name:?}")),
        Progress::ReplicaSetUpdated => ("True", subject + " is progressing."),
        Progress::NewReplicaSetAvailable => ("True", subject + " has successfully progressed."),
        Progress::ProgressDeadlineExceeded => ("False", subject + " has timed out progressing."),
        Progress::DeploymentPaused => ("Unknown", "Deployment is paused".into()),
        Progress::DeploymentResumed => ("Unknown", "Deployment is resumed".into()),
    }
}

/// The status of a kind that no controller here looks after.
fn stored(object: &Object) -> Option<Map> {
    let phase = match object.kind() {
        Kind::Service | Kind::Ingress => return Some(map! { "loadBalancer" => Map::new() }),
        Kind::Namespace if object.meta.is_deleting() => "Terminating",
        Kind::Namespace => "Active",
        _ => return None,
    };
    Some(map! { "phase" => phase })
}

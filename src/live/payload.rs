//! What a manifest or a patch would reach outside its namespace.

use super::needs::{Need, Needs};
use crate::api::Kind;
use crate::value::Value;

/// The kinds whose objects have no effect outside their namespace.
pub const CONFINED: [Kind; 19] = [
    Kind::Pod,
    Kind::ReplicationController,
    Kind::ReplicaSet,
    Kind::Deployment,
    Kind::StatefulSet,
    Kind::DaemonSet,
    Kind::Job,
    Kind::CronJob,
    Kind::ControllerRevision,
    Kind::ConfigMap,
    Kind::Secret,
    Kind::ServiceAccount,
    Kind::Service,
    Kind::PersistentVolumeClaim,
    Kind::HorizontalPodAutoscaler,
    Kind::PodDisruptionBudget,
    Kind::ResourceQuota,
    Kind::LimitRange,
    Kind::NetworkPolicy,
];

/// Fields that reach another namespace, a node, or the network around the cluster.
#[rustfmt::skip]
const REACHING: [&str; 19] = [
    "namespace", "namespaces", "namespaceSelector",
    "privileged", "hostPath", "hostNetwork", "hostPID", "hostIPC", "hostPort", "hostProcess",
    "procMount", "nfs", "iscsi",
    "nodeName", "priorityClassName", "runtimeClassName", "volumeName", "externalIPs", "nodePort",
];

/// Fields whose effect depends on which nodes there are.
const PLACING: [&str; 4] = ["nodeSelector", "affinity", "topologySpreadConstraints", "tolerations"];

/// Maps whose keys are the author's own.
const FREE_TEXT: [&str; 5] = ["labels", "matchLabels", "annotations", "data", "stringData"];

impl Needs {
    pub(super) fn of_kind(&mut self, kind: Option<Kind>, word: &str) {
        match kind {
            Some(Kind::DaemonSet) => self.add(Need::OneNode, "has a DaemonSet"),
            Some(Kind::CronJob) => self.has_cron_job = true,
            Some(kind) if CONFINED.contains(&kind) => {}
            Some(kind) if !kind.namespaced() => {
                self.add(Need::WholeCluster, format!("uses the cluster-scoped kind {kind}"));
            }
            _ => self.add(Need::WholeCluster, format!("uses `{word}`, which may reach further")),
        }
    }

    pub(super) fn of_manifest(&mut self, manifest: &Value) {
        let kind = manifest["kind"].text();
        if !(kind.ends_with("List") && matches!(manifest["items"], Value::List(_))) {
            self.of_kind(Kind::find(manifest["apiVersion"].text(), kind), kind);
        }
        manifest["items"].items().iter().for_each(|item| self.of_manifest(item));
        self.of_fields(manifest);
    }

    /// A merge patch, or the operations of a JSON patch.
    pub(super) fn of_patch(&mut self, patch: &Value) {
        if let Some(kind) = patch["kind"].as_str() {
            self.of_kind(Kind::from_word(kind), kind);
        }
        for operation in patch.items() {
            if ["copy", "move"].contains(&operation["op"].text()) {
                self.add(Need::WholeCluster, "has a patch whose value cannot be told beforehand");
            }
            let path = operation["path"].text().rsplit('/').filter(|key| !key.is_empty());
            let nest = |value, key| Value::from(crate::map! { key => value });
            let merge_patch = path.fold(operation["value"].clone(), nest);
            if merge_patch.as_map().is_some() {
                self.of_patch(&merge_patch);
            }
        }
        self.of_fields(patch);
    }

    fn of_fields(&mut self, value: &Value) {
        value.items().iter().for_each(|item| self.of_fields(item));
        let is_set = |value: &Value| !matches!(value, Value::Null | Value::Bool(false));
        for (key, value) in value.map().iter().filter(|(_, value)| is_set(value)) {
            match key.as_str() {
                "type" => self.of_service_type(value.text()),
                "finalizers" => self.note_finalizers(value),
                "add" => self.add(Need::WholeCluster, "adds capabilities to a container"),
                key if REACHING.contains(&key) => {
                    self.add(Need::WholeCluster, format!("sets `{key}`"));
                }
                key if PLACING.contains(&key) => self.add(Need::OneNode, format!("sets `{key}`")),
                _ => {}
            }
            if !FREE_TEXT.contains(&key.as_str()) {
                self.of_fields(value);
            }
        }
    }

    fn note_finalizers(&mut self, value: &Value) {
        let names = value.items().iter().chain(value.map().iter().map(|(_, name)| name));
        self.finalizers.extend(names.map(Value::to_str));
    }

    pub(super) fn of_service_type(&mut self, name: &str) {
        if ["NodePort", "LoadBalancer"].contains(&name) {
            self.add(Need::WholeCluster, format!("opens a {name} Service to the outside"));
        }
    }
}

//! A stored object of any kind.

use std::sync::{Arc, OnceLock};

use super::{
    Containers, DeploymentStatus, Id, Meta, NodeStatus, OwnerRef, PodSpec, PodStatus,
    ReplicaStatus, Spec, Stamp, Status, Template, WorkloadSpec,
};
use crate::api::Kind;
use crate::value::{Map, Str, Value};

/// An object. Asking one for another kind's spec or status is a bug, and panics.
#[derive(Debug)]
pub struct Object {
    pub id: Id,
    pub meta: Meta,
    /// The top-level fields other than `apiVersion`, `kind`, `metadata` and `status`.
    /// Write it through [`Object::set_content`], which keeps `spec` in step.
    pub content: Map,
    pub spec: Spec,
    pub status: Status,
    pub(super) likeness: OnceLock<u64>,
}

impl Clone for Object {
    // A clone is made to be changed, so it must not keep the digest.
    fn clone(&self) -> Self {
        Object {
            id: self.id,
            meta: self.meta.clone(),
            content: self.content.clone(),
            spec: self.spec.clone(),
            status: self.status.clone(),
            likeness: OnceLock::new(),
        }
    }
}

macro_rules! status_accessors {
    ($($variant:ident: $status:ty, $get:ident, $get_mut:ident;)*) => {$(
        pub fn $get(&self) -> &$status {
            match &self.status {
                Status::$variant(status) => status,
                _ => panic!("a {:?} has no {}", self.kind(), stringify!($status)),
            }
        }

        pub fn $get_mut(&mut self) -> &mut $status {
            match &mut self.status {
                Status::$variant(status) => status,
                _ => panic!("a {:?} has no {}", self.id.kind, stringify!($status)),
            }
        }
    )*};
}

impl Object {
    /// An object that is not stored yet.
    pub fn draft(kind: Kind, meta: Meta, content: Map) -> Object {
        let spec = Spec::read(kind, &content["spec"], None);
        Object::assemble(kind, meta, content, spec)
    }

    /// A pod as `owner` makes it from a template (`GetPodFromTemplate`).
    pub fn pod_from(template: &Template, owner: &Object) -> Object {
        let mut meta = Meta { namespace: owner.meta.namespace.clone(), ..Meta::default() };
        meta.inherit(&template.value["metadata"]);
        meta.generate_name = [owner.name(), "-"].into_iter().collect();
        meta.owners = Arc::new([owner.controller_ref()]);
        let spec = template.pod_spec();
        let content = crate::map! { "spec" => spec.value.clone() };
        Object::assemble(Kind::Pod, meta, content, Spec::Pod(spec.clone()))
    }

    fn assemble(kind: Kind, meta: Meta, content: Map, spec: Spec) -> Object {
        let status = match kind {
            Kind::Pod => {
                let node = content["spec"]["nodeName"].as_str().map(Str::from);
                Status::Pod(PodStatus { node, ..PodStatus::default() })
            }
            Kind::ReplicaSet | Kind::ReplicationController => Status::Replicas(Default::default()),
            Kind::StatefulSet => Status::Stateful(Default::default()),
            Kind::Deployment => Status::Deployment(Default::default()),
            Kind::DaemonSet => Status::DaemonSet(Default::default()),
            Kind::Job => Status::Job(Default::default()),
            Kind::CronJob => Status::CronJob(Default::default()),
            Kind::HorizontalPodAutoscaler => Status::Autoscaler(Default::default()),
            Kind::Node => Status::Node(Default::default()),
            _ => Status::None,
        };
        let id = Id { kind, serial: u32::MAX };
        Object { id, meta, content, spec, status, likeness: OnceLock::new() }
    }

    pub fn kind(&self) -> Kind {
        self.id.kind
    }

    pub fn name(&self) -> &str {
        &self.meta.name
    }

    /// Replaces the content; a changed spec is a new generation.
    pub fn set_content(&mut self, content: Map) {
        if content["spec"] != self.content["spec"] {
            let earlier = Some((&self.spec, &self.content["spec"]));
            self.spec = Spec::read(self.kind(), &content["spec"], earlier);
            self.meta.generation += 1;
            if let Status::Replicas(status) = &mut self.status {
                status.observed = false;
            }
        }
        self.content = content;
    }

    /// Sets one field of `spec`, or removes it with null.
    pub fn set_spec_field(&mut self, field: &str, value: impl Into<Value>) {
        let mut content = self.content.clone();
        let spec = content.entry("spec").map_mut();
        match value.into() {
            Value::Null => drop(spec.remove(field)),
            value => spec.insert(field, value),
        }
        self.set_content(content);
    }

    /// The manifest that a client edits: without `status`, UID, creation time and generation.
    pub fn to_value(&self) -> Value {
        let mut fields = Vec::with_capacity(self.content.len() + 3);
        let mut add = |key: &'static str, value| fields.push((Str::new_static(key), value));
        add("apiVersion", self.kind().api_version().into());
        add("kind", self.kind().name().into());
        add("metadata", self.meta.to_value());
        fields.extend_from_slice(self.content.entries());
        let mut manifest = Value::from(Map::from(fields));
        if let Status::Pod(PodStatus { node: Some(node), .. }) = &self.status {
            *manifest.at_mut(&["spec", "nodeName"]) = node.clone().into();
        }
        manifest
    }

    /// The reference by which this object controls another.
    pub fn controller_ref(&self) -> OwnerRef {
        OwnerRef {
            api_version: self.kind().api_version().into(),
            kind: self.kind().name().into(),
            known_kind: Some(self.kind()),
            name: self.meta.name.clone(),
            uid: self.meta.uid,
            controller: true,
            block_owner_deletion: true,
        }
    }

    pub fn pod_spec(&self) -> &Arc<PodSpec> {
        match &self.spec {
            Spec::Pod(spec) => spec,
            _ => panic!("a {:?} is no pod", self.kind()),
        }
    }

    pub fn as_workload(&self) -> Option<&WorkloadSpec> {
        if let Spec::Workload(spec) = &self.spec { Some(spec) } else { None }
    }

    pub fn workload(&self) -> &WorkloadSpec {
        self.as_workload().unwrap_or_else(|| panic!("a {:?} is no workload", self.kind()))
    }

    status_accessors! {
        Pod: PodStatus, pod, pod_mut;
        Stateful: super::StatefulStatus, stateful_status, stateful_status_mut;
        Replicas: ReplicaStatus, replica_status, replica_status_mut;
        Deployment: DeploymentStatus, deployment_status, deployment_status_mut;
        DaemonSet: super::DaemonSetStatus, daemon_set_status, daemon_set_status_mut;
        Job: super::JobStatus, job_status, job_status_mut;
        CronJob: super::CronJobStatus, cron_job_status, cron_job_status_mut;
        Autoscaler: super::AutoscalerStatus, autoscaler_status, autoscaler_status_mut;
        Node: NodeStatus, node_status, node_status_mut;
    }

    /// Whether a pod counts towards its controller's replicas (`IsPodActive`).
    pub fn is_active_pod(&self) -> bool {
        !self.pod().phase.has_ended() && !self.meta.is_deleting()
    }

    /// When a bound pod came to its node.
    pub fn bound_at(&self) -> Stamp {
        self.pod().scheduled.unwrap_or(self.meta.created)
    }

    /// A pod's STATUS column.
    pub fn status_column(&self) -> &'static str {
        if self.meta.is_deleting() { "Terminating" } else { self.state_name() }
    }

    /// As [`Object::status_column`], whether or not the pod is being deleted.
    pub fn state_name(&self) -> &'static str {
        let status = self.pod();
        match (status.reason, status.containers) {
            (Some(reason), _) | (_, Containers::Waiting(reason)) => reason,
            (_, Containers::Terminated { code: 0 }) => "Completed",
            (_, Containers::Terminated { .. }) => "Error",
            _ if self.is_gated() => "SchedulingGated",
            _ => status.phase.name(),
        }
    }

    /// Whether scheduling gates keep a pod from the scheduler.
    pub fn is_gated(&self) -> bool {
        self.pod().node.is_none() && !self.content["spec"]["schedulingGates"].items().is_empty()
    }

    /// A node's taints.
    pub fn taints(&self) -> &[Value] {
        self.content["spec"]["taints"].items()
    }
}

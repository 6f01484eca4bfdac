//! The API server's validation, with its field paths and messages.

mod annotations;
mod at;
mod autoscaler;
mod batch;
mod config;
mod container;
mod meta;
mod network;
mod placement;
mod pod;
mod policy;
mod rbac;
mod resources;
mod security;
mod service;
mod storage;
mod volume;
mod workload;

use std::cell::RefCell;

use self::at::At;
use super::{Error, Kind, Refusal};
use crate::value::Value;

/// Checks a decoded, defaulted and prepared object. `old` is the stored one, on an update;
/// what is equal in both is not checked again.
pub fn validate(kind: Kind, new: &Value, old: Option<&Value>) -> Result<(), Error> {
    if !kind.is_modelled() {
        return Err(Error::Unmodelled(format!("the kind {}", kind.group_kind())));
    }
    if kind == Kind::LimitRange && new["metadata"]["name"].is_null() {
        return Err(Error::Unmodelled(
            "a LimitRange without a name, which gets a random one".into(),
        ));
    }
    let errors = RefCell::default();
    let object = At::root(new, &errors);
    if kind == Kind::Service {
        service::allocation(object.field("spec"), old.map(|old| &old["spec"]));
    }
    if object.error_count() == 0 {
        meta::object_meta(kind, object.field("metadata"), old.map(|old| &old["metadata"]));
        content(kind, object, old);
    }
    let causes = errors.into_inner();
    if causes.is_empty() {
        return Ok(());
    }
    Err(Refusal::invalid(kind, new["metadata"]["name"].text(), causes).into())
}

fn content(kind: Kind, object: At<'_>, old: Option<&Value>) {
    let (spec, old_spec) = (object.field("spec"), old.map(|old| &old["spec"]));
    if kind == Kind::Pod {
        annotations::of_pod(object.field("metadata").field("annotations"), &spec);
    }
    if spec.is_set() && old_spec == Some(spec.value) {
        return;
    }
    match kind {
        Kind::Pod => pod::pod(spec, old_spec),
        Kind::PodTemplate => {
            pod::template(object.field("template"), old.map(|old| &old["template"]))
        }
        Kind::ReplicationController => workload::replication_controller(spec, old_spec),
        Kind::ReplicaSet => workload::replica_set(spec, old_spec),
        Kind::Deployment => workload::deployment(spec, old_spec),
        Kind::StatefulSet => workload::stateful_set(spec, old_spec),
        Kind::DaemonSet => workload::daemon_set(spec, old_spec),
        Kind::Job => batch::job(object, old_spec),
        Kind::CronJob => batch::cron_job(object, old_spec),
        Kind::HorizontalPodAutoscaler => autoscaler::spec(spec),
        Kind::PodDisruptionBudget => policy::disruption_budget(spec),
        Kind::ResourceQuota => policy::quota(spec, old_spec),
        Kind::LimitRange => policy::limit_range(spec),
        Kind::Namespace => meta::finalizers(kind, spec.field("finalizers")),
        Kind::PriorityClass => policy::priority_class(object, old),
        Kind::RuntimeClass => policy::runtime_class(object, old),
        Kind::Node => placement::taints(object),
        Kind::Service => service::spec(spec, old_spec),
        Kind::Endpoints => object.each("subsets", service::endpoint_subset),
        Kind::EndpointSlice => service::endpoint_slice(object, old),
        Kind::ConfigMap => config::config_map(object, old),
        Kind::Secret => config::secret(object, old),
        Kind::PersistentVolumeClaim => storage::claim(spec, old),
        Kind::PersistentVolume => storage::persistent_volume(spec, old_spec),
        Kind::StorageClass => storage::class(object, old),
        Kind::Ingress => network::ingress(object, old.is_none()),
        Kind::IngressClass => spec.field("controller").require_is(network::domain_prefixed_path),
        Kind::NetworkPolicy => network::policy(spec),
        Kind::Role | Kind::ClusterRole => rbac::role(object, kind.namespaced()),
        Kind::RoleBinding | Kind::ClusterRoleBinding => {
            rbac::binding(object, old, kind.namespaced())
        }
        _ => {}
    }
}

//! `kubectl describe`, and the text that it prints for each kind.
//!
//! To add a kind, write its [`Describer`] and name it in [`describer`].

mod autoscaler;
mod batch;
mod cluster;
mod command;
mod container;
mod daemon_set;
mod endpoints;
mod ingress;
mod page;
mod pod;
mod policy;
mod stateful_set;
mod storage;
mod stored;
mod volume;
mod workloads;

use std::cell::OnceCell;
use std::collections::HashMap;
use std::sync::Arc;

use itertools::Itertools;
use rustc_hash::FxHashSet;

use super::PrintError;
use super::time::Now;
use crate::api::Kind;
use crate::cluster::{Cluster, Object};
use crate::value::{Str, Value};
pub use command::describe;
use page::Page;

/// Writes the description of a manifest.
type Describer = fn(&mut Page, &Value, &Surroundings);

/// The describer for an object, if all that it would show is modelled.
fn describer(object: &Object) -> Result<Describer, PrintError> {
    let spec = &object.content["spec"];
    volume::check(match object.kind() {
        Kind::Pod => spec,
        Kind::CronJob => &spec["jobTemplate"]["spec"]["template"]["spec"],
        _ => &spec["template"]["spec"],
    })?;
    Ok(match object.kind() {
        Kind::Pod => pod::pod,
        Kind::ReplicationController => workloads::replication_controller,
        Kind::ReplicaSet => workloads::replica_set,
        Kind::Deployment => workloads::deployment,
        Kind::DaemonSet => daemon_set::daemon_set,
        Kind::Job => batch::job,
        Kind::CronJob => batch::cron_job,
        Kind::HorizontalPodAutoscaler => autoscaler::autoscaler,
        Kind::Node => cluster::node,
        Kind::ResourceQuota => policy::quota,
        Kind::LimitRange => policy::limit_range,
        Kind::PodDisruptionBudget => policy::disruption_budget,
        Kind::PriorityClass => policy::priority_class,
        Kind::Namespace => cluster::namespace,
        Kind::StatefulSet => stateful_set::stateful_set,
        Kind::Service => stored::service,
        Kind::Endpoints => endpoints::endpoints,
        Kind::EndpointSlice => endpoints::slice,
        Kind::PersistentVolumeClaim => storage::claim,
        Kind::PersistentVolume => {
            volume::check_persistent(spec)?;
            storage::persistent_volume
        }
        Kind::StorageClass => storage::class,
        Kind::Ingress => ingress::ingress,
        Kind::RoleBinding => stored::role_binding,
        Kind::ConfigMap => stored::config_map,
        Kind::Secret => stored::secret,
        Kind::ServiceAccount => stored::service_account,
        other => {
            return Err(PrintError::Unmodelled(format!("`kubectl describe {}`", other.plural())));
        }
    })
}

/// A pod template as `kubectl rollout history` and `undo` show it.
pub fn pod_template(template: &Value) -> Result<String, PrintError> {
    volume::check(&template["spec"])?;
    let mut page = Page::default();
    pod::template(&mut page, template);
    Ok(page.unaligned())
}

/// What a description shows besides its own object.
pub struct Surroundings<'c> {
    cluster: &'c Cluster,
    now: Now,
    /// By the UID of their object; none with `--show-events=false`.
    events: Option<HashMap<Str, Vec<Value>>>,
    /// The pods that have not ended, by node.
    placed: OnceCell<HashMap<&'c str, Vec<&'c Arc<Object>>>>,
}

impl<'c> Surroundings<'c> {
    fn new(cluster: &'c Cluster, described: &[&Arc<Object>], show_events: bool) -> Self {
        let by_object = || {
            let uids: FxHashSet<_> = described.iter().map(|object| object.meta.uid).collect();
            let events = cluster.events_about(|uid| uids.contains(&uid)).into_iter();
            events.into_group_map_by(|event| event["involvedObject"]["uid"].to_str())
        };
        let (now, events) = (Now(cluster.now().unix()), show_events.then(by_object));
        Surroundings { cluster, now, events, placed: OnceCell::new() }
    }

    fn describe(&self, object: &Object, describer: Describer) -> String {
        let mut page = Page::default();
        describer(&mut page, &self.cluster.manifest(object), self);
        page.finish()
    }

    fn list(&self, kind: Kind, namespace: Option<&str>) -> Vec<Value> {
        self.cluster
            .list(kind, namespace)
            .iter()
            .map(|object| self.cluster.manifest(object))
            .collect()
    }

    /// The object that a manifest was made from.
    fn stored(&self, manifest: &Value) -> &'c Object {
        let [namespace, name] =
            ["namespace", "name"].map(|field| manifest["metadata"][field].text());
        Kind::find(manifest["apiVersion"].text(), manifest["kind"].text())
            .and_then(|kind| self.cluster.get(kind, namespace, name))
            .expect("only stored objects are described")
    }

    fn pods_on(&self, node: &str) -> &[&'c Arc<Object>] {
        let by_node = self.placed.get_or_init(|| {
            let pods = self.cluster.list(Kind::Pod, None).into_iter();
            let live = pods.filter(|pod| !pod.pod().phase.has_ended());
            live.filter_map(|pod| Some((pod.pod().node.as_deref()?, pod))).into_group_map()
        });
        by_node.get(node).map_or(&[], Vec::as_slice)
    }

    fn events(&self, page: &mut Page, object: &Value) {
        if let Some(events) = &self.events {
            let own = events.get(object["metadata"]["uid"].text()).into_iter().flatten();
            page.events(
                &own.sorted_by_key(|event| event["lastTimestamp"].text()).collect_vec(),
                self.now,
            );
        }
    }
}

//! Real objects as the rows of an outcome.

use itertools::Itertools;

use super::handles::Handles;
use super::image;
use crate::api::{Kind, keys};
use crate::outcome::{Owner, PodRow, ServiceRow, WorkloadRow};
use crate::value::{Str, Value};

pub fn controller(object: &Value) -> Option<&Value> {
    object["metadata"]["ownerReferences"].items().iter().find(|owner| owner["controller"].is_true())
}

pub fn is_deleting(object: &Value) -> bool {
    !object["metadata"]["deletionTimestamp"].is_null()
}

/// Whether a pod or a node has the condition `Ready`.
pub fn is_ready(object: &Value) -> bool {
    let mut conditions = object["status"]["conditions"].items().iter();
    conditions.any(|each| each["type"].text() == "Ready" && each["status"].text() == "True")
}

/// kubectl's STATUS column. Mirrors `printPod`, but shows no progress of init containers.
fn status_column(pod: &Value) -> Str {
    if is_deleting(pod) {
        return "Terminating".into();
    }
    let status = &pod["status"];
    let states = status["containerStatuses"].items().iter().map(|each| &each["state"]);
    let of_containers = states.flat_map(|state| [&state["waiting"], &state["terminated"]]);
    let gate = status["conditions"].items().iter();
    let gate = gate.filter(|each| each["reason"].text() == "SchedulingGated");
    let mut reasons = [status].into_iter().chain(of_containers).chain(gate);
    reasons.find_map(|each| each["reason"].as_str()).unwrap_or(status["phase"].text()).into()
}

/// One real object, with what it takes to name it as kubedrill does.
pub struct View<'a> {
    pub object: &'a Value,
    pub handles: &'a Handles,
    /// The namespace to show.
    pub namespace: Str,
}

impl View<'_> {
    fn shown(&self, name: &Value) -> Str {
        self.handles.shown(self.object["metadata"]["namespace"].text(), name.text())
    }

    pub fn name(&self) -> Str {
        self.shown(&self.object["metadata"]["name"])
    }

    fn owner(&self) -> Option<Owner> {
        let owner = controller(self.object)?;
        Some(Owner { kind: owner["kind"].to_str(), name: self.shown(&owner["name"]) })
    }

    pub fn pod(&self, born: u32) -> PodRow {
        let pod = self.object;
        let labels = pod["metadata"]["labels"].map().iter();
        let containers = pod["status"]["containerStatuses"].items();
        PodRow {
            name: self.name(),
            namespace: self.namespace.clone(),
            owner: self.owner(),
            labels: labels.map(|(key, value)| (key.clone(), self.shown(value))).collect(),
            images: image::as_written(pod).collect(),
            status: status_column(pod),
            ready: is_ready(pod),
            ready_column: !containers.is_empty()
                && containers.iter().all(|it| it["ready"].is_true()),
            node: pod["spec"]["nodeName"].as_str().map(Str::new),
            born,
        }
    }

    /// `None` for the API server's own Service.
    pub fn service<'s>(&self, slices: impl Iterator<Item = &'s Value>) -> Option<ServiceRow> {
        let meta = &self.object["metadata"];
        let own = slices.filter(|slice| {
            slice["metadata"]["namespace"] == meta["namespace"]
                && slice["metadata"]["labels"][keys::SERVICE_NAME] == meta["name"]
        });
        let endpoints = own.flat_map(|slice| slice["endpoints"].items());
        let ready = endpoints.filter(|each| each["conditions"]["ready"].is_true());
        let targets = ready.map(|each| &each["targetRef"]).filter(|to| to["kind"].text() == "Pod");
        let pods = targets.map(|pod| self.shown(&pod["name"])).unique().collect();
        (meta["labels"]["component"].text() != "apiserver" || meta["name"].text() != "kubernetes")
            .then(|| ServiceRow { service: self.name(), namespace: self.namespace.clone(), pods })
    }

    pub fn workload(&self, kind: Kind) -> WorkloadRow {
        WorkloadRow {
            kind,
            name: self.name(),
            namespace: self.namespace.clone(),
            owner: self.owner(),
            desired: self.object["spec"]["replicas"].as_int(),
        }
    }
}

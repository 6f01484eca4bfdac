//! A pod's `status`, written out as JSON.

use super::status::{condition, explained};
use super::{Containers, Object, Stamp};
use crate::api::{containers, quantity};
use crate::map;
use crate::value::{Map, Value};

pub(super) fn pod(pod: &Object) -> Map {
    let (status, spec) = (pod.pod(), &pod.content["spec"]);
    let mut fields = map! { "phase" => status.phase.name(), "qosClass" => qos_class(pod) };
    if let Some(reason) = status.reason {
        fields.insert("reason", reason);
    }
    let mut conditions = pod_conditions(pod);
    conditions.extend(status.disruption.map(|reason| {
        let mut target =
            condition("DisruptionTarget", "True", pod.meta.deleted.unwrap_or(status.changed));
        target.insert("reason", reason);
        target
    }));
    if let Some(node) = &status.nominated {
        fields.insert("nominatedNodeName", &**node);
    }
    if !conditions.is_empty() {
        let unprobed = conditions.into_iter().map(|mut condition| {
            condition.insert("lastProbeTime", Value::Null);
            condition
        });
        fields.insert("conditions", unprobed.collect::<Value>());
    }
    let Some(address) = pod.pod_ip() else { return fields };
    fields.insert("podIPs", vec![map! { "ip" => address.as_str() }.into()]);
    fields.insert("podIP", address);
    fields.insert("startTime", pod.meta.created.to_rfc3339());
    let containers = spec["containers"].items().iter();
    let reports = containers.map(|container| {
        container_status(container, status.containers, status.restarts, status.changed)
    });
    fields.insert("containerStatuses", reports.collect::<Value>());
    if !spec["initContainers"].items().is_empty() {
        let reports =
            spec["initContainers"].items().iter().map(|container| init_status(container, pod));
        fields.insert("initContainerStatuses", reports.collect::<Value>());
    }
    fields
}

impl Object {
    /// `status.podIP`, which a pod has once its kubelet has reported.
    pub fn pod_ip(&self) -> Option<String> {
        (self.pod().containers != Containers::Unreported).then(|| address(self))
    }
}

pub(super) fn address(pod: &Object) -> String {
    format!("10.244.{}.{}", pod.id.serial / 250 % 256, pod.id.serial % 250 + 2)
}

fn pod_conditions(pod: &Object) -> Vec<Map> {
    let (status, created) = (pod.pod(), pod.meta.created);
    let unscheduled = || condition("PodScheduled", "False", created);
    if pod.is_gated() {
        return vec![explained(
            unscheduled(),
            "SchedulingGated",
            "Scheduling is blocked due to non-empty scheduling gates",
        )];
    }
    if status.node.is_none() {
        let mut refused = unscheduled();
        refused.insert("reason", "Unschedulable");
        refused.insert("message", status.verdict.as_deref());
        return status.unschedulable.then_some(refused).into_iter().collect();
    }
    let mut conditions = vec![condition("PodScheduled", "True", created)];
    if status.containers != Containers::Unreported {
        let truth = |holds| if holds { "True" } else { "False" };
        let containers_ready = status.containers == Containers::Running { ready: true };
        conditions.extend([
            condition("Initialized", "True", created),
            condition("ContainersReady", truth(containers_ready), status.changed),
            condition(
                "Ready",
                truth(status.is_ready()),
                status.ready_since.unwrap_or(status.changed),
            ),
        ]);
    }
    conditions
}

fn container_status(container: &Value, state: Containers, restarts: u32, since: Stamp) -> Map {
    let since = Value::from(since.to_rfc3339());
    let described = match state {
        Containers::Unreported => Map::new(),
        Containers::Waiting(reason) => map! { "waiting" => map! { "reason" => reason } },
        Containers::Running { .. } => map! { "running" => map! { "startedAt" => since } },
        Containers::Terminated { code } => map! { "terminated" => map! {
            "exitCode" => code,
            "finishedAt" => since.clone(),
            "reason" => if code == 0 { "Completed" } else { "Error" },
            "startedAt" => since,
        } },
    };
    map! {
        "image" => container["image"].clone(),
        "imageID" => "",
        "lastState" => Map::new(),
        "name" => container["name"].clone(),
        "ready" => state == Containers::Running { ready: true },
        "restartCount" => restarts,
        "state" => described,
    }
}

/// Init containers are taken to succeed, and sidecars to run as long as the pod.
fn init_status(container: &Value, pod: &Object) -> Map {
    let runs = containers::is_sidecar(container) && !pod.pod().phase.has_ended();
    let state =
        if runs { Containers::Running { ready: true } } else { Containers::Terminated { code: 0 } };
    let mut status = container_status(container, state, 0, pod.meta.created);
    status.insert("ready", true);
    status
}

/// Mirrors `ComputePodQOS`.
pub(super) fn qos_class(pod: &Object) -> &'static str {
    let spec = &pod.content["spec"];
    let holders =
        if spec["resources"].is_null() { containers::all(spec).collect() } else { vec![spec] };
    let mut bounds = holders.iter().flat_map(|holder| {
        let amount =
            |bound, resource| quantity::milli(&holder["resources"][bound][resource]).unwrap_or(0);
        ["cpu", "memory"].map(|resource| (amount("requests", resource), amount("limits", resource)))
    });
    if bounds.clone().all(|bound| bound == (0, 0)) {
        "BestEffort"
    } else if bounds.all(|(request, limit)| limit > 0 && request == limit) {
        "Guaranteed"
    } else {
        "Burstable"
    }
}

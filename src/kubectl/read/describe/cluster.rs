//! Nodes and namespaces.

use std::sync::Arc;

use itertools::Itertools;

use super::page::Page;
use super::{Surroundings, pod};
use crate::api::{quantity, usage};
use crate::cluster::Object;
use crate::kubectl::read::text::{UNSET, node_roles};
use crate::kubectl::read::time::date;
use crate::value::Value;

const SYSTEM_INFO: [(&str, &str); 10] = [
    ("Machine ID", "machineID"),
    ("System UUID", "systemUUID"),
    ("Boot ID", "bootID"),
    ("Kernel Version", "kernelVersion"),
    ("OS Image", "osImage"),
    ("Operating System", "operatingSystem"),
    ("Architecture", "architecture"),
    ("Container Runtime Version", "containerRuntimeVersion"),
    ("Kubelet Version", "kubeletVersion"),
    ("Kube-Proxy Version", "kubeProxyVersion"),
];

/// Mirrors `describeNode`.
pub fn node(page: &mut Page, node: &Value, around: &Surroundings) {
    let (metadata, status) = (&node["metadata"], &node["status"]);
    page.name(node);
    page.field(0, "Roles", node_roles(node));
    page.labels_and_annotations(node);
    page.field(0, "CreationTimestamp", date(&metadata["creationTimestamp"]));
    let taints = node["spec"]["taints"]
        .items()
        .iter()
        .sorted_by_key(|taint| (taint["effect"].text(), taint["key"].text()));
    page.list(0, "Taints", taints.map(pod::taint));
    page.field(0, "Unschedulable", node["spec"]["unschedulable"].is_true());
    let conditions = status["conditions"].items();
    page.heading(0, "Lease", false);
    page.field(1, "HolderIdentity", metadata["name"].text());
    page.field(1, "AcquireTime", UNSET);
    page.field(
        1,
        "RenewTime",
        date(conditions.first().map_or(&Value::Null, |ready| &ready["lastHeartbeatTime"])),
    );
    page.heading(0, "Conditions", false);
    page.titles(1, "Type\tStatus\tLastHeartbeatTime\tLastTransitionTime\tReason\tMessage");
    for condition in conditions {
        let [kind, truth, reason, message] =
            ["type", "status", "reason", "message"].map(|field| condition[field].text());
        let [heard, changed] =
            ["lastHeartbeatTime", "lastTransitionTime"].map(|field| date(&condition[field]));
        page.line(1, [kind, truth, &heard, &changed, reason, message].join(" \t"));
    }
    page.heading(0, "Addresses", false);
    page.quantities(0, "Capacity", &status["capacity"]);
    page.quantities(0, "Allocatable", &status["allocatable"]);
    page.heading(0, "System Info", false);
    for (title, field) in SYSTEM_INFO {
        page.field(1, title, status["nodeInfo"][field].text());
    }
    allocation(page, node, around);
    around.events(page, node);
}

/// Mirrors `describeNodeResource`.
fn allocation(page: &mut Page, node: &Value, around: &Surroundings) {
    let pods = around.pods_on(node["metadata"]["name"].text());
    let shares = |pods: &[&Arc<Object>], resource: &str| {
        let room = quantity::milli(&node["status"]["allocatable"][resource]).unwrap_or(0);
        let share = |bound| {
            let total: i128 =
                pods.iter().map(|pod| demand(&pod.content["spec"], bound, resource)).sum();
            let percent = total.saturating_mul(100).checked_div(room).unwrap_or(0);
            format!("{} ({percent}%)", quantity::from_milli(total, resource != "cpu"))
        };
        ["requests", "limits"].map(share).join("\t")
    };
    page.field(0, "Non-terminated Pods", format_args!("({} in total)", pods.len()));
    page.titles(
        1,
        "Namespace\tName\t\tCPU Requests\tCPU Limits\tMemory Requests\tMemory Limits\tAge",
    );
    for pod in pods {
        let [cpu, memory] =
            ["cpu", "memory"].map(|resource| shares(std::slice::from_ref(pod), resource));
        let age = around.now.since_stamp(pod.meta.created);
        page.line(1, [&pod.meta.namespace, pod.name(), "", &cpu, &memory, &age].join("\t"));
    }
    page.line(
        0,
        "Allocated resources:\n  (Total limits may be over 100 percent, i.e., overcommitted.)",
    );
    page.titles(1, "Resource\tRequests\tLimits");
    for resource in ["cpu", "memory", "ephemeral-storage"] {
        page.line(1, format_args!("{resource}\t{}", shares(pods, resource)));
    }
}

/// What a pod asks for, in thousandths: its own amount, or else its containers'.
fn demand(spec: &Value, bound: &str, resource: &str) -> i128 {
    let of_containers = || usage::of_containers(spec, bound, resource).map(|total| total.milli());
    quantity::milli(&spec["resources"][bound][resource]).or_else(of_containers).unwrap_or(0)
}

/// Mirrors `describeNamespace`.
pub fn namespace(page: &mut Page, namespace: &Value, around: &Surroundings) {
    page.name(namespace);
    page.labels_and_annotations(namespace);
    page.field(0, "Status", namespace["status"]["phase"].text());
    super::policy::of_namespace(page, namespace["metadata"]["name"].text(), around);
}

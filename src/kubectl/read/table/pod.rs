//! The table of pods. Mirrors `printPod`.

use super::Table;
use crate::kubectl::read::text::{NONE, count, find, or, or_none};
use crate::value::Value;

pub const POD: Table = Table {
    titles: "NAME,READY,STATUS,RESTARTS,AGE,+IP,+NODE,+NOMINATED NODE,+READINESS GATES",
    cells: |pod, now| {
        let restarts = pod["status"]["containerStatuses"]
            .items()
            .iter()
            .map(|container| count(&container["restartCount"]));
        vec![
            ready(pod),
            status(pod),
            restarts.sum::<i64>().to_string(),
            now.age(pod),
            or_none(pod["status"]["podIP"].text()),
            or_none(pod["spec"]["nodeName"].text()),
            or_none(pod["status"]["nominatedNodeName"].text()),
            readiness_gates(pod),
        ]
    },
};

/// Sidecars count, but init containers that run to their end do not.
fn ready(pod: &Value) -> String {
    let (spec, status) = (&pod["spec"], &pod["status"]);
    let sidecars = spec["initContainers"]
        .items()
        .iter()
        .filter(|init| init["restartPolicy"].text() == "Always");
    let total = spec["containers"].items().len() + sidecars.count();
    let statuses =
        status["containerStatuses"].items().iter().chain(status["initContainerStatuses"].items());
    let ready = statuses.filter(|container| {
        container["ready"].is_true() && !container["state"]["running"].is_null()
    });
    format!("{}/{total}", ready.count())
}

fn status(pod: &Value) -> String {
    let status = &pod["status"];
    let ended = matches!(status["phase"].text(), "Succeeded" | "Failed");
    if !pod["metadata"]["deletionTimestamp"].is_null() && !ended {
        return "Terminating".into();
    }
    if find(&status["conditions"], "type", "PodScheduled")["reason"].text() == "SchedulingGated" {
        return "SchedulingGated".into();
    }
    let of_container = status["containerStatuses"].items().iter().find_map(|container| {
        let state = &container["state"];
        state["waiting"]["reason"].as_str().or(state["terminated"]["reason"].as_str())
    });
    or(status["reason"].as_str().or(of_container).unwrap_or(""), status["phase"].text())
}

fn readiness_gates(pod: &Value) -> String {
    let gates = pod["spec"]["readinessGates"].items();
    let condition =
        |gate: &Value| find(&pod["status"]["conditions"], "type", gate["conditionType"].text());
    let open = gates.iter().filter(|gate| condition(gate)["status"].text() == "True").count();
    if gates.is_empty() { NONE.into() } else { format!("{open}/{}", gates.len()) }
}

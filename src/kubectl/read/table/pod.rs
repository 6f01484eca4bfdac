//! The table of pods. Mirrors `printPod`.

use crate::cluster::{Containers, Object};
use crate::kubectl::read::text::{NONE, find, or_none};
use crate::kubectl::read::time::Now;
use crate::value::Value;

pub const TITLES: &str =
    "NAME,READY,STATUS,RESTARTS,AGE,+IP,+NODE,+NOMINATED NODE,+READINESS GATES";

pub fn cells(pod: &Object, now: Now) -> [String; 4] {
    let status = pod.pod();
    let state = if status.phase.has_ended() { pod.state_name() } else { pod.status_column() };
    let restarts = u64::from(status.restarts) * pod.pod_spec().images.len() as u64;
    [ready(pod), state.into(), restarts.to_string(), now.since_stamp(pod.meta.created)]
}

pub fn wide_cells(pod: &Value) -> [String; 4] {
    [
        or_none(pod["status"]["podIP"].text()),
        or_none(pod["spec"]["nodeName"].text()),
        or_none(pod["status"]["nominatedNodeName"].text()),
        readiness_gates(pod),
    ]
}

/// Sidecars count, but init containers that run to their end do not.
fn ready(pod: &Object) -> String {
    let (spec, status) = (pod.pod_spec(), pod.pod());
    let init = spec.value["initContainers"].items().iter();
    let sidecars = init.filter(|init| init["restartPolicy"].text() == "Always").count();
    let total = spec.images.len() + sidecars;
    let ready = match status.containers {
        Containers::Unreported => 0,
        _ if status.phase.has_ended() => 0,
        Containers::Running { ready: true } => total,
        _ => sidecars,
    };
    format!("{ready}/{total}")
}

fn readiness_gates(pod: &Value) -> String {
    let gates = pod["spec"]["readinessGates"].items();
    let condition =
        |gate: &Value| find(&pod["status"]["conditions"], "type", gate["conditionType"].text());
    let open = gates.iter().filter(|gate| condition(gate)["status"].text() == "True").count();
    if gates.is_empty() { NONE.into() } else { format!("{open}/{}", gates.len()) }
}

//! The table of pods. Mirrors `printPod`.

use crate::api::containers;
use crate::cluster::{Cluster, Containers, Object};
use crate::kubectl::read::text::{NONE, find};
use crate::kubectl::read::time::Now;

pub const TITLES: &str =
    "NAME,READY,STATUS,RESTARTS,AGE,+IP,+NODE,+NOMINATED NODE,+READINESS GATES";

/// Those after AGE are left out unless `wide`.
pub fn cells(pod: &Object, wide: bool, now: Now, cluster: &Cluster) -> Vec<String> {
    let status = pod.pod();
    let state = if status.phase.has_ended() { pod.state_name() } else { pod.status_column() };
    let restarts = u64::from(status.restarts) * pod.pod_spec().images.len() as u64;
    let mut cells =
        vec![ready(pod), state.into(), restarts.to_string(), now.since_stamp(pod.meta.created)];
    if wide {
        cells.extend([
            pod.pod_ip().unwrap_or_else(|| NONE.into()),
            status.node.as_deref().unwrap_or(NONE).into(),
            status.nominated.as_deref().unwrap_or(NONE).into(),
            readiness_gates(pod, cluster),
        ]);
    }
    cells
}

/// Sidecars count, but init containers that run to their end do not.
fn ready(pod: &Object) -> String {
    let (spec, status) = (pod.pod_spec(), pod.pod());
    let init = spec.value["initContainers"].items().iter();
    let sidecars = init.filter(|init| containers::is_sidecar(init)).count();
    let total = spec.images.len() + sidecars;
    let ready = match status.containers {
        Containers::Unreported => 0,
        _ if status.phase.has_ended() => 0,
        Containers::Running { ready: true } => total,
        _ => sidecars,
    };
    format!("{ready}/{total}")
}

fn readiness_gates(pod: &Object, cluster: &Cluster) -> String {
    let gates = pod.pod_spec().value["readinessGates"].items();
    if gates.is_empty() {
        return NONE.into();
    }
    let conditions = &cluster.manifest(pod)["status"]["conditions"];
    let truths =
        gates.iter().map(|gate| &find(conditions, "type", gate["conditionType"].text())["status"]);
    format!("{}/{}", truths.filter(|truth| truth.text() == "True").count(), gates.len())
}

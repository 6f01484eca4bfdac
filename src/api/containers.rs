//! The containers of a pod spec, by their role.

use crate::value::Value;

/// Init containers, then the regular ones.
pub fn all(pod_spec: &Value) -> impl Iterator<Item = &Value> {
    pod_spec["initContainers"].items().iter().chain(pod_spec["containers"].items())
}

/// Those that run for as long as the pod does: the regular ones, then the sidecars.
pub fn lasting(pod_spec: &Value) -> impl Iterator<Item = &Value> {
    let sidecars = pod_spec["initContainers"].items().iter().filter(|init| is_sidecar(init));
    pod_spec["containers"].items().iter().chain(sidecars)
}

pub fn is_sidecar(init_container: &Value) -> bool {
    init_container["restartPolicy"].text() == "Always"
}

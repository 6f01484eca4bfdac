//! The annotations of a pod that the API server reads (`ValidatePodSpecificAnnotations`).

use super::at::At;
use super::pod;
use crate::value::Value;

pub(super) fn of_pod(annotations: At<'_>, spec: &Value) {
    for (key, value) in annotations.map().texts() {
        let (at, is_local) = (annotations.key(key), value.starts_with("localhost/"));
        match key.split_once('/') {
            Some(("controller.kubernetes.io", "pod-deletion-cost")) => {
                let padded = value.starts_with('+') || value.starts_with('0') && value != "0";
                if padded || value.parse::<i32>().is_err() {
                    at.invalid("must be a 32bit integer");
                }
            }
            Some(("container.apparmor.security.beta.kubernetes.io", name)) => {
                if !pod::containers(spec).any(|container| container["name"].text() == name) {
                    at.invalid_as(name, "container not found");
                }
                if !is_local && !matches!(value, "" | "runtime/default" | "unconfined") {
                    at.invalid(format_args!("invalid AppArmor profile name: {value:?}"));
                }
            }
            Some(
                ("seccomp.security.alpha.kubernetes.io", "pod")
                | ("container.seccomp.security.alpha.kubernetes.io", _),
            ) if !is_local
                && !matches!(value, "runtime/default" | "docker/default" | "unconfined") =>
            {
                annotations.field(key).invalid("must be a valid seccomp profile");
            }
            _ => {}
        }
    }
}

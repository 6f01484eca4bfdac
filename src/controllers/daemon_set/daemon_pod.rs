//! What the controller adds to a DaemonSet's template to make the pod for one node.

use std::sync::Arc;

use super::Survey;
use crate::api::keys;
use crate::cluster::{Object, Template};
use crate::controllers::taints::{NO_EXECUTE, NO_SCHEDULE};
use crate::map;
use crate::value::Value;

const TOLERATED: [(&str, &str); 6] = [
    (keys::NOT_READY, NO_EXECUTE),
    (keys::UNREACHABLE, NO_EXECUTE),
    (keys::DISK_PRESSURE, NO_SCHEDULE),
    (keys::MEMORY_PRESSURE, NO_SCHEDULE),
    (keys::PID_PRESSURE, NO_SCHEDULE),
    (keys::UNSCHEDULABLE, NO_SCHEDULE),
];
const TOLERATED_ON_HOST_NETWORK: (&str, &str) = (keys::NETWORK_UNAVAILABLE, NO_SCHEDULE);

/// The template's pod spec with the default tolerations (`AddOrUpdateDaemonPodTolerations`).
pub fn tolerant_spec(set: &Object) -> Value {
    let mut spec = set.workload().template.value["spec"].clone();
    let on_host = spec["hostNetwork"].is_true().then_some(TOLERATED_ON_HOST_NETWORK);
    let tolerations = spec.at_mut(&["tolerations"]).items_mut();
    for (key, effect) in TOLERATED.into_iter().chain(on_host) {
        let default =
            Value::from(map! { "effect" => effect, "key" => key, "operator" => "Exists" });
        let is_same = |own: &Value| {
            ["effect", "key", "operator"].into_iter().all(|field| own[field] == default[field])
        };
        if !tolerations.iter().any(is_same) {
            tolerations.push(default.clone());
        }
        tolerations.iter_mut().filter(|own| is_same(own)).for_each(|own| *own = default.clone());
    }
    spec
}

/// Mirrors `CreatePodTemplate`.
pub fn template(survey: &Survey) -> Arc<Template> {
    let mut value = survey.set.workload().template.value.clone();
    value.map_mut().insert("spec", tolerant_spec(survey.set));
    let labels = value.at_mut(&["metadata", "labels"]).map_mut();
    labels.insert(keys::POD_GENERATION, survey.generation);
    labels.insert(keys::REVISION_HASH, survey.hash);
    Template::new(value)
}

/// The scheduler binds it, and its affinity leaves no other node.
pub fn draft(template: &Template, set: &Object, node: &str) -> Object {
    let mut pod = Object::pod_from(template, set);
    let spec = template.pod_spec().pinned_to(node);
    pod.content.insert("spec", spec.value.clone());
    pod.spec = crate::cluster::Spec::Pod(spec);
    pod
}

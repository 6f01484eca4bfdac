//! What the API server changes between defaulting and validation (`PrepareForCreate`,
//! `PrepareForUpdate`).

use base64::Engine;
use base64::prelude::BASE64_STANDARD;

use super::rules::Rule::{self, Drop, In};
use super::rules::{apply, edit, edit_at, fill, inherit};
use super::{Kind, admission, defaults, service};
use crate::value::{Map, Value};

/// Fields behind feature gates that are off in 1.34: accepted, then dropped.
const GATED_POD_FIELDS: &[Rule] = &[
    Drop("hostnameOverride"),
    In("containers", GATED_CONTAINER_FIELDS),
    In("initContainers", GATED_CONTAINER_FIELDS),
    In(
        "volumes",
        &[
            Drop("image"),
            In(
                "projected",
                &[In("sources", &[Drop("clusterTrustBundle"), Drop("podCertificate")])],
            ),
        ],
    ),
];
const GATED_CONTAINER_FIELDS: &[Rule] = &[
    Drop("restartPolicyRules"),
    In("lifecycle", &[Drop("stopSignal")]),
    In("env", &[In("valueFrom", &[Drop("fileKeyRef")])]),
];

/// Readies a defaulted object for validation. `old` is the stored object, on an update.
pub fn prepare(kind: Kind, object: &mut Value, old: Option<&Value>, uid: &str) {
    let object = object.map_mut();
    let mut drop_gated = |pod: &mut Map| edit(pod, "spec", |spec| apply(spec, GATED_POD_FIELDS));
    if let Some(path) = kind.template_path() {
        edit_at(object, path, &mut drop_gated);
    }
    match (kind, old) {
        (Kind::Pod, _) => {
            drop_gated(object);
            if let Some(old) = old {
                edit(object, "spec", |spec| admission::readmit_pod_spec(spec, &old["spec"]));
            }
        }
        (Kind::StatefulSet, _) => {
            edit_at(object, &["spec", "updateStrategy", "rollingUpdate"], &mut |it| {
                drop(it.remove("maxUnavailable"))
            });
        }
        (Kind::HorizontalPodAutoscaler, _) => {
            const GATED: &[Rule] =
                &[In("scaleUp", &[Drop("tolerance")]), In("scaleDown", &[Drop("tolerance")])];
            edit_at(object, &["spec", "behavior"], &mut |behavior| apply(behavior, GATED));
        }
        (Kind::Job, None) if !object["spec"]["manualSelector"].is_true() => {
            generate_selector(object, uid)
        }
        (Kind::Service, _) => service::allocate(object, old),
        (Kind::Secret, _) => merge_string_data(object),
        (Kind::Namespace, _) => {
            edit(object, "metadata", defaults::name_label);
            let finalizers = old
                .map_or(Value::from_iter(["kubernetes"]), |old| old["spec"]["finalizers"].clone());
            let spec = object.entry("spec").map_mut();
            spec.remove("finalizers");
            inherit(spec, "finalizers", &finalizers);
        }
        _ => {}
    }
}

/// Mirrors the Job strategy's `generateSelector`.
fn generate_selector(job: &mut Map, uid: &str) {
    const UID_LABEL: &str = "batch.kubernetes.io/controller-uid";
    let name = job["metadata"]["name"].to_str();
    let spec = job.entry("spec");
    let labels = spec.at_mut(&["template", "metadata", "labels"]).map_mut();
    for key in ["job-name", "batch.kubernetes.io/job-name"] {
        fill(labels, key, || name.clone());
    }
    for key in ["controller-uid", UID_LABEL] {
        fill(labels, key, || uid);
    }
    fill(spec.at_mut(&["selector", "matchLabels"]).map_mut(), UID_LABEL, || uid);
    defaults::labels_from_template(job);
}

fn merge_string_data(secret: &mut Map) {
    for (key, text) in secret.remove("stringData").unwrap_or_default().map().texts() {
        secret.entry("data").map_mut().insert(key, BASE64_STANDARD.encode(text));
    }
}

//! What the API server changes between defaulting and validation (`PrepareForCreate`,
//! `PrepareForUpdate`).

use base64::Engine;
use base64::prelude::BASE64_STANDARD;

use super::rules::Rule::{self, Call, Drop, In};
use super::rules::{apply, edit, edit_at, fill, inherit};
use super::{Kind, admission, defaults, service};
use crate::api::keys;
use crate::value::{Map, Value};

/// The annotation in which the API server counts a DaemonSet's templates.
pub const TEMPLATE_GENERATION: &str = "deprecated.daemonset.template.generation";

/// Fields behind feature gates that are off in 1.34: accepted, then dropped.
const GATED_POD_FIELDS: &[Rule] = &[
    Drop("hostnameOverride"),
    Call(drop_image_volumes),
    In("containers", &[Drop("restartPolicy")]),
    In(
        "initContainers",
        &[Call(|init| {
            if init["restartPolicy"].text() != "Always" {
                init.remove("restartPolicy");
            }
        })],
    ),
    In("containers", GATED_CONTAINER_FIELDS),
    In("initContainers", GATED_CONTAINER_FIELDS),
    In(
        "volumes",
        &[In("projected", &[In("sources", &[Drop("clusterTrustBundle"), Drop("podCertificate")])])],
    ),
];
const GATED_CONTAINER_FIELDS: &[Rule] = &[
    Drop("restartPolicyRules"),
    Call(|container| {
        if container["lifecycle"].map().contains("stopSignal") {
            retain_in(container, "lifecycle", |hooks| drop(hooks.map_mut().remove("stopSignal")));
        }
    }),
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
        (Kind::DaemonSet, _) => count_template(object, old),
        (Kind::HorizontalPodAutoscaler, _) => {
            const GATED: &[Rule] =
                &[In("scaleUp", &[Drop("tolerance")]), In("scaleDown", &[Drop("tolerance")])];
            edit_at(object, &["spec", "behavior"], &mut |behavior| apply(behavior, GATED));
        }
        (Kind::Job, _) => {
            if old.is_none() && !object["spec"]["manualSelector"].is_true() {
                generate_selector(object, uid);
            }
            defaults::labels_from_template(object);
        }
        (Kind::PersistentVolumeClaim, _) => {
            edit(object, "spec", |spec| data_sources(spec, old.is_none()))
        }
        (Kind::Service, _) => service::allocate(object, old),
        (Kind::Secret, _) => merge_string_data(object),
        (Kind::Namespace, _) => {
            edit(object, "metadata", defaults::name_label);
            let mut finalizers =
                old.map_or(&object["spec"], |old| &old["spec"])["finalizers"].clone();
            if !finalizers.items().contains(&"kubernetes".into()) {
                finalizers.items_mut().push("kubernetes".into());
            }
            object.entry("spec").map_mut().insert("finalizers", finalizers);
        }
        _ => {}
    }
}

/// Mirrors the DaemonSet strategy's upkeep of `TemplateGeneration`.
fn count_template(set: &mut Map, old: Option<&Value>) {
    let metadata = old.map_or(&set["metadata"], |old| &old["metadata"]);
    let known: i64 = metadata["annotations"][TEMPLATE_GENERATION].text().parse().unwrap_or(1);
    let has_changed = old.is_some_and(|old| old["spec"]["template"] != set["spec"]["template"]);
    let generation = known.max(1).saturating_add(has_changed.into());
    *set.entry("metadata").at_mut(&["annotations", TEMPLATE_GENERATION]) =
        generation.to_string().into();
}

/// Mirrors the Job strategy's `generateSelector`.
fn generate_selector(job: &mut Map, uid: &str) {
    let name = job["metadata"]["name"].to_str();
    let spec = job.entry("spec");
    let labels = spec.at_mut(&["template", "metadata", "labels"]).map_mut();
    for key in [keys::LEGACY_JOB_NAME, keys::JOB_NAME] {
        fill(labels, key, || name.clone());
    }
    for key in [keys::LEGACY_JOB_UID, keys::JOB_UID] {
        fill(labels, key, || uid);
    }
    fill(spec.at_mut(&["selector", "matchLabels"]).map_mut(), keys::JOB_UID, || uid);
}

fn merge_string_data(secret: &mut Map) {
    let Some(texts) = secret.remove("stringData") else { return };
    let encoded = texts.map().texts().map(|(key, text)| (key, BASE64_STANDARD.encode(text)));
    secret.entry("data").map_mut().overlay(&encoded.collect());
}

/// Changes a field, and removes it if that leaves it empty.
fn retain_in(map: &mut Map, key: &str, change: impl FnOnce(&mut Value)) {
    let Some(value) = map.get_mut(key) else { return };
    change(value);
    if value.map().is_empty() && value.items().is_empty() {
        map.remove(key);
    }
}

fn drop_image_volumes(spec: &mut Map) {
    let images = spec["volumes"].items().iter().filter(|volume| !volume["image"].is_null());
    let names: Vec<_> = images.map(|volume| volume["name"].clone()).collect();
    if names.is_empty() {
        return;
    }
    let remove = |list: &mut Value| list.items_mut().retain(|item| !names.contains(&item["name"]));
    retain_in(spec, "volumes", remove);
    for list in ["containers", "initContainers"] {
        edit(spec, list, |container| retain_in(container, "volumeMounts", remove));
    }
}

/// Mirrors `NormalizeDataSources`: the old field takes only claims and snapshots.
fn data_sources(spec: &mut Map, is_new: bool) {
    if is_new
        && !matches!(spec["dataSource"]["kind"].text(), "PersistentVolumeClaim" | "VolumeSnapshot")
    {
        spec.remove("dataSource");
    }
    edit(spec, "dataSourceRef", |source| drop(source.remove("namespace")));
    inherit(spec, "dataSourceRef", &spec["dataSource"].clone());
    inherit(spec, "dataSource", &spec["dataSourceRef"].clone());
}

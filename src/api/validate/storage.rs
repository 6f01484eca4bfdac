//! PersistentVolumeClaims, PersistentVolumes and StorageClasses.

use super::at::At;
use super::{meta, placement, volume};
use crate::api::names;
use crate::api::quantity::milli;
use crate::value::{Map, Value};

const ACCESS_MODES: &[&str] =
    &["ReadOnlyMany", "ReadWriteMany", "ReadWriteOnce", "ReadWriteOncePod"];
const VOLUME_MODES: &[&str] = &["Block", "Filesystem"];
const POSITIVE: &str = "must be greater than zero";

/// `old` is the whole stored claim, since what may change depends on its status.
pub(super) fn claim(spec: At<'_>, old: Option<&Value>) {
    if !spec.has("accessModes") {
        spec.field("accessModes").required("at least 1 access mode is required");
    }
    meta::label_selector(spec.field("selector"));
    access_modes(spec);
    // Upstream leaves `requests` out of this path.
    let resources = spec.field("resources");
    let requests = resources.showing(&resources["requests"]);
    requests.key("storage").require();
    requests.key("storage").positive(POSITIVE);
    class_and_mode(spec);
    for name in ["dataSource", "dataSourceRef"] {
        spec.with(name, |source| {
            source.require_all(&["name", "kind"]);
            if source["apiGroup"].text().is_empty()
                && source["kind"].text() != "PersistentVolumeClaim"
            {
                source.invalid_as(
                    source["kind"].text(),
                    "must be 'PersistentVolumeClaim' when referencing the default apiGroup",
                );
            }
        });
    }
    let Some(old) = old else { return };
    let (status, old) = (&old["status"], &old["spec"]);
    let fixed = |spec: &Value| {
        let mut fixed: Map = spec.map().clone();
        fixed.retain(|key, _| {
            !matches!(key.as_str(), "volumeName" | "storageClassName") || !old[key].is_null()
        });
        if status["phase"].text() == "Bound" {
            fixed.remove("volumeAttributesClassName");
            fixed.entry("resources").at_mut(&["requests"]).map_mut().remove("storage");
        }
        fixed
    };
    if fixed(&spec) != fixed(old) {
        spec.forbidden("spec is immutable after creation except resources.requests and volumeAttributesClassName for bound claims");
    }
    let (size, capacity) = (milli(&requests["storage"]), &status["capacity"]["storage"]);
    if size < milli(&old["resources"]["requests"]["storage"])
        && (capacity.is_null() || size <= milli(capacity))
    {
        resources
            .field("requests")
            .field("storage")
            .forbidden("field can not be less than status.capacity");
    }
    spec.immutable("volumeMode", old);
}

fn access_modes(spec: At<'_>) {
    let modes = spec.field("accessModes");
    modes.items().iter().for_each(|mode| modes.showing(mode).one_of(ACCESS_MODES));
    let exclusive = |mode: &Value| mode.text() == "ReadWriteOncePod";
    if modes.items().iter().any(exclusive) && !modes.items().iter().all(exclusive) {
        modes.forbidden("may not use ReadWriteOncePod with other access modes");
    }
}

fn class_and_mode(spec: At<'_>) {
    if !spec["storageClassName"].text().is_empty() {
        spec.field("storageClassName").is(names::dns_subdomain);
    }
    spec.field("volumeMode").one_of(VOLUME_MODES);
}

pub(super) fn persistent_volume(spec: At<'_>, old: Option<&Value>) {
    spec.field("accessModes").require();
    access_modes(spec);
    let capacity = spec.field("capacity");
    capacity.require();
    if capacity.map().len() != 1 || !capacity.has("storage") {
        capacity.report(
            format_args!("Unsupported value: {}", *capacity),
            "supported values: \"storage\"",
        );
    }
    capacity.key("storage").positive(POSITIVE);
    spec.field("persistentVolumeReclaimPolicy").one_of(&["Delete", "Recycle", "Retain"]);
    spec.with("nodeAffinity", |affinity| match affinity.get("required") {
        Some(selector) => placement::node_selector(selector),
        None => affinity.field("required").required("must specify required node constraints"),
    });
    let source = volume::source(spec);
    spec.with("csi", |csi| csi.require_all(&["volumeHandle"]));
    if spec["hostPath"]["path"].text() == "/"
        && spec["persistentVolumeReclaimPolicy"].text() == "Recycle"
    {
        spec.field("persistentVolumeReclaimPolicy")
            .forbidden("may not be 'recycle' for a hostPath mount of '/'");
    }
    if spec.has("local") && !spec.has("nodeAffinity") {
        spec.field("nodeAffinity").required("Local volume requires node affinity");
    }
    class_and_mode(spec);
    let Some(old) = old else { return };
    if source.is_some_and(|source| old[source] != spec[source]) {
        spec.field("persistentvolumesource")
            .forbidden("spec.persistentvolumesource is immutable after creation");
    }
    spec.immutable("volumeMode", old);
    if !old["nodeAffinity"].is_null() {
        spec.immutable("nodeAffinity", old);
    }
}

pub(super) fn class(class: At<'_>, old: Option<&Value>) {
    let provisioner = class.field("provisioner");
    if provisioner.require() {
        provisioner.text_is(&provisioner.text().to_lowercase(), names::qualified_name);
    }
    class.field("reclaimPolicy").one_of(&["Delete", "Retain"]);
    class.field("volumeBindingMode").one_of(&["Immediate", "WaitForFirstConsumer"]);
    let Some(old) = old else { return };
    for name in ["parameters", "provisioner", "reclaimPolicy"]
        .into_iter()
        .filter(|name| old[name] != class[name])
    {
        class.field(name).forbidden(format_args!("updates to {name} are forbidden."));
    }
    class.immutable("volumeBindingMode", old);
}

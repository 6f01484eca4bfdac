//! Claims, volumes and their classes.

use itertools::Itertools;

use super::page::Page;
use super::{Surroundings, volume};
use crate::api::keys;
use crate::kubectl::read::storage::{access_modes, namespaced_name, storage_class};
use crate::kubectl::read::text::{UNSET, labels, or_none, scalar, title_case};
use crate::value::Value;

/// Mirrors `describePersistentVolumeClaim`.
pub fn claim(page: &mut Page, claim: &Value, around: &Surroundings) {
    let spec = &claim["spec"];
    page.name(claim);
    page.field(0, "StorageClass", storage_class(claim));
    status(page, claim, around);
    page.field(0, "Volume", spec["volumeName"].text());
    page.labels_and_annotations(claim);
    finalizers(page, claim);
    let unknown = if spec["volumeName"].is_null() { "" } else { "0" };
    page.field(0, "Capacity", claim["status"]["capacity"]["storage"].as_str().unwrap_or(unknown));
    page.field(0, "Access Modes", access_modes(&claim["status"]["accessModes"]));
    page.optional(0, "VolumeMode", &spec["volumeMode"]);
    if !spec["dataSource"].is_null() {
        page.heading(0, "DataSource", false);
        for (title, field) in [("APIGroup", "apiGroup"), ("Kind", "kind"), ("Name", "name")] {
            page.optional(1, title, &spec["dataSource"][field]);
        }
    }
    let users = around.cluster.users_of(around.stored(claim));
    page.list(0, "Used By", users.map(|pod| pod.name().to_owned()).sorted());
    around.events(page, claim);
}

/// Mirrors `describePersistentVolume`.
pub fn persistent_volume(page: &mut Page, object: &Value, around: &Surroundings) {
    let spec = &object["spec"];
    page.name(object);
    page.labels_and_annotations(object);
    finalizers(page, object);
    page.field(0, "StorageClass", storage_class(object));
    status(page, object, around);
    let claim = &spec["claimRef"];
    page.field(0, "Claim", if claim.is_null() { String::new() } else { namespaced_name(claim) });
    page.field(0, "Reclaim Policy", spec["persistentVolumeReclaimPolicy"].text());
    page.field(0, "Access Modes", access_modes(&spec["accessModes"]));
    page.optional(0, "VolumeMode", &spec["volumeMode"]);
    page.field(0, "Capacity", scalar(&spec["capacity"]["storage"]));
    let required = spec["nodeAffinity"]["required"]["nodeSelectorTerms"].items();
    page.field(0, "Node Affinity", if required.is_empty() { "<none>" } else { "" });
    if !required.is_empty() {
        page.field(1, "Required Terms", "");
        terms(page, 2, required, "matchExpressions");
    }
    page.field(0, "Message", object["status"]["message"].text());
    volume::persistent(page, spec);
    around.events(page, object);
}

/// Mirrors `describeStorageClass`.
pub fn class(page: &mut Page, class: &Value, around: &Surroundings) {
    page.name(class);
    let is_default = keys::mark_default_class(class["metadata"]["annotations"].map());
    page.field(0, "IsDefaultClass", if is_default { "Yes" } else { "No" });
    page.field(0, "Annotations", labels(class["metadata"]["annotations"].map()));
    page.field(0, "Provisioner", class["provisioner"].text());
    page.field(0, "Parameters", labels(class["parameters"].map()));
    let expands = class["allowVolumeExpansion"].as_bool();
    page.field(0, "AllowVolumeExpansion", expands.map_or(UNSET, title_case));
    let options = class["mountOptions"].items();
    page.heading(0, "MountOptions", options.is_empty());
    options.iter().for_each(|option| page.line(1, option.text()));
    page.optional(0, "ReclaimPolicy", &class["reclaimPolicy"]);
    page.optional(0, "VolumeBindingMode", &class["volumeBindingMode"]);
    if !class["allowedTopologies"].is_null() {
        page.field(0, "AllowedTopologies", "");
        terms(page, 1, class["allowedTopologies"].items(), "matchLabelExpressions");
    }
    around.events(page, class);
}

fn status(page: &mut Page, object: &Value, around: &Surroundings) {
    match &object["metadata"]["deletionTimestamp"] {
        Value::Null => page.field(0, "Status", object["status"]["phase"].text()),
        since => {
            page.field(0, "Status", format_args!("Terminating (lasts {})", around.now.since(since)))
        }
    }
}

fn finalizers(page: &mut Page, object: &Value) {
    let names = object["metadata"]["finalizers"].items().iter().map(Value::text).format(" ");
    page.field(0, "Finalizers", format_args!("[{names}]"));
}

/// Numbered terms, with a line for each expression under their `field`.
fn terms(page: &mut Page, level: usize, terms: &[Value], field: &str) {
    for (number, term) in terms.iter().enumerate() {
        let mut lines = term[field].items().iter().map(|expression| {
            let operator = expression["operator"].as_str().unwrap_or("in").to_lowercase();
            let values = expression["values"].items().iter().map(Value::text).join(", ");
            let values = if values.is_empty() { values } else { format!(" [{values}]") };
            format!("{} {operator}{values}", expression["key"].text())
        });
        page.field(level, &format!("Term {number}"), or_none(lines.next().unwrap_or_default()));
        lines.for_each(|line| page.line(level, format_args!("\t{line}")));
    }
}

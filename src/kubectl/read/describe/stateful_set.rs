//! StatefulSets.

use itertools::Itertools;

use super::page::Page;
use super::{Surroundings, pod, workloads};
use crate::kubectl::read::storage::storage_class;
use crate::kubectl::read::text::{count, label_selector};
use crate::kubectl::read::time::date;
use crate::value::Value;

/// Mirrors `describeStatefulSet`.
pub fn stateful_set(page: &mut Page, set: &Value, around: &Surroundings) {
    let spec = &set["spec"];
    page.name(set);
    page.field(0, "CreationTimestamp", date(&set["metadata"]["creationTimestamp"]));
    page.field(0, "Selector", label_selector(&spec["selector"]));
    page.labels_and_annotations(set);
    let (desired, total) = (count(&spec["replicas"]), count(&set["status"]["replicas"]));
    page.field(0, "Replicas", format_args!("{desired} desired | {total} total"));
    page.field(0, "Update Strategy", spec["updateStrategy"]["type"].text());
    if let Some(partition) = spec["updateStrategy"]["rollingUpdate"]["partition"].as_int() {
        page.field(1, "Partition", partition);
    }
    workloads::pods_status(page, set, around);
    pod::template(page, &spec["template"]);
    let claims = spec["volumeClaimTemplates"].items();
    page.heading(0, "Volume Claims", claims.is_empty());
    claims.iter().for_each(|claim| claim_template(page, claim));
    around.events(page, set);
}

/// Mirrors `describeVolumeClaimTemplates`.
fn claim_template(page: &mut Page, claim: &Value) {
    let (metadata, spec) = (&claim["metadata"], &claim["spec"]);
    page.field(1, "Name", metadata["name"].text());
    page.field(1, "StorageClass", storage_class(claim));
    page.labels(1, "Labels", &metadata["labels"]);
    page.labels(1, "Annotations", &metadata["annotations"]);
    page.field(1, "Capacity", spec["resources"]["requests"]["storage"].text());
    let modes = spec["accessModes"].items().iter().map(Value::text).format(" ");
    page.field(1, "Access Modes", format_args!("[{modes}]"));
}

//! DaemonSets.

use super::page::Page;
use super::{Surroundings, pod, workloads};
use crate::kubectl::read::text::{count, label_selector, labels};
use crate::value::Value;

/// Mirrors `describeDaemonSet`.
pub fn daemon_set(page: &mut Page, set: &Value, around: &Surroundings) {
    let template = &set["spec"]["template"];
    page.name(set);
    page.field(0, "Selector", label_selector(&set["spec"]["selector"]));
    page.field(0, "Node-Selector", labels(template["spec"]["nodeSelector"].map()));
    page.labels_and_annotations(set);
    for (title, field) in [
        ("Desired Number of Nodes Scheduled", "desiredNumberScheduled"),
        ("Current Number of Nodes Scheduled", "currentNumberScheduled"),
        ("Number of Nodes Scheduled with Up-to-date Pods", "updatedNumberScheduled"),
        ("Number of Nodes Scheduled with Available Pods", "numberAvailable"),
        ("Number of Nodes Misscheduled", "numberMisscheduled"),
    ] {
        page.line(0, format_args!("{title}: {}", count(&set["status"][field])));
    }
    workloads::pods_status(page, set, around);
    pod::template(page, template);
    around.events(page, set);
}

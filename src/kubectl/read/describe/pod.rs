//! A pod, and the pod template of a controller.

use itertools::Itertools;

use super::page::Page;
use super::{Surroundings, container, volume};
use crate::kubectl::read::text::{NONE, count, find, label_selector, or_none};
use crate::kubectl::read::time::date;
use crate::value::Value;

/// Mirrors `describePod`.
pub fn pod(page: &mut Page, pod: &Value, around: &Surroundings) {
    let (metadata, spec, status) = (&pod["metadata"], &pod["spec"], &pod["status"]);
    page.name(pod);
    page.field(0, "Priority", count(&spec["priority"]));
    page.optional(0, "Priority Class Name", &spec["priorityClassName"]);
    page.optional(0, "Runtime Class Name", &spec["runtimeClassName"]);
    page.optional(0, "Service Account", &spec["serviceAccountName"]);
    page.field(
        0,
        "Node",
        spec["nodeName"]
            .as_str()
            .map_or(NONE.into(), |node| format!("{node}/{}", status["hostIP"].text())),
    );
    if !status["startTime"].is_null() {
        page.field(0, "Start Time", date(&status["startTime"]));
    }
    page.labels_and_annotations(pod);
    if metadata["deletionTimestamp"].is_null()
        || matches!(status["phase"].text(), "Succeeded" | "Failed")
    {
        page.field(0, "Status", status["phase"].text());
    } else {
        page.field(
            0,
            "Status",
            format_args!(
                "Terminating (lasts {})",
                around.now.since(&metadata["deletionTimestamp"])
            ),
        );
        page.field(
            0,
            "Termination Grace Period",
            format_args!("{}s", count(&metadata["deletionGracePeriodSeconds"])),
        );
    }
    page.optional(0, "Reason", &status["reason"]);
    container::seccomp_profile(page, spec, [0, 0]);
    page.field(0, "IP", status["podIP"].text());
    page.heading(0, "IPs", status["podIP"].is_null());
    page.optional(1, "IP", &status["podIP"]);
    page.controlled_by(pod);
    if !spec["resources"].is_null() {
        page.heading(0, "Resources", false);
        container::resources(page, 1, &spec["resources"]);
    }
    container::all(page, spec, pod);
    let gates = spec["readinessGates"].items().iter().map(|gate| gate["conditionType"].text());
    truths(page, "Readiness Gates", gates, &status["conditions"]);
    let conditions = status["conditions"].items().iter().map(|condition| condition["type"].text());
    truths(page, "Conditions", conditions, &status["conditions"]);
    volume::all(page, spec, false);
    page.field(0, "QoS Class", status["qosClass"].text());
    placement(page, 0, spec);
    spread_constraints(page, 0, spec);
    around.events(page, pod);
}

/// Mirrors `DescribePodTemplate`.
pub fn template(page: &mut Page, template: &Value) {
    let (metadata, spec) = (&template["metadata"], &template["spec"]);
    page.heading(0, "Pod Template", false);
    page.labels(1, "Labels", &metadata["labels"]);
    if !metadata["annotations"].map().is_empty() {
        page.annotations(1, &metadata["annotations"]);
    }
    page.optional(1, "Service Account", &spec["serviceAccountName"]);
    container::all(page, spec, &Value::Null);
    volume::all(page, spec, true);
    spread_constraints(page, 1, spec);
    page.optional(1, "Priority Class Name", &spec["priorityClassName"]);
    placement(page, 1, spec);
}

fn truths<'v>(
    page: &mut Page,
    title: &str,
    types: impl ExactSizeIterator<Item = &'v str>,
    conditions: &Value,
) {
    if types.len() > 0 {
        page.line(0, format_args!("{title}:\n  Type\tStatus"));
    }
    for kind in types {
        page.line(
            1,
            format_args!("{kind} \t{} ", or_none(find(conditions, "type", kind)["status"].text())),
        );
    }
}

fn placement(page: &mut Page, level: usize, spec: &Value) {
    page.labels(level, "Node-Selectors", &spec["nodeSelector"]);
    let tolerations =
        spec["tolerations"].items().iter().sorted_by_key(|toleration| toleration["key"].text());
    page.list(level, "Tolerations", tolerations.map(toleration));
}

/// A taint, or the start of a toleration: `key=value:effect`.
pub fn taint(taint: &Value) -> String {
    let after =
        |mark, field| taint[field].as_str().map(|text| format!("{mark}{text}")).unwrap_or_default();
    format!("{}{}{}", taint["key"].text(), after('=', "value"), after(':', "effect"))
}

fn toleration(toleration: &Value) -> String {
    let mut text = taint(toleration);
    if toleration["operator"].text() == "Exists" {
        text += if text.is_empty() { "op=Exists" } else { " op=Exists" };
    }
    if let Some(seconds) = toleration["tolerationSeconds"].as_int() {
        text += &format!(" for {seconds}s");
    }
    text
}

fn spread_constraints(page: &mut Page, level: usize, spec: &Value) {
    let constraints = spec["topologySpreadConstraints"].items();
    if constraints.is_empty() {
        return;
    }
    let lines = constraints
        .iter()
        .sorted_by_key(|constraint| constraint["topologyKey"].text())
        .map(|constraint| {
            let (key, otherwise) =
                (constraint["topologyKey"].text(), constraint["whenUnsatisfiable"].text());
            let selector = constraint
                .map()
                .get("labelSelector")
                .map(|selector| format!(" for selector {}", label_selector(selector)));
            format!(
                "{key}:{otherwise} when max skew {} is exceeded{}",
                count(&constraint["maxSkew"]),
                selector.unwrap_or_default()
            )
        });
    page.list(level, "Topology Spread Constraints", lines);
}

//! HorizontalPodAutoscalers.

use super::Surroundings;
use super::page::Page;
use crate::kubectl::read::metric::Metric;
use crate::kubectl::read::text::{count, reference};
use crate::kubectl::read::time::date;
use crate::value::Value;

/// Mirrors `describeHorizontalPodAutoscalerV2`.
pub fn autoscaler(page: &mut Page, autoscaler: &Value, around: &Surroundings) {
    let (spec, status) = (&autoscaler["spec"], &autoscaler["status"]);
    page.name(autoscaler);
    page.labels_and_annotations(autoscaler);
    page.field(0, "CreationTimestamp", date(&autoscaler["metadata"]["creationTimestamp"]));
    page.field(0, "Reference", reference(&spec["scaleTargetRef"]));
    page.field(0, "Metrics", "( current / target )");
    Metric::all(autoscaler).iter().for_each(|each| metric(page, each));
    page.field(0, "Min replicas", count(&spec["minReplicas"]));
    page.field(0, "Max replicas", count(&spec["maxReplicas"]));
    if !spec["behavior"].is_null() {
        page.line(0, "Behavior:");
        direction(page, "Scale Up", &spec["behavior"]["scaleUp"]);
        direction(page, "Scale Down", &spec["behavior"]["scaleDown"]);
    }
    let [current, desired] = ["currentReplicas", "desiredReplicas"].map(|it| count(&status[it]));
    let title = format!("{} pods", spec["scaleTargetRef"]["kind"].text());
    page.field(0, &title, format_args!("{current} current / {desired} desired"));
    if !status["conditions"].is_null() {
        page.line(0, "Conditions:");
        page.titles(1, "Type\tStatus\tReason\tMessage");
    }
    for condition in status["conditions"].items() {
        let cells = ["type", "status", "reason", "message"].map(|field| condition[field].text());
        page.line(1, cells.join("\t"));
    }
    around.events(page, autoscaler);
}

fn metric(page: &mut Page, metric: &Metric) {
    let (source, mut level) = (metric.source, metric.level());
    let (name, resource) = (source["metric"]["name"].text(), source["name"].text());
    let aim = if metric.is_average() { "(target average value)" } else { "(target value)" };
    let share = if metric.is_average() { "" } else { "  (as a percentage of request)" };
    let title = match metric.kind {
        "External" => format!("{name:?} {aim}"),
        "Pods" => format!("{name:?} on pods"),
        "Object" => format!("{name:?} on {} {aim}", reference(&source["describedObject"])),
        "Resource" => format!("resource {resource} on pods{share}"),
        _ => format!(
            "resource {resource} of container {:?} on pods{share}",
            source["container"].text()
        ),
    };
    if level.ends_with('%') {
        level += &format!(" ({})", metric.current["averageValue"].text());
    }
    page.field(1, &title, format_args!("{level} / {}", metric.target()));
}

fn direction(page: &mut Page, title: &str, rules: &Value) {
    page.heading(1, title, false);
    if let Some(window) = rules["stabilizationWindowSeconds"].as_int() {
        page.line(2, format_args!("Stabilization Window: {window} seconds"));
    }
    page.line(2, format_args!("Select Policy: {}", rules["selectPolicy"].text()));
    page.line(2, "Policies:");
    for policy in rules["policies"].items() {
        let kind = policy["type"].text();
        let [value, period] = ["value", "periodSeconds"].map(|field| count(&policy[field]));
        page.line(3, format_args!("- Type: {kind}\tValue: {value}\tPeriod: {period} seconds"));
    }
}

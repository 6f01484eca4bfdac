//! HorizontalPodAutoscalers, in `autoscaling/v2` terms.

use super::at::At;
use crate::api::names;

const METRICS: [(&str, &str); 5] = [
    ("ContainerResource", "containerResource"),
    ("External", "external"),
    ("Object", "object"),
    ("Pods", "pods"),
    ("Resource", "resource"),
];

pub(super) fn spec(spec: At<'_>) {
    let (least, most) = (spec.field("minReplicas"), spec.field("maxReplicas"));
    least.positive("must be greater than or equal to 1");
    if most.int() < 1 {
        most.invalid_as(most.int(), "must be greater than 0");
    }
    if most.int() < least.int() {
        most.invalid_as(most.int(), "must be greater than or equal to `minReplicas`");
    }
    let target = spec.field("scaleTargetRef");
    reference(target);
    let version = target.field("apiVersion");
    if !version.text().contains('/') && target["kind"].text() != "ReplicationController" {
        version.invalid_as(version.text(), "apiVersion must specify API group");
    }
    spec.each("metrics", metric);
    if least.int() == 0
        && !spec["metrics"]
            .items()
            .iter()
            .any(|it| matches!(it["type"].text(), "Object" | "External"))
    {
        spec.field("metrics").forbidden("must specify at least one Object or External metric to support scaling to zero replicas");
    }
    for direction in ["scaleUp", "scaleDown"] {
        spec.field("behavior").with(direction, scaling_rules);
    }
}

fn reference(reference: At<'_>) {
    for name in ["kind", "name"] {
        reference.field(name).require_is(names::path_segment);
    }
}

fn metric(metric: At<'_>) {
    let sort = metric.field("type");
    if !sort.is_set() {
        sort.required("must specify a metric source type");
    }
    sort.showing(&sort.to_str().into()).one_of(&METRICS.map(|(sort, _)| sort));
    let expected = METRICS.iter().find(|(known, _)| *known == sort.text()).map(|(_, field)| *field);
    match expected {
        Some(name) if metric.has(name) => source(metric.field(name), name),
        Some(name) => {
            metric.field(name).required("must populate information for the given metric source")
        }
        None => return,
    }
    if metric.map().len() > 2 {
        for (_, name) in METRICS.into_iter().filter(|(_, name)| Some(*name) != expected) {
            metric.forbid(name, "must populate the given metric source only");
        }
    }
}

fn source(source: At<'_>, sort: &str) {
    let of_resource = matches!(sort, "resource" | "containerResource");
    if sort == "object" {
        reference(source.field("describedObject"));
    }
    if of_resource && !source.has("name") {
        source.field("name").required("must specify a resource name");
    } else if !of_resource && source["metric"]["name"].is_null() {
        source.field("metric").field("name").required("must specify a metric name");
    }
    if sort == "containerResource" && !source.has("container") {
        source.field("container").required("must specify a container");
    }
    let target = source.field("target");
    let [kind, value, average, share] =
        ["type", "value", "averageValue", "averageUtilization"].map(|name| target.field(name));
    if !kind.is_set() {
        kind.required("must specify a metric target type");
    }
    if !matches!(kind.text(), "Utilization" | "Value" | "AverageValue") {
        kind.invalid_as(kind.text(), "must be either Utilization, Value, or AverageValue");
    }
    value.positive("must be positive");
    average.positive("must be positive");
    share.positive("must be greater than 0");
    let other = if of_resource { share } else { value };
    match (sort, average.is_set(), other.is_set()) {
        ("pods", false, _) => average.required("must specify a positive target averageValue"),
        ("object", false, false) => {
            average.required("must set either a target value or averageValue")
        }
        ("external", false, false) => {
            average.required("must set either a target value for metric or a per-pod target")
        }
        ("external", true, true) => {
            value.forbidden("may not set both a target value for metric and a per-pod target")
        }
        (_, false, false) => {
            share.required("must set either a target raw value or a target utilization")
        }
        (_, true, true) if of_resource => {
            average.forbidden("may not set both a target raw value and a target utilization")
        }
        _ => {}
    }
}

fn scaling_rules(rules: At<'_>) {
    let at_most = |seconds: At<'_>, limit: i64| {
        if seconds.int() > limit {
            seconds.invalid(format_args!("must be less than or equal to {limit}"));
        }
    };
    let window = rules.field("stabilizationWindowSeconds");
    if window.int() < 0 {
        window.invalid("must be greater than or equal to zero");
    }
    at_most(window, 3600);
    rules.field("selectPolicy").one_of(&["Disabled", "Max", "Min"]);
    if rules["policies"].items().is_empty() {
        rules.field("policies").required("must specify at least one Policy");
    }
    rules.each("policies", |policy| {
        policy.field("type").showing(&policy["type"].to_str().into()).one_of(&["Percent", "Pods"]);
        for number in ["value", "periodSeconds"].map(|name| policy.field(name)) {
            number.showing(&number.int().into()).positive("must be greater than zero");
        }
        at_most(policy.field("periodSeconds"), 1800);
    });
}

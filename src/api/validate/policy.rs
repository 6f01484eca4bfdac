//! Kinds that set bounds on pods: budgets, quotas, limit ranges, priority and runtime classes.

use super::at::{At, Seen};
use super::resources::{self, Place};
use super::{meta, placement, workload};
use crate::api::names;
use crate::api::quantity::milli;
use crate::value::Value;

const SCOPES: &[&str] = &[
    "Terminating",
    "NotTerminating",
    "BestEffort",
    "NotBestEffort",
    "PriorityClass",
    "CrossNamespacePodAffinity",
    "VolumeAttributesClass",
];

pub(super) fn disruption_budget(spec: At<'_>) {
    if spec.has("minAvailable") && spec.has("maxUnavailable") {
        spec.invalid("minAvailable and maxUnavailable cannot be both set");
    }
    for amount in ["minAvailable", "maxUnavailable"].map(|name| spec.field(name)) {
        workload::int_or_percent(amount);
        workload::at_most_everything(amount);
    }
    meta::label_selector(spec.field("selector"));
    spec.field("unhealthyPodEvictionPolicy").one_of(&["AlwaysAllow", "IfHealthyBudget"]);
}

pub(super) fn quota(spec: At<'_>, old: Option<&Value>) {
    let hard = spec.field("hard");
    for (name, _) in hard.map().iter() {
        resources::entry(hard.key(name), name, Place::Quota);
    }
    let check_scope = |at: At<'_>, scope: &str| {
        if !SCOPES.contains(&scope) {
            at.invalid("unsupported scope");
        }
        if hard.map().iter().any(|(name, _)| !scope_covers(scope, name)) {
            at.invalid("unsupported scope applied to resource");
        }
    };
    let scopes = spec.field("scopes");
    scopes.items().iter().for_each(|scope| check_scope(scopes, scope.text()));
    let has = |scope: &str| scopes.items().contains(&scope.into());
    if has("BestEffort") && has("NotBestEffort") || has("Terminating") && has("NotTerminating") {
        scopes.invalid("conflicting scopes");
    }
    let selector = spec.field("scopeSelector");
    let rules = selector.field("matchExpressions");
    // Upstream leaves the index out of these paths.
    for rule in rules.items().iter().map(|rule| rules.showing(rule)) {
        let (scope, operator) = (rule["scopeName"].text(), rule.field("operator"));
        check_scope(rule.field("scopeName").showing(&scope.into()), scope);
        if SCOPES.contains(&scope) && !scope.ends_with("Class") && operator.text() != "Exists" {
            operator.invalid("must be 'Exists' when scope is any of ResourceQuotaScopeTerminating, ResourceQuotaScopeNotTerminating, ResourceQuotaScopeBestEffort, ResourceQuotaScopeNotBestEffort or ResourceQuotaScopeCrossNamespacePodAffinity");
        }
        if !meta::set_operator(rule) {
            operator.invalid_as(operator.text(), "not a valid selector operator");
        }
    }
    if old.is_some_and(|old| {
        SCOPES.iter().any(|&scope| has(scope) != old["scopes"].items().contains(&scope.into()))
    }) {
        scopes.invalid("field is immutable");
    }
}

fn scope_covers(scope: &str, resource: &str) -> bool {
    let computes = matches!(resource.rsplit('.').next(), Some("cpu" | "memory"));
    match scope {
        _ if !resources::is_standard(resource) || !SCOPES.contains(&scope) => true,
        "BestEffort" => resource == "pods",
        "VolumeAttributesClass" => {
            matches!(resource, "persistentvolumeclaims" | "requests.storage")
        }
        _ => resource == "pods" || computes,
    }
}

pub(super) fn limit_range(spec: At<'_>) {
    let mut seen = Seen::new();
    spec.each("limits", |item| {
        if seen.repeats(item["type"].to_str()) {
            item.field("type").duplicate();
        }
        limit(item);
    });
}

fn limit(limit: At<'_>) {
    let sort = limit.field("type");
    if sort.passes(|sort| sort.is(names::qualified_name))
        && !sort.text().contains('/')
        && !matches!(sort.text(), "Pod" | "Container" | "PersistentVolumeClaim")
    {
        sort.invalid("must be a standard limit type or fully qualified");
    }
    let place =
        if matches!(sort.text(), "Pod" | "Container") { Place::Container } else { Place::Other };
    for list in ["max", "min", "default", "defaultRequest", "maxLimitRequestRatio"]
        .map(|name| limit.field(name))
    {
        list.map()
            .iter()
            .for_each(|(name, _)| resources::resource_name(list.key(name), name, place));
    }
    if sort.text() == "Pod" {
        for name in ["default", "defaultRequest"] {
            limit.forbid(name, "may not be specified when `type` is 'Pod'");
        }
    }
    if sort.text() == "PersistentVolumeClaim"
        && limit["min"]["storage"].is_null()
        && limit["max"]["storage"].is_null()
    {
        limit.field("limits").required(
            "either minimum or maximum storage value is required, but neither was provided",
        );
    }
    // The field that is blamed, then the two that must be in order with their names in prose.
    const ORDER: [(&str, [&str; 4]); 6] = [
        ("min", ["min", "min", "max", "max"]),
        ("defaultRequest", ["min", "min", "defaultRequest", "default request"]),
        ("defaultRequest", ["defaultRequest", "default request", "max", "max"]),
        ("defaultRequest", ["defaultRequest", "default request", "default", "default limit"]),
        ("default", ["min", "min", "default", "default"]),
        ("default", ["default", "default", "max", "max"]),
    ];
    for (blamed, [lower, lower_words, upper, upper_words]) in ORDER {
        for (name, low) in limit[lower].map().iter() {
            let high = &limit[upper][name];
            if !high.is_null() && milli(low) > milli(high) {
                let (low, high) = (low.text(), high.text());
                limit.field(blamed).key(name).invalid(format_args!(
                    "{lower_words} value {low} is greater than {upper_words} value {high}"
                ));
            }
        }
    }
    let ratios = limit.field("maxLimitRequestRatio");
    for (name, ratio) in ratios.map().iter() {
        let (text, ratio) = (ratio.text(), milli(ratio).unwrap_or(0) as f64 / 1000.0);
        let bounds = milli(&limit["max"][name]).zip(milli(&limit["min"][name]));
        if ratio < 1.0 {
            ratios.key(name).invalid(format_args!("ratio {text} is less than 1"));
        }
        if let Some(widest) =
            bounds.map(|(max, min)| max as f64 / min as f64).filter(|widest| ratio > *widest)
        {
            ratios
                .key(name)
                .invalid(format_args!("ratio {text} is greater than max/min = {widest:.6}"));
        }
    }
}

pub(super) fn priority_class(class: At<'_>, old: Option<&Value>) {
    let (name, value) = (class["metadata"]["name"].text(), class.field("value"));
    if !name.starts_with("system-") {
        if value.int() > 1_000_000_000 {
            value.forbidden("maximum allowed value of a user defined priority is 1000000000");
        }
    } else if !matches!(name, "system-cluster-critical" | "system-node-critical") {
        class.field("metadata").field("name").forbidden(format_args!(
            "priority class names with 'system-' prefix are reserved for system use only. error: {name} is not a known system priority class"
        ));
    }
    class.field("preemptionPolicy").one_of(&["PreemptLowerPriority", "Never"]);
    let Some(old) = old else { return };
    if old["value"] != *value {
        value.forbidden("may not be changed in an update.");
    }
    class.immutable("preemptionPolicy", old);
}

pub(super) fn runtime_class(class: At<'_>, old: Option<&Value>) {
    class.field("handler").is(names::dns_label);
    let scheduling = class.field("scheduling");
    meta::labels(scheduling.field("nodeSelector"));
    scheduling.each("tolerations", placement::toleration);
    old.inspect(|old| class.immutable("handler", old));
}

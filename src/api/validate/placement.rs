//! What decides a pod's node: affinity, spread constraints, tolerations and taints.

use rustc_hash::FxHashMap;

use super::at::{At, Seen};
use super::meta;
use crate::api::{keys, names};

pub(super) fn affinity(affinity: At<'_>) {
    affinity.with("nodeAffinity", |rules| {
        rules.with(keys::REQUIRED_TERMS, node_selector);
        rules.each(keys::PREFERRED_TERMS, |preference| {
            weight(preference);
            node_term(preference.field("preference"), false);
        });
    });
    for name in ["podAffinity", "podAntiAffinity"] {
        affinity.with(name, |rules| {
            rules.each(keys::REQUIRED_TERMS, pod_term);
            rules.each(keys::PREFERRED_TERMS, |preference| {
                weight(preference);
                pod_term(preference.field("podAffinityTerm"));
            });
        });
    }
}

fn weight(preference: At<'_>) {
    let weight = preference.field("weight");
    if !(1..=100).contains(&weight.int()) {
        weight.invalid_as(weight.int(), "must be in the range 1-100");
    }
}

pub(super) fn node_selector(selector: At<'_>) {
    if !selector.has("nodeSelectorTerms") {
        selector.field("nodeSelectorTerms").required("must have at least one node selector term");
    }
    selector.each("nodeSelectorTerms", |term| node_term(term, true));
}

fn node_term(term: At<'_>, required: bool) {
    let bad_operator = |rule: At<'_>| {
        rule.field("operator").invalid_as(rule["operator"].text(), "not a valid selector operator")
    };
    term.each("matchExpressions", |rule| {
        if !matches!(rule["operator"].text(), "Gt" | "Lt") {
            if !meta::set_operator(rule) {
                bad_operator(rule);
            }
        } else if rule["values"].items().len() != 1 {
            rule.field("values")
                .required("must be specified single value when `operator` is 'Lt' or 'Gt'");
        }
        rule.field("key").is(names::qualified_name);
        if required {
            rule.each("values", |value| value.is(names::label_value));
        }
    });
    term.each("matchFields", |rule| {
        if !matches!(rule["operator"].text(), "In" | "NotIn") {
            bad_operator(rule);
        } else if rule["values"].items().len() != 1 {
            rule.field("values").required(
                "must be only one value when `operator` is 'In' or 'NotIn' for node field selector",
            );
        }
        if rule["key"].text() == "metadata.name" {
            rule.each("values", |name| name.is(names::dns_subdomain));
        } else {
            rule.field("key").invalid_as(rule["key"].text(), "not a valid field selector key");
        }
    });
}

fn pod_term(term: At<'_>) {
    meta::label_selector(term.field("labelSelector"));
    meta::label_selector(term.field("namespaceSelector"));
    for name in term["namespaces"].items() {
        term.field("namespace").text_is(name.text(), names::dns_label);
    }
    label_keys(term);
    let key = term.field("topologyKey");
    if !key.is_set() {
        key.required("can not be empty");
    }
    key.is(names::qualified_name);
}

fn label_keys(term: At<'_>) {
    for name in ["matchLabelKeys", "mismatchLabelKeys"] {
        if !term.has("labelSelector") {
            term.forbid(name, "must not be specified when labelSelector is not set");
        }
        term.each(name, |key| key.is(names::qualified_name));
    }
}

pub(super) fn spread_constraints(constraints: At<'_>) {
    let mut last_with = FxHashMap::default();
    for (index, constraint) in constraints.list().enumerate() {
        let [skew, key, action] =
            ["maxSkew", "topologyKey", "whenUnsatisfiable"].map(|name| constraint.field(name));
        if skew.int() <= 0 {
            skew.invalid_as(skew.int(), "must be greater than zero");
        }
        if !key.is_set() {
            key.required("can not be empty");
        }
        action.showing(&action.to_str().into()).one_of(&["DoNotSchedule", "ScheduleAnyway"]);
        if let Some(earlier) = last_with.insert((key.to_str(), action.to_str()), index) {
            let pair = format!("{{{}, {}}}", key.text(), action.text());
            constraints
                .index(earlier)
                .field("{topologyKey, whenUnsatisfiable}")
                .showing(&pair.into())
                .duplicate();
        }
        constraint.with("minDomains", |domains| {
            domains.positive("must be greater than zero");
            if action.text() != "DoNotSchedule" {
                domains.invalid(format_args!(
                    "can only use minDomains if whenUnsatisfiable=DoNotSchedule, not {}",
                    action.text()
                ));
            }
        });
        for name in ["nodeAffinityPolicy", "nodeTaintsPolicy"] {
            constraint.field(name).one_of(&["Honor", "Ignore"]);
        }
        label_keys(constraint);
        meta::label_selector(constraint.field("labelSelector"));
    }
}

pub(super) fn toleration(toleration: At<'_>) {
    let [key, operator, effect] = ["key", "operator", "effect"].map(|name| toleration.field(name));
    key.if_set_is(names::qualified_name);
    if !key.is_set() && operator.text() != "Exists" {
        operator.invalid_as(operator.text(), "operator must be Exists when `key` is empty, which means \"match all values and all keys\"");
    }
    if toleration.has("tolerationSeconds") && effect.text() != "NoExecute" {
        effect.invalid_as(
            effect.text(),
            "effect must be 'NoExecute' when `tolerationSeconds` is set",
        );
    }
    // Upstream reports a wrong value under the operator.
    match (operator.text(), toleration["value"].text()) {
        ("" | "Equal", value) => operator.text_is(value, names::label_value),
        ("Exists", "") => {}
        ("Exists", value) => {
            operator.invalid_as(value, "value must be empty when `operator` is 'Exists'")
        }
        _ => operator.unsupported(&["Equal", "Exists"]),
    }
    effect.one_of(keys::TAINT_EFFECTS);
}

pub(super) fn taints(node: At<'_>) {
    let mut seen = Seen::new();
    // Upstream reports a Node's taints under its metadata.
    node.field("metadata").showing(&node["spec"]).each("taints", |taint| {
        taint.field("key").is(names::qualified_name);
        taint.field("value").is(names::label_value);
        taint.field("effect").require_one_of(keys::TAINT_EFFECTS);
        if seen.repeats((taint["key"].to_str(), taint["effect"].to_str())) {
            taint.report(
                format_args!("Duplicate value: {}", *taint),
                "taints must be unique by key and effect pair",
            );
        }
    });
}

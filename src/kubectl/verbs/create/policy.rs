//! `kubectl create quota`, `poddisruptionbudget` and `priorityclass`.

use super::{finish, generated, name};
use crate::api::Kind;
use crate::kubectl::context::Context;
use crate::kubectl::failure::{Failure, refuse};
use crate::kubectl::verbs::forms::{label_selector, read_amounts};
use crate::map;
use crate::value::{Map, Value};

pub fn quota(context: &mut Context) -> Result<(), Failure> {
    let (name, mut spec) = (name(context)?, Map::new());
    if let Some(hard) = context.args.text("hard") {
        spec.insert("hard", read_amounts(hard)?.into_iter().collect::<Map>());
    }
    if let Some(scopes) = context.args.text("scopes") {
        if scopes.split(',').any(str::is_empty) {
            refuse!("invalid resource quota scope \"\"");
        }
        spec.insert("scopes", scopes.split(',').collect::<Value>());
    }
    let body = map! { "spec" => spec, "status" => map! {} };
    finish(context, &generated(context, Kind::ResourceQuota, name, body), "quota:")
}

pub fn disruption_budget(context: &mut Context) -> Result<(), Failure> {
    let (name, args) = (name(context)?, context.args);
    let Some(selector) = args.text("selector") else { refuse!("a selector must be specified") };
    let (flag, field, bound) = match (args.text("min-available"), args.text("max-unavailable")) {
        (Some(least), None) => ("min-available", "minAvailable", least),
        (None, Some(most)) => ("max-unavailable", "maxUnavailable", most),
        (None, None) => refuse!("one of min-available or max-unavailable must be specified"),
        _ => refuse!("min-available and max-unavailable cannot be both specified"),
    };
    let digits = bound.strip_suffix('%').unwrap_or(bound);
    if digits.is_empty() || !digits.bytes().all(|digit| digit.is_ascii_digit()) {
        refuse!("invalid format specified for {flag}");
    }
    let bound = bound.parse::<i32>().map_or(bound.into(), Value::from);
    let counts = ["currentHealthy", "desiredHealthy", "disruptionsAllowed", "expectedPods"];
    let body = map! {
        "spec" => map! { field => bound, "selector" => label_selector(selector)? },
        "status" => counts.into_iter().map(|count| (count, 0)).collect::<Map>(),
    };
    let target = generated(context, Kind::PodDisruptionBudget, name, body);
    finish(context, &target, "poddisruptionbudgets:")
}

pub fn priority_class(context: &mut Context) -> Result<(), Failure> {
    let (name, args) = (name(context)?, context.args);
    let mut body = map! {
        "preemptionPolicy" => args.text("preemption-policy").unwrap_or("PreemptLowerPriority"),
        "value" => args.int("value").unwrap_or(0),
    };
    if let Some(description) = args.text("description") {
        body.insert("description", description);
    }
    if args.is_on("global-default") {
        body.insert("globalDefault", true);
    }
    finish(context, &generated(context, Kind::PriorityClass, name, body), "priorityclass:")
}

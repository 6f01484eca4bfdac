//! The descriptions of quotas, limit ranges, disruption budgets and priority classes.

use itertools::Itertools;

use super::{Page, Surroundings};
use crate::api::Kind;
use crate::api::quantity::Quantity;
use crate::kubectl::read::text::{UNSET, label_selector, labels, or, scalar};
use crate::value::Value;

/// Mirrors `describeQuota`.
pub fn quota(page: &mut Page, quota: &Value, _: &Surroundings) {
    page.name(quota);
    scopes(page, 0, " *", quota);
    page.titles(0, "Resource\tUsed\tHard");
    for (resource, hard) in quota["status"]["hard"].map().iter() {
        let amounts = [&quota["status"]["used"][resource], hard].map(|it| Quantity::read(it).ok());
        let used =
            amounts[0].zip(amounts[1]).map(|(used, hard)| used.in_notation_of(hard).canonical());
        page.line(
            0,
            format_args!("{resource}\t{}\t{}", used.as_deref().unwrap_or("0"), hard.text()),
        );
    }
}

fn scopes(page: &mut Page, level: usize, bullet: &str, quota: &Value) {
    let scopes = quota["spec"]["scopes"].items().iter().map(Value::text).sorted().collect_vec();
    if !scopes.is_empty() {
        page.field(level, "Scopes", scopes.join(", "));
    }
    for scope in scopes {
        let (which, what) = match scope {
            "Terminating" => (
                "have an active deadline",
                "have a limited lifespan on a node before being actively terminated by the system",
            ),
            "NotTerminating" => (
                "do not have an active deadline",
                "usually include long running pods whose container command is not expected to terminate",
            ),
            "BestEffort" => {
                ("do not have resource requirements set", "have a best effort quality of service")
            }
            "NotBestEffort" => (
                "have at least one resource requirement set",
                "have a burstable or guaranteed quality of service",
            ),
            _ => continue,
        };
        page.line(
            level,
            format_args!("{bullet} Matches all pods that {which}. These pods {what}."),
        );
    }
}

/// The end of a namespace's description. Mirrors `DescribeResourceQuotas` and `DescribeLimitRanges`.
pub fn of_namespace(page: &mut Page, namespace: &str, around: &Surroundings) {
    let quotas = around.list(Kind::ResourceQuota, Some(namespace));
    page.line(0, if quotas.is_empty() { "\nNo resource quota." } else { "\nResource Quotas" });
    for quota in &quotas {
        page.field(1, "Name", quota["metadata"]["name"].text());
        scopes(page, 1, "*", quota);
        page.line(1, "Resource\tUsed\tHard");
        page.line(1, "--------\t---\t---");
        for (resource, hard) in quota["status"]["hard"].map().texts() {
            let used = or(quota["status"]["used"][resource].text(), "0");
            page.line(1, format_args!("{resource}\t{used}\t{hard}"));
        }
    }
    let ranges = around.list(Kind::LimitRange, Some(namespace));
    if ranges.is_empty() {
        return page.line(0, "\nNo LimitRange resource.");
    }
    page.line(0, "\nResource Limits");
    limits(page, " ", &ranges);
}

pub fn limit_range(page: &mut Page, range: &Value, _: &Surroundings) {
    page.name(range);
    limits(page, "", std::slice::from_ref(range));
}

fn limits(page: &mut Page, indent: &str, ranges: &[Value]) {
    for line in [
        "Type\tResource\tMin\tMax\tDefault Request\tDefault Limit\tMax Limit/Request Ratio",
        "----\t--------\t---\t---\t---------------\t-------------\t-----------------------",
    ] {
        page.line(0, format_args!("{indent}{line}"));
    }
    for limit in ranges.iter().flat_map(|range| range["spec"]["limits"].items()) {
        let columns = ["min", "max", "defaultRequest", "default", "maxLimitRequestRatio"]
            .map(|field| limit[field].map());
        let resources = columns.iter().flat_map(|column| column.texts()).map(|(name, _)| name);
        for resource in resources.sorted().dedup() {
            let cells = columns.iter().map(|column| or(column[resource].text(), "-")).join("\t");
            page.line(0, format_args!("{indent}{}\t{resource}\t{cells}", limit["type"].text()));
        }
    }
}

pub fn disruption_budget(page: &mut Page, budget: &Value, around: &Surroundings) {
    let (spec, status) = (&budget["spec"], &budget["status"]);
    page.name(budget);
    for (title, field) in [("Min available", "minAvailable"), ("Max unavailable", "maxUnavailable")]
    {
        if !spec[field].is_null() {
            page.field(0, title, scalar(&spec[field]));
        }
    }
    match &spec["selector"] {
        Value::Null => page.field(0, "Selector", UNSET),
        selector => page.field(0, "Selector", label_selector(selector)),
    }
    page.line(0, "Status:");
    page.field(2, "Allowed disruptions", scalar(&status["disruptionsAllowed"]));
    page.field(2, "Current", scalar(&status["currentHealthy"]));
    page.field(2, "Desired", scalar(&status["desiredHealthy"]));
    page.field(2, "Total", scalar(&status["expectedPods"]));
    around.events(page, budget);
}

pub fn priority_class(page: &mut Page, class: &Value, around: &Surroundings) {
    page.name(class);
    page.field(0, "Value", class["value"].as_int().unwrap_or(0));
    page.field(0, "GlobalDefault", class["globalDefault"].is_true());
    page.field(0, "PreemptionPolicy", class["preemptionPolicy"].text());
    page.field(0, "Description", class["description"].text());
    page.field(0, "Annotations", labels(class["metadata"]["annotations"].map()));
    around.events(page, class);
}

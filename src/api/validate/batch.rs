//! Jobs and CronJobs.

use super::at::{At, Seen};
use super::{meta, pod, workload};
use crate::api::{Schedule, Selector, cron, keys, names};
use crate::map;
use crate::value::Value;

pub(super) fn job(job: At<'_>, old: Option<&Value>) {
    let spec = job.field("spec");
    let name = &job["metadata"]["name"];
    if !spec["manualSelector"].is_true() && !name.is_null() {
        generated_selector(spec, name);
    }
    if spec["completionMode"].text() == "Indexed" && spec.field("completions").int() > 0 {
        let last_host =
            format!("{}-{}", name.text().replace("-#", "-"), spec.field("completions").int() - 1);
        if !names::dns_label(&last_host).is_empty() {
            job.field("metadata").field("name").invalid(format_args!(
                "will not able to create pod with invalid DNS label: {last_host}"
            ));
        }
    }
    job_spec(spec, old);
    let selector = spec.field("selector");
    selector.require();
    if meta::label_selector(selector) {
        workload::match_template(spec, &Selector::from_label_selector(&selector));
    }
    let Some(old) = old else { return };
    if spec["completionMode"].text() != "Indexed" {
        spec.immutable("completions", old);
    } else if spec["completions"] != old["completions"]
        && spec["completions"] != spec["parallelism"]
    {
        spec.field("completions").invalid("can only be modified in tandem with spec.parallelism");
    }
    spec.immutable("selector", old);
    // A Job that has been suspended from the start may still be steered to other nodes.
    if !old["suspend"].is_true()
        || without_placement(&spec["template"]) != without_placement(&old["template"])
    {
        spec.immutable("template", old);
    }
    for name in
        ["completionMode", "podFailurePolicy", "backoffLimitPerIndex", "managedBy", "successPolicy"]
    {
        spec.immutable(name, old);
    }
}

fn without_placement(template: &Value) -> Value {
    let mut spec = template["spec"].clone();
    spec.map_mut().retain(|key, _| {
        !matches!(key.as_str(), "nodeSelector" | "tolerations" | "schedulingGates")
    });
    spec.at_mut(&["affinity"]).map_mut().remove("nodeAffinity");
    spec
}

/// Mirrors `validateGeneratedSelector`: the selector may use only the generated labels.
fn generated_selector(spec: At<'_>, name: &Value) {
    let uid = &spec["selector"]["matchLabels"][keys::JOB_UID];
    let generated = map! {
        keys::LEGACY_JOB_UID => uid.clone(),
        keys::LEGACY_JOB_NAME => name.clone(),
        keys::JOB_UID => uid.clone(),
        keys::JOB_NAME => name.clone(),
    };
    let template = spec.field("template");
    let metadata = template.field("metadata");
    let labels = metadata.field("labels");
    for (key, value) in
        generated.iter().filter(|(key, value)| !labels.has(key) || labels[key] != **value)
    {
        let (label, rule) = (labels.key(key), format!("must be '{}'", value.text()));
        if label.is_set() { label.showing(&labels).invalid(rule) } else { label.required(rule) }
    }
    if !Selector::from_label_selector(&spec["selector"]).matches(&generated) {
        spec.field("selector").invalid("`selector` not auto-generated");
    }
}

fn job_spec(spec: At<'_>, old: Option<&Value>) {
    spec.all_non_negative(&[
        "parallelism",
        "completions",
        "activeDeadlineSeconds",
        "backoffLimit",
        "ttlSecondsAfterFinished",
        "backoffLimitPerIndex",
        "maxFailedIndexes",
    ]);
    if spec.has("maxFailedIndexes") && !spec.has("backoffLimitPerIndex") {
        spec.field("backoffLimitPerIndex").required("when maxFailedIndexes is specified");
    }
    spec.field("managedBy").if_set_is(super::network::domain_prefixed_path);
    spec.field("completionMode").one_of(&["NonIndexed", "Indexed"]);
    if spec["completionMode"].text() != "Indexed" {
        for name in ["backoffLimitPerIndex", "maxFailedIndexes", "successPolicy"] {
            spec.with(name, |field| field.invalid("requires indexed completion mode"));
        }
    } else if !spec.has("completions") {
        spec.field("completions").required("when completion mode is Indexed");
    } else if spec.field("maxFailedIndexes").int() > spec.field("completions").int() {
        spec.field("maxFailedIndexes").invalid("must be less than or equal to completions");
    }
    spec.with("successPolicy", |policy| success_policy(policy, spec.field("completions").int()));
    let has_policy = spec.has("podFailurePolicy");
    spec.field("podFailurePolicy").each("rules", |rule| failure_rule(rule, &spec));
    spec.field("podReplacementPolicy").one_of(if has_policy {
        &["Failed"]
    } else {
        &["Failed", "TerminatingOrFailed"]
    });
    let template = spec.field("template");
    pod::template(template, old.map(|old| &old["template"]));
    let pod = template.field("spec");
    let restart = pod.field("restartPolicy");
    match restart.text() {
        "Always" => restart.required("valid values: \"OnFailure\", \"Never\""),
        "OnFailure" if has_policy => {
            restart.invalid("only \"Never\" is supported when podFailurePolicy is specified")
        }
        _ => restart.one_of(&["OnFailure", "Never"]),
    }
}

fn success_policy(policy: At<'_>, completions: i64) {
    if !policy.has("rules") {
        policy
            .field("rules")
            .required("at least one rules must be specified when the successPolicy is specified");
    }
    policy.each("rules", |rule| {
        if rule.map().is_empty() {
            rule.required("at least one of succeededCount or succeededIndexes must be specified");
        }
        rule.with("succeededIndexes", |indexes| {
            let mut previous = -1;
            for word in indexes.text().split([',', '-']) {
                let problem = match word.parse::<i64>() {
                    Err(_) => "cannot convert string to integer for index",
                    Ok(index) if index >= completions => "too large index",
                    Ok(index) if index <= std::mem::replace(&mut previous, index) => {
                        "non-increasing order"
                    }
                    Ok(_) => continue,
                };
                return indexes
                    .invalid(format_args!("error parsing succeededIndexes: {problem}: {word:?}"));
            }
        });
        let count = rule.field("succeededCount");
        count.non_negative();
        if count.int() > completions {
            count.invalid(format_args!(
                "must be less than or equal to {completions} (the number of specified completions)"
            ));
        }
    });
}

fn failure_rule(rule: At<'_>, job: &Value) {
    let action = rule.field("action");
    action.require_one_of(&["Count", "FailIndex", "FailJob", "Ignore"]);
    if action.text() == "FailIndex" && job["backoffLimitPerIndex"].is_null() {
        action.invalid("requires the backoffLimitPerIndex to be set");
    }
    rule.with("onExitCodes", |codes| {
        codes.field("operator").require_one_of(&["In", "NotIn"]);
        codes.with("containerName", |name| {
            let mut containers = pod::containers(&job["template"]["spec"]);
            if !containers.any(|container| container["name"] == *name) {
                name.invalid(
                    "must be one of the container or initContainer names in the pod template",
                );
            }
        });
        let values = codes.field("values");
        if !values.is_set() {
            values.invalid("at least one value is required");
        }
        for value in
            values.list().filter(|value| value.int() == 0 && codes["operator"].text() == "In")
        {
            value.invalid("must not be 0 for the In operator");
        }
        let mut seen = Seen::new();
        values.list().filter(|value| seen.repeats(value.int())).for_each(|value| value.duplicate());
        if !values.items().is_sorted_by_key(Value::as_int) {
            values.invalid("must be ordered");
        }
    });
    rule.each("onPodConditions", |pattern| {
        pattern.field("type").is(names::qualified_name);
        pattern.field("status").one_of(&["False", "True", "Unknown"]);
    });
    match (rule.has("onExitCodes"), rule.has("onPodConditions")) {
        (true, true) => {
            rule.invalid("specifying both OnExitCodes and OnPodConditions is not supported")
        }
        (false, false) => {
            rule.invalid("specifying one of OnExitCodes and OnPodConditions is required")
        }
        _ => {}
    }
}

pub(super) fn cron_job(cron_job: At<'_>, old: Option<&Value>) {
    let spec = cron_job.field("spec");
    let schedule = spec.field("schedule");
    if schedule.text().contains("TZ") {
        schedule.invalid("cannot use TZ or CRON_TZ in schedule, use timeZone field instead");
    } else if schedule.require()
        && let Err(why) = Schedule::parse(schedule.text())
    {
        schedule.invalid(why);
    }
    spec.field("startingDeadlineSeconds").non_negative();
    spec.with("timeZone", |zone| {
        if cron::time_zone(zone.text()).is_none() {
            zone.invalid(format_args!("unknown time zone {}", zone.text()));
        }
    });
    spec.field("concurrencyPolicy").one_of(&["Allow", "Forbid", "Replace"]);
    let template = spec.field("jobTemplate");
    let job = template.field("spec");
    job_spec(job, old.map(|old| &old["jobTemplate"]["spec"]));
    job.with("selector", |selector| selector.invalid("`selector` will be auto-generated"));
    if job["manualSelector"].is_true() {
        job.field("manualSelector")
            .report("Unsupported value: true", "supported values: \"nil\", \"false\"");
    }
    spec.all_non_negative(&["successfulJobsHistoryLimit", "failedJobsHistoryLimit"]);
    // Its Jobs' names add 11 characters, and must fit in a label.
    if cron_job["metadata"]["name"].text().len() > 52 {
        cron_job.field("metadata").field("name").invalid("must be no more than 52 characters");
    }
}

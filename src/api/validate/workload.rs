//! ReplicationControllers and the kinds of the `apps` group.

use super::at::At;
use super::{meta, pod, storage};
use crate::api::{Selector, names, scaled};
use crate::value::Value;

const MISMATCH: &str = "`selector` does not match template `labels`";

pub(super) fn replication_controller(spec: At<'_>, old: Option<&Value>) {
    spec.field("minReadySeconds").non_negative();
    spec.field("selector").require();
    spec.field("replicas").non_negative();
    if spec.field("template").require() && selection_changed(&spec, old) {
        match_template(spec, &Selector::from_map(spec["selector"].map()));
        long_running_template(spec, old, "ReplicationController");
    }
}

pub(super) fn replica_set(spec: At<'_>, old: Option<&Value>) {
    spec.all_non_negative(&["replicas", "minReadySeconds"]);
    selected_pods(spec, old, "deployment", "ReplicaSet");
    old.inspect(|old| spec.immutable("selector", old));
}

pub(super) fn deployment(spec: At<'_>, old: Option<&Value>) {
    spec.field("replicas").non_negative();
    selected_pods(spec, old, "deployment", "ReplicaSet");
    let strategy = spec.field("strategy");
    match strategy["type"].text() {
        "Recreate" => strategy
            .forbid("rollingUpdate", "may not be specified when strategy `type` is 'Recreate'"),
        "RollingUpdate" => {
            let rolling = strategy.field("rollingUpdate");
            let [unavailable, surge] =
                ["maxUnavailable", "maxSurge"].map(|name| rolling.field(name));
            if [unavailable, surge].map(int_or_percent) == [0, 0] {
                unavailable.invalid("may not be 0 when `maxSurge` is 0");
            }
            at_most_everything(unavailable);
        }
        _ => strategy.showing(&strategy["type"]).unsupported(&["Recreate", "RollingUpdate"]),
    }
    spec.all_non_negative(&["minReadySeconds", "revisionHistoryLimit", "progressDeadlineSeconds"]);
    let deadline = spec.field("progressDeadlineSeconds");
    if deadline.int() <= spec.field("minReadySeconds").int() {
        deadline.invalid("must be greater than minReadySeconds");
    }
    old.inspect(|old| spec.immutable("selector", old));
}

pub(super) fn daemon_set(spec: At<'_>, old: Option<&Value>) {
    old.inspect(|old| spec.immutable("selector", old));
    let selector = spec.field("selector");
    if meta::label_selector(selector) {
        match_template(spec, &Selector::from_label_selector(&selector));
    }
    if selector.is_set() && selector.map().is_empty() {
        selector.invalid("empty selector is invalid for daemonset");
    }
    long_running_template(spec, old, "DaemonSet");
    spec.field("minReadySeconds").non_negative();
    let strategy = spec.field("updateStrategy");
    match strategy["type"].text() {
        "OnDelete" => {}
        "RollingUpdate" => {
            let rolling = strategy.field("rollingUpdate");
            let [unavailable, surge] =
                ["maxUnavailable", "maxSurge"].map(|name| rolling.field(name));
            let amounts = [unavailable, surge].map(int_or_percent);
            [unavailable, surge].into_iter().for_each(at_most_everything);
            match amounts {
                [0, 0] => unavailable.required("cannot be 0 when maxSurge is 0"),
                [0, _] | [_, 0] => {}
                _ => surge.invalid("may not be set when maxUnavailable is non-zero"),
            }
        }
        _ => strategy.showing(&strategy["type"]).unsupported(&["RollingUpdate", "OnDelete"]),
    }
    spec.field("revisionHistoryLimit").non_negative();
}

pub(super) fn stateful_set(spec: At<'_>, old: Option<&Value>) {
    let policy = spec.field("podManagementPolicy");
    if !matches!(policy.text(), "OrderedReady" | "Parallel") {
        policy.invalid("must be 'OrderedReady' or 'Parallel'");
    }
    let strategy = spec.field("updateStrategy");
    match strategy["type"].text() {
        "OnDelete" => strategy.with("rollingUpdate", |it| {
            it.invalid("only allowed for updateStrategy 'RollingUpdate'")
        }),
        "RollingUpdate" => strategy.field("rollingUpdate").field("partition").non_negative(),
        _ => strategy.invalid("must be 'RollingUpdate' or 'OnDelete'"),
    }
    for name in ["whenDeleted", "whenScaled"] {
        spec.field("persistentVolumeClaimRetentionPolicy")
            .field(name)
            .one_of(&["Retain", "Delete"]);
    }
    if old.is_none() {
        spec.each("volumeClaimTemplates", |claim| storage::claim(claim.field("spec"), None));
        spec.field("serviceName").if_set_is(names::dns_label);
    }
    spec.all_non_negative(&["replicas", "minReadySeconds"]);
    spec.field("ordinals").field("start").non_negative();
    selected_pods(
        spec.showing(&with_claim_volumes(&spec)),
        old.map(with_claim_volumes).as_ref(),
        "statefulset",
        "StatefulSet",
    );
    const FIXED: [&str; 4] =
        ["selector", "serviceName", "volumeClaimTemplates", "podManagementPolicy"];
    if old.is_some_and(|old| FIXED.iter().any(|name| old[name] != spec[name])) {
        spec.forbidden(
            "updates to statefulset spec for fields other than 'replicas', 'ordinals', 'template', 'updateStrategy', 'revisionHistoryLimit', 'persistentVolumeClaimRetentionPolicy' and 'minReadySeconds' are forbidden",
        );
    }
}

/// A StatefulSet's spec with a volume for each claim template, as its pods will have.
fn with_claim_volumes(spec: &Value) -> Value {
    let mut spec = spec.clone();
    let claims = spec["volumeClaimTemplates"].clone();
    for (at, claim) in claims.items().iter().enumerate() {
        let name = &claim["metadata"]["name"];
        let volumes = spec.at_mut(&["template", "spec", "volumes"]).items_mut();
        volumes.retain(|volume| volume["name"] != *name);
        let source = crate::map! { "claimName" => name.clone() };
        let volume = crate::map! { "name" => name.clone(), "persistentVolumeClaim" => source };
        volumes.insert(at.min(volumes.len()), volume.into());
    }
    spec
}

fn selection_changed(spec: &Value, old: Option<&Value>) -> bool {
    old.is_none_or(|old| old["selector"] != spec["selector"] || old["template"] != spec["template"])
}

/// `noun` and `kind` are what upstream's messages call the owner.
fn selected_pods(spec: At<'_>, old: Option<&Value>, noun: &str, kind: &str) {
    if !selection_changed(&spec, old) {
        return;
    }
    let selector = spec.field("selector");
    if selector.require() && selector.map().is_empty() {
        selector.invalid(format_args!("empty selector is invalid for {noun}"));
    }
    if !meta::label_selector(selector) {
        return selector.invalid(if kind == "StatefulSet" { "" } else { "invalid label selector" });
    }
    match_template(spec, &Selector::from_label_selector(&selector));
    long_running_template(spec, old, kind);
}

pub(super) fn match_template(spec: At<'_>, selector: &Selector) {
    if !selector.matches(spec.at(&["template", "metadata", "labels"]).map()) {
        spec.field("template").field("metadata").field("labels").invalid(MISMATCH);
    }
}

fn long_running_template(spec: At<'_>, old: Option<&Value>, kind: &str) {
    let template = spec.field("template");
    pod::template(template, old.map(|old| &old["template"]));
    let pod = template.field("spec");
    pod.field("restartPolicy").one_of(&["Always"]);
    pod.forbid(
        "activeDeadlineSeconds",
        format_args!("activeDeadlineSeconds in {kind} is not Supported"),
    );
}

/// Checks a count or a percentage, and gives its number.
pub(super) fn int_or_percent(amount: At<'_>) -> i64 {
    if amount.as_str().is_some() {
        amount.is(names::percent);
    }
    amount.non_negative();
    amount.text().parse().unwrap_or_else(|_| scaled(&amount, 100, false))
}

pub(super) fn at_most_everything(amount: At<'_>) {
    if amount.as_str().is_some() && scaled(&amount, 100, false) > 100 {
        amount.invalid("must not be greater than 100%");
    }
}

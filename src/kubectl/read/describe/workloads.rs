//! ReplicationControllers, ReplicaSets and Deployments.

use itertools::Itertools;

use super::page::Page;
use super::{Surroundings, pod};
use crate::api::Kind;
use crate::cluster::{Object, Phase};
use crate::kubectl::read::text::{count, label_selector, labels, or_none, scalar};
use crate::kubectl::read::time::date;
use crate::value::Value;

/// Mirrors `describeReplicationController`.
pub fn replication_controller(page: &mut Page, controller: &Value, around: &Surroundings) {
    page.name(controller);
    page.field(0, "Selector", labels(controller["spec"]["selector"].map()));
    page.labels_and_annotations(controller);
    replicas(page, controller, around);
}

/// Mirrors `describeReplicaSet`.
pub fn replica_set(page: &mut Page, set: &Value, around: &Surroundings) {
    page.name(set);
    page.field(0, "Selector", label_selector(&set["spec"]["selector"]));
    page.labels_and_annotations(set);
    page.controlled_by(set);
    replicas(page, set, around);
}

fn replicas(page: &mut Page, owner: &Value, around: &Surroundings) {
    let (current, desired) =
        (count(&owner["status"]["replicas"]), count(&owner["spec"]["replicas"]));
    page.field(0, "Replicas", format_args!("{current} current / {desired} desired"));
    pods_status(page, owner, around);
    pod::template(page, &owner["spec"]["template"]);
    conditions(page, owner);
    around.events(page, owner);
}

pub fn pods_status(page: &mut Page, owner: &Value, around: &Surroundings) {
    let pods = around.cluster.controlled(around.stored(owner), Kind::Pod);
    let [running, waiting, succeeded, failed] =
        [Phase::Running, Phase::Pending, Phase::Succeeded, Phase::Failed]
            .map(|phase| pods.clone().filter(|pod| pod.pod().phase == phase).count());
    page.field(
        0,
        "Pods Status",
        format_args!(
            "{running} Running / {waiting} Waiting / {succeeded} Succeeded / {failed} Failed"
        ),
    );
}

/// Mirrors `describeDeployment`.
pub fn deployment(page: &mut Page, deployment: &Value, around: &Surroundings) {
    let (spec, status) = (&deployment["spec"], &deployment["status"]);
    page.name(deployment);
    page.field(0, "CreationTimestamp", date(&deployment["metadata"]["creationTimestamp"]));
    page.labels_and_annotations(deployment);
    page.field(0, "Selector", label_selector(&spec["selector"]));
    let counts = [
        ("updated", "updatedReplicas"),
        ("total", "replicas"),
        ("available", "availableReplicas"),
        ("unavailable", "unavailableReplicas"),
    ]
    .map(|(word, field)| format!("{} {word}", count(&status[field])));
    page.field(
        0,
        "Replicas",
        format_args!("{} desired | {}", count(&spec["replicas"]), counts.join(" | ")),
    );
    page.field(0, "StrategyType", spec["strategy"]["type"].text());
    page.field(0, "MinReadySeconds", count(&spec["minReadySeconds"]));
    if let Some(rolling) = spec["strategy"]["rollingUpdate"].as_map() {
        let (unavailable, surge) =
            (scalar(&rolling["maxUnavailable"]), scalar(&rolling["maxSurge"]));
        page.field(
            0,
            "RollingUpdateStrategy",
            format_args!("{unavailable} max unavailable, {surge} max surge"),
        );
    }
    pod::template(page, &spec["template"]);
    conditions(page, deployment);
    replica_sets(page, around.stored(deployment), around);
    around.events(page, deployment);
}

/// The new ReplicaSet is the oldest that has the Deployment's template (`findNewReplicaSet`).
fn replica_sets(page: &mut Page, deployment: &Object, around: &Surroundings) {
    let mut sets =
        around.cluster.controlled(deployment, Kind::ReplicaSet).map(|set| &**set).collect_vec();
    if sets.is_empty() {
        return;
    }
    let digest = |owner: &Object| owner.workload().template.digest();
    let new =
        sets.iter().position(|set| digest(set) == digest(deployment)).map(|at| sets.remove(at));
    let summary = |set: &&Object| {
        let (current, desired) = (set.replica_status().replicas, set.workload().replicas);
        format!("{} ({current}/{desired} replicas created)", set.name())
    };
    page.field(0, "OldReplicaSets", or_none(sets.iter().map(summary).join(", ")));
    page.field(0, "NewReplicaSet", or_none(new.iter().map(summary).join(", ")));
}

fn conditions(page: &mut Page, owner: &Value) {
    let conditions = owner["status"]["conditions"].items();
    if !conditions.is_empty() {
        page.line(0, "Conditions:\n  Type\tStatus\tReason\n  ----\t------\t------");
    }
    for condition in conditions {
        let [kind, status, reason] =
            ["type", "status", "reason"].map(|field| condition[field].text());
        page.line(1, format_args!("{kind} \t{status}\t{reason}"));
    }
}

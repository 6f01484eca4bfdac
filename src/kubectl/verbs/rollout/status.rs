//! `kubectl rollout status`.

use super::{find, note_if_none, revision};
use crate::api::Kind;
use crate::kubectl::context::Context;
use crate::kubectl::failure::{Failure, refuse};
use crate::kubectl::resolve::Target;
use crate::value::Value;

/// Where a rollout stands.
#[derive(PartialEq)]
enum Progress {
    Waiting(String),
    Done(String),
    Failed(String),
}

/// Mirrors `RolloutStatusOptions.Run`.
pub fn status(context: &mut Context) -> Result<(), Failure> {
    let found = find(context)?;
    note_if_none(context, &found);
    context.visit(found, |context, target| follow(context, &target))
}

fn follow(context: &mut Context, target: &Target) -> Result<(), Failure> {
    let mut object = context.manifest(target)?;
    let wanted = context.args.int("revision").unwrap_or(0);
    let progress: &dyn Fn(&Value) -> Progress = match target.kind {
        Kind::Deployment => &|deployment| of_deployment(deployment, wanted),
        Kind::StatefulSet => &of_stateful_set,
        Kind::DaemonSet => &of_daemon_set,
        other => refuse!("no status viewer has been implemented for {}", other.group_kind()),
    };
    let deadline = context.timeout().map(|seconds| context.now() + seconds);
    loop {
        let seen = progress(&object);
        match &seen {
            Progress::Waiting(line) | Progress::Done(line) => context.say(line),
            Progress::Failed(why) => refuse!("{why}"),
        }
        if matches!(seen, Progress::Done(_)) || context.args.switch("watch") == Some(false) {
            return Ok(());
        }
        let timeout = deadline.map(|deadline| deadline - context.now());
        if !context
            .watch(target, timeout, &|object| object.is_null() || progress(object) != seen)?
        {
            refuse!("timed out waiting for the condition");
        }
        object = context.manifest(target).map_err(|_| "object has been deleted")?;
    }
}

/// Mirrors `DeploymentStatusViewer.Status`.
fn of_deployment(deployment: &Value, wanted: i64) -> Progress {
    let (name, status) = (deployment["metadata"]["name"].text(), &deployment["status"]);
    let running = revision(deployment["metadata"]["annotations"].map()).unwrap_or(0);
    if wanted > 0 && wanted != running {
        return Progress::Failed(format!(
            "desired revision ({wanted}) is different from the running revision ({running})"
        ));
    }
    if !is_observed(deployment) {
        return Progress::Waiting("Waiting for deployment spec update to be observed...".into());
    }
    if status["conditions"]
        .items()
        .iter()
        .any(|condition| condition["reason"].text() == "ProgressDeadlineExceeded")
    {
        return Progress::Failed(format!("deployment {name:?} exceeded its progress deadline"));
    }
    let desired = deployment["spec"]["replicas"].as_int().unwrap_or(0);
    let [all, updated, available] =
        counts(deployment, ["replicas", "updatedReplicas", "availableReplicas"]);
    let missing = if updated < desired {
        format!("{updated} out of {desired} new replicas have been updated")
    } else if all > updated {
        format!("{} old replicas are pending termination", all - updated)
    } else if available < updated {
        format!("{available} of {updated} updated replicas are available")
    } else {
        return Progress::Done(format!("deployment {name:?} successfully rolled out"));
    };
    Progress::Waiting(format!("Waiting for deployment {name:?} rollout to finish: {missing}..."))
}

fn is_observed(workload: &Value) -> bool {
    workload["metadata"]["generation"].as_int() <= workload["status"]["observedGeneration"].as_int()
}

fn counts<const N: usize>(workload: &Value, fields: [&str; N]) -> [i64; N] {
    fields.map(|field| workload["status"][field].as_int().unwrap_or(0))
}

/// What a StatefulSet or a DaemonSet says before its counts matter.
fn preliminary(set: &Value, noun: &str) -> Option<Progress> {
    if set["spec"]["updateStrategy"]["type"].text() != "RollingUpdate" {
        let why = "rollout status is only available for RollingUpdate strategy type";
        return Some(Progress::Failed(why.into()));
    }
    let line = format!("Waiting for {noun} spec update to be observed...");
    (!is_observed(set)).then_some(Progress::Waiting(line))
}

/// Mirrors `StatefulSetStatusViewer.Status`.
fn of_stateful_set(set: &Value) -> Progress {
    if let Some(progress) = preliminary(set, "statefulset") {
        return progress;
    }
    let desired = set["spec"]["replicas"].as_int().unwrap_or(0);
    let [ready, current, updated] =
        counts(set, ["readyReplicas", "currentReplicas", "updatedReplicas"]);
    let revision = set["status"]["updateRevision"].text();
    match set["spec"]["updateStrategy"]["rollingUpdate"]["partition"].as_int() {
        _ if ready < desired => {
            Progress::Waiting(format!("Waiting for {} pods to be ready...", desired - ready))
        }
        Some(partition) if updated < desired - partition => Progress::Waiting(format!(
            "Waiting for partitioned roll out to finish: {updated} out of {} new pods have been updated...",
            desired - partition
        )),
        Some(_) => Progress::Done(format!(
            "partitioned roll out complete: {updated} new pods have been updated..."
        )),
        None if revision != set["status"]["currentRevision"].text() => Progress::Waiting(format!(
            "waiting for statefulset rolling update to complete {updated} pods at revision {revision}..."
        )),
        None => Progress::Done(format!(
            "statefulset rolling update complete {current} pods at revision {revision}..."
        )),
    }
}

/// Mirrors `DaemonSetStatusViewer.Status`.
fn of_daemon_set(set: &Value) -> Progress {
    if let Some(progress) = preliminary(set, "daemon set") {
        return progress;
    }
    let name = set["metadata"]["name"].text();
    let [desired, updated, available] =
        counts(set, ["desiredNumberScheduled", "updatedNumberScheduled", "numberAvailable"]);
    let missing = if updated < desired {
        format!("{updated} out of {desired} new pods have been updated")
    } else if available < desired {
        format!("{available} of {desired} updated pods are available")
    } else {
        return Progress::Done(format!("daemon set {name:?} successfully rolled out"));
    };
    Progress::Waiting(format!("Waiting for daemon set {name:?} rollout to finish: {missing}..."))
}

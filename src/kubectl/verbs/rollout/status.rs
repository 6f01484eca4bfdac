//! `kubectl rollout status`.

use super::{find, note_if_none, require_deployment, revision};
use crate::kubectl::context::Context;
use crate::kubectl::failure::{Failure, refuse};
use crate::kubectl::resolve::Target;
use crate::value::Value;

/// Where a rollout stands.
#[derive(PartialEq)]
enum Progress {
    Waiting(String),
    Done,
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
    let unsupported =
        || format!("no status viewer has been implemented for {}", target.kind.group_kind());
    require_deployment(context, target.kind, unsupported)?;
    let wanted = context.args.int("revision").unwrap_or(0);
    let deadline = context
        .args
        .seconds("timeout")
        .filter(|seconds| *seconds != 0)
        .map(|seconds| context.now() + seconds);
    loop {
        let seen = progress(&object, wanted);
        match &seen {
            Progress::Waiting(line) => context.say(line),
            Progress::Done => {
                context.say(format_args!("deployment {:?} successfully rolled out", target.name))
            }
            Progress::Failed(why) => refuse!("{why}"),
        }
        if seen == Progress::Done || context.args.switch("watch") == Some(false) {
            return Ok(());
        }
        let timeout = deadline.map(|deadline| deadline - context.now());
        if !context.watch(target, timeout, &|object| {
            object.is_null() || progress(object, wanted) != seen
        })? {
            refuse!("timed out waiting for the condition");
        }
        object = context.manifest(target).map_err(|_| "object has been deleted")?;
    }
}

/// Mirrors `DeploymentStatusViewer.Status`.
fn progress(deployment: &Value, wanted: i64) -> Progress {
    let (name, status) = (deployment["metadata"]["name"].text(), &deployment["status"]);
    let running = revision(deployment).unwrap_or(0);
    if wanted > 0 && wanted != running {
        return Progress::Failed(format!(
            "desired revision ({wanted}) is different from the running revision ({running})"
        ));
    }
    if deployment["metadata"]["generation"].as_int() > status["observedGeneration"].as_int() {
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
    let [all, updated, available] = ["replicas", "updatedReplicas", "availableReplicas"]
        .map(|field| status[field].as_int().unwrap_or(0));
    let missing = if updated < desired {
        format!("{updated} out of {desired} new replicas have been updated")
    } else if all > updated {
        format!("{} old replicas are pending termination", all - updated)
    } else if available < updated {
        format!("{available} of {updated} updated replicas are available")
    } else {
        return Progress::Done;
    };
    Progress::Waiting(format!("Waiting for deployment {name:?} rollout to finish: {missing}..."))
}

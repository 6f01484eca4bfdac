//! `kubectl rollout undo`.

use super::{find, revisions};
use crate::api::patch::PatchType;
use crate::api::{Kind, keys};
use crate::cluster::Object;
use crate::kubectl::context::{Context, DryRun};
use crate::kubectl::failure::{Failure, refuse};
use crate::kubectl::read;
use crate::kubectl::resolve::Target;
use crate::map;
use crate::value::{Map, Value};

pub fn undo(context: &mut Context) -> Result<(), Failure> {
    let wanted = context.args.int("to-revision").unwrap_or(0);
    let found = find(context)?;
    context.visit(found, |context, target| roll_back(context, &target, wanted))
}

/// Mirrors the `Rollback` of each kind. Revision 0 is the one before the last.
fn roll_back(context: &mut Context, target: &Target, wanted: i64) -> Result<(), Failure> {
    let revisions = revisions::of(context, target, "rollbacker")?;
    let is_deployment = target.kind == Kind::Deployment;
    let chosen = if wanted == 0 { revisions.values().nth_back(1) } else { revisions.get(&wanted) };
    let chosen = match chosen {
        Some(chosen) => chosen,
        None if wanted != 0 => refuse!("unable to find specified revision {wanted} in history"),
        None if is_deployment => {
            refuse!("no rollout history found for deployment {:?}", target.name)
        }
        None => refuse!("no last revision to roll back to"),
    };
    let mut template = revisions::template(chosen);
    if context.dry_run == DryRun::Client {
        let lead = if is_deployment { "" } else { "will roll back to " };
        return context.report_as_is(target, &format!("{lead}{}", read::pod_template(&template)?));
    }
    let workload = context.object(target)?;
    let mut current = workload.workload().template.value.clone();
    let mut patch = Vec::new();
    if is_deployment {
        if workload.content["spec"]["paused"].is_true() {
            refuse!(
                "you cannot rollback a paused deployment; resume it first with \
                 'kubectl rollout resume' and try again"
            );
        }
        for each in [&mut template, &mut current] {
            each.at_mut(&["metadata", "labels"]).map_mut().remove(keys::TEMPLATE_HASH);
        }
        let annotations = restored_annotations(workload, chosen);
        patch.push(
            map! { "op" => "add", "path" => "/metadata/annotations", "value" => annotations },
        );
    }
    if template == current {
        let text = format!("skipped rollback (current template already matches revision {wanted})");
        return context.report_as_is(target, &text);
    }
    patch.push(map! { "op" => "replace", "path" => "/spec/template", "value" => template });
    let written = context
        .patch(target, PatchType::Json, &Value::from_iter(patch))
        .map_err(|why| why.wrap(|why| format!("failed restoring revision {wanted}: {why}")))?;
    context.report(target, &written, "rolled back")
}

/// The ReplicaSet's, but for those that the Deployment keeps for itself.
fn restored_annotations(deployment: &Object, replica_set: &Object) -> Map {
    let is_own = |key: &str| keys::DEPLOYMENT_OWN.contains(&key);
    let kept = deployment.meta.annotations.texts().filter(|(key, _)| is_own(key));
    kept.chain(replica_set.meta.annotations.texts().filter(|(key, _)| !is_own(key))).collect()
}

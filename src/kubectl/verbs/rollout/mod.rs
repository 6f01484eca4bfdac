//! `kubectl rollout`: pause, resume and restart, and what its verbs share.

mod history;
mod revisions;
mod status;
mod undo;

pub use history::history;
pub use status::status;
pub use undo::undo;

use super::nested;
use crate::api::patch::PatchType;
use crate::api::{Kind, keys};
use crate::kubectl::context::Context;
use crate::kubectl::failure::{Failure, refuse};
use crate::kubectl::resolve::{Found, Target};
use crate::value::{Map, Value};

/// Mirrors `RunPause` and `RunResume`.
pub fn pause(context: &mut Context, pause: bool) -> Result<(), Failure> {
    let (operation, doing, state) = if pause {
        ("paused", "pausing", "is already paused")
    } else {
        ("resumed", "resuming", "is not paused")
    };
    patch_each(context, operation, |target, object| match target.kind {
        Kind::Deployment if is_paused(object) == pause => Err(state.into()),
        Kind::Deployment => Ok(nested(&["spec", "paused"], pause.then_some(true))),
        _ => Err(format!("{doing} is not supported")),
    })
}

/// Mirrors `RunRestart`.
pub fn restart(context: &mut Context) -> Result<(), Failure> {
    let path = ["spec", "template", "metadata", "annotations", "kubectl.kubernetes.io/restartedAt"];
    let patch = nested(&path, context.cluster().now().to_rfc3339());
    patch_each(context, "restarted", |target, object| match target.kind {
        Kind::Deployment if is_paused(object) => {
            Err("can't restart paused deployment (run rollout resume first)".into())
        }
        Kind::Deployment | Kind::StatefulSet | Kind::DaemonSet => Ok(patch.clone()),
        _ => Err("restarting is not supported".into()),
    })
}

fn patch_each(
    context: &mut Context,
    operation: &str,
    make_patch: impl Fn(&Target, &Value) -> Result<Value, String>,
) -> Result<(), Failure> {
    let found = find(context)?;
    note_if_none(context, &found);
    let (objects, missing) = context.fetch(found);
    let mut failures = Vec::from_iter(missing.err());
    failures.append(&mut context.each(objects, |context, (target, object)| {
        let patch = make_patch(&target, &object)
            .map_err(|why| format!("error: {} {:?} {why}", target.kind.resource(), target.name))?;
        let written = context.patch(&target, PatchType::Merge, &patch);
        let written = written.map_err(|why| why.wrap(|why| format!("failed to patch: {why}")))?;
        context.report(&target, &written, operation)
    })?);
    Failure::all(failures)
}

fn find(context: &Context) -> Result<Found, Failure> {
    if context.args.words.is_empty() && !context.args.has("filename") {
        refuse!("required resource not specified");
    }
    if let Some(revision @ ..0) = context.args.int("revision") {
        refuse!("revision must be a positive integer: {revision}");
    }
    context.find_or_list(&context.args.words)
}

fn note_if_none(context: &mut Context, found: &Found) {
    if found.is_empty() {
        let namespace = context.namespace();
        context.warn(format_args!("No resources found in {namespace} namespace."));
    }
}

fn is_paused(deployment: &Value) -> bool {
    deployment["spec"]["paused"].is_true()
}

/// Mirrors `deploymentutil.Revision`: 0 if there is none, and nothing if it is no number.
fn revision(annotations: &Map) -> Option<i64> {
    annotations[keys::REVISION].as_str().map_or(Some(0), |text| text.parse().ok())
}

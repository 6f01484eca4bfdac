//! Moves pods from one ReplicationController to another, one at a time.

use crate::api::patch::PatchType;
use crate::api::{Kind, Selector};
use crate::cluster::{DeleteOptions, Object, Propagation};
use crate::kubectl::context::Context;
use crate::kubectl::failure::{Failure, refuse};
use crate::kubectl::resolve::Target;
use crate::kubectl::verbs::nested;
use crate::kubectl::verbs::scale::scale;
use crate::value::Value;

pub const SOURCE: &str = "kubectl.kubernetes.io/update-source-id";
pub const DESIRED: &str = "kubectl.kubernetes.io/desired-replicas";
pub const ORIGINAL: &str = "kubectl.kubernetes.io/original-replicas";

/// kubectl 1.17 takes `--timeout` and then uses this anyway.
const TIMEOUT: i64 = 300;
const DEFAULT_UPDATE_PERIOD: i64 = 60;
const DEFAULT_POLL_INTERVAL: i64 = 3;
const RENAME_POLL_INTERVAL: i64 = 5;
const RENAME_TIMEOUT: i64 = 60;

/// The default for a ReplicationController when the client names no policy.
const ORPHAN: DeleteOptions =
    DeleteOptions { propagation: Some(Propagation::Orphan), grace_seconds: None, dry_run: false };

/// What follows the old controller's deletion.
#[derive(Clone, Copy, PartialEq)]
pub enum Cleanup {
    Delete,
    /// The new controller takes the old one's name.
    Rename,
}

/// Mirrors `RollingUpdater.Update`, with a surge of one and no pod unavailable.
pub fn roll(
    context: &mut Context,
    old: &Target,
    new: &Target,
    cleanup: Cleanup,
) -> Result<(), Failure> {
    let (old_object, new_object) = (context.get(old)?, context.get(new)?);
    let (mut old_count, mut new_count) = (replicas(&old_object), replicas(&new_object));
    let text = annotation(&new_object, DESIRED);
    let Ok(desired) = text.parse::<i32>().map(i64::from) else {
        refuse!("Unable to parse annotation for {}: {DESIRED}={text}", new.name)
    };
    if annotation(&old_object, ORIGINAL).is_empty() {
        annotate(context, old, ORIGINAL, old_count.to_string())?;
    }
    context.say(format_args!(
        "Scaling up {} from {new_count} to {desired}, scaling down {} from {old_count} to 0 \
         (keep {desired} pods available, don't exceed {} pods)",
        new.name,
        old.name,
        desired + 1,
    ));
    let period = context.args.seconds("update-period").unwrap_or(DEFAULT_UPDATE_PERIOD).max(1);
    let mut deadline = context.now() + TIMEOUT;
    while new_count != desired || old_count != 0 {
        let before = (old_count, new_count);
        let room = desired.min(desired + 1 - old_count);
        if room > new_count {
            new_count = resize(context, new, "up", room)?;
        }
        context.session.sleep(period)?;
        let still_needed = (desired - ready_pods(context, new, &new_object)).max(0);
        if still_needed < old_count {
            old_count = resize(context, old, "down", still_needed)?;
        }
        if (old_count, new_count) != before {
            deadline = context.now() + TIMEOUT;
        } else if context.now() > deadline {
            refuse!("timed out waiting for any update progress to be made");
        }
    }
    clean_up(context, old, new, cleanup)
}

fn resize(
    context: &mut Context,
    controller: &Target,
    direction: &str,
    count: i64,
) -> Result<i64, Failure> {
    context.say(format_args!("Scaling {} {direction} to {count}", controller.name));
    scale(context, controller, count, Some(TIMEOUT)).map(|()| count)
}

/// Mirrors `readyPods`, which goes by labels and not by owner.
fn ready_pods(context: &Context, controller: &Target, object: &Value) -> i64 {
    let selector = Selector::from_map(object["spec"]["selector"].map());
    let pods = context.matching(Kind::Pod, &controller.namespace, &selector);
    pods.filter(|pod| !pod.meta.is_deleting() && pod.pod().is_ready()).count() as i64
}

/// Mirrors `cleanupWithClients`.
fn clean_up(
    context: &mut Context,
    old: &Target,
    new: &Target,
    cleanup: Cleanup,
) -> Result<(), Failure> {
    annotate(context, new, SOURCE, Value::Null)?;
    annotate(context, new, DESIRED, Value::Null)?;
    context
        .session
        .sleep(context.args.seconds("poll-interval").unwrap_or(DEFAULT_POLL_INTERVAL))?;
    let what = if cleanup == Cleanup::Rename { "old controller: " } else { "" };
    context.say(format_args!("Update succeeded. Deleting {what}{}", old.name));
    context.delete(old, ORPHAN)?;
    if cleanup == Cleanup::Delete {
        return Ok(());
    }
    context.say(format_args!("Renaming {} to {}", new.name, old.name));
    rename(context, new, old)
}

/// Orphans the pods of `from`, for a copy named as `to` to adopt. Mirrors `Rename`.
pub fn rename(context: &mut Context, from: &Target, to: &Target) -> Result<(), Failure> {
    let renamed = copy(&context.get(from)?, &to.name);
    let id = context.delete(from, ORPHAN)?;
    context.session.sleep(RENAME_POLL_INTERVAL)?;
    if !context.wait_until_gone(id, Some(RENAME_TIMEOUT - RENAME_POLL_INTERVAL))? {
        refuse!("timed out waiting for the condition");
    }
    context.create(to, &renamed).map(drop)
}

/// A manifest for another controller like this one.
pub fn copy(controller: &Value, name: &str) -> Value {
    let mut manifest = controller.clone();
    let metadata = manifest.at_mut(&["metadata"]).map_mut();
    metadata.retain(|key, _| {
        matches!(key.as_str(), "labels" | "annotations" | "finalizers" | "ownerReferences")
    });
    metadata.insert("name", name);
    manifest
}

pub fn replicas(controller: &Value) -> i64 {
    controller["spec"]["replicas"].as_int().unwrap_or(0)
}

pub fn annotation<'a>(controller: &'a Value, key: &str) -> &'a str {
    controller["metadata"]["annotations"][key].text()
}

pub fn annotate(
    context: &mut Context,
    controller: &Target,
    key: &str,
    value: impl Into<Value>,
) -> Result<(), Failure> {
    context
        .patch(controller, PatchType::Merge, &nested(&["metadata", "annotations", key], value))
        .map(drop)
}

/// How the new controller remembers the one that it replaces.
pub fn source_id(controller: &Object) -> String {
    format!("{}:{}", controller.meta.name, controller.meta.uid)
}

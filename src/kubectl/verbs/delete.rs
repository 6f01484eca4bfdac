//! `kubectl delete`.

use crate::api::Reason;
use crate::cluster::{DeleteOptions, Id, Propagation};
use crate::kubectl::context::{Context, DryRun};
use crate::kubectl::failure::{Failure, refuse};
use crate::kubectl::line::parse_bool;
use crate::kubectl::resolve::{Found, Target};

/// Reads `--cascade` and `--grace-period`. Mirrors `DeleteFlags.ToOptions`.
pub fn read_options(context: &mut Context) -> Result<DeleteOptions, Failure> {
    let text = context.args.all("cascade").next_back().unwrap_or("background");
    let policy = match parse_bool(text) {
        Some(on) => {
            let policy = if on { "background" } else { "orphan" };
            context.warn(format_args!(
                "warning: --cascade={text} is deprecated (boolean value) and can be replaced with \
                 --cascade={policy}."
            ));
            policy
        }
        None => text,
    };
    let propagation = match policy {
        "background" => Propagation::Background,
        "foreground" => Propagation::Foreground,
        "orphan" => Propagation::Orphan,
        _ => refuse!(
            r#"invalid cascade value ({text}). Must be "background", "foreground", or "orphan""#
        ),
    };
    let grace_seconds = context.args.int("grace-period").filter(|seconds| *seconds >= 0);
    Ok(DeleteOptions { propagation: Some(propagation), grace_seconds, dry_run: false })
}

/// Mirrors `DeleteOptions.Complete` and `Validate`.
pub fn run(context: &mut Context) -> Result<(), Failure> {
    let args = context.args;
    let mut deletion = read_options(context)?;
    if args.is_on("now") {
        if args.int("grace-period").is_some_and(|seconds| seconds != -1) {
            refuse!("--now and --grace-period cannot be specified together");
        }
        deletion.grace_seconds = Some(1);
    }
    let found = context.find(&args.words)?;
    deletion.grace_seconds = match (args.is_on("force"), deletion.grace_seconds) {
        (false, grace) => grace.map(|seconds| seconds.max(1)),
        (true, Some(1..)) => {
            refuse!("--force and --grace-period greater than 0 cannot be specified together")
        }
        (true, _) => {
            context.warn(
                "Warning: Immediate deletion does not wait for confirmation that the running resource has \
                 been terminated. The resource may continue to run on the cluster indefinitely.",
            );
            Some(0)
        }
    };
    let in_a_namespace = args.text("namespace").is_some() && !args.is_on("all-namespaces");
    if in_a_namespace && found.targets.iter().any(|target| !target.kind.namespaced()) {
        context.warn(
            "Warning: deleting cluster-scoped resources, not scoped to the provided namespace",
        );
    }
    let selects =
        args.is_on("all") || args.text("selector").or(args.text("field-selector")).is_some();
    let ignore_missing = args.switch("ignore-not-found").unwrap_or(selects);
    let deleted = delete_all(context, found, deletion, ignore_missing)?;
    if args.switch("wait") == Some(false) || context.dry_run != DryRun::None {
        return Ok(());
    }
    wait_for_deleted(context, &deleted)
}

/// Waits until all have gone, with one `--timeout` for all. Mirrors the end of `DeleteResult`.
pub fn wait_for_deleted(context: &mut Context, deleted: &[Id]) -> Result<(), Failure> {
    let deadline = context.timeout().map(|seconds| context.now() + seconds);
    for &id in deleted {
        if !context.wait_until_gone(id, deadline.map(|deadline| deadline - context.now()))? {
            let lingering = context.cluster().by_id(id).map(|object| Target::of(object).path());
            refuse!("timed out waiting for the condition on {}", lingering.unwrap_or_default());
        }
    }
    Ok(())
}

/// Deletes and reports each target, and gives those that it found. Mirrors `DeleteResult`.
pub fn delete_all(
    context: &mut Context,
    found: Found,
    deletion: DeleteOptions,
    ignore_missing: bool,
) -> Result<Vec<Id>, Failure> {
    if found.is_empty() {
        context.say("No resources found");
    }
    let mut deleted = Vec::with_capacity(found.targets.len());
    context.visit(found, |context, target| {
        let id = match context.dry_run {
            DryRun::Client => None,
            _ => match context.delete(&target, deletion) {
                Err(why) if ignore_missing && why.reason() == Some(Reason::NotFound) => {
                    return Ok(());
                }
                result => Some(result.map_err(|why| why.when("deleting", target.file.as_deref()))?),
            },
        };
        announce(context, &target, deletion);
        deleted.extend(id);
        Ok(())
    })?;
    Ok(deleted)
}

fn announce(context: &mut Context, target: &Target, deletion: DeleteOptions) {
    let (resource, name, note) =
        (target.kind.singular_resource(), &target.name, context.dry_run_note());
    let force = if deletion.grace_seconds == Some(0) { "force " } else { "" };
    match target.namespace.as_str() {
        _ if context.args.text("output") == Some("name") => {
            context.say(format_args!("{resource}/{name}"))
        }
        "" => context.say(format_args!("{resource} \"{name}\" {force}deleted{note}")),
        namespace => context.say(format_args!(
            "{resource} \"{name}\" {force}deleted from {namespace} namespace{note}"
        )),
    }
}

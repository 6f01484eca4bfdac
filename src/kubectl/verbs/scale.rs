//! `kubectl scale`.

use super::nested;
use crate::api::patch::PatchType;
use crate::kubectl::context::{Context, DryRun};
use crate::kubectl::failure::{Failure, refuse};
use crate::kubectl::resolve::{Target, no_such_url};
use crate::kubectl::server::Written;

/// Mirrors `ScaleOptions.RunScale`.
pub fn run(context: &mut Context) -> Result<(), Failure> {
    let args = context.args;
    let replicas = match args.int("replicas") {
        None => refuse!(r#"required flag(s) "replicas" not set"#),
        Some(..0) => refuse!(
            "The --replicas=COUNT flag is required, and COUNT must be greater than or equal to 0"
        ),
        Some(count) => count,
    };
    let expected = args.int("current-replicas").filter(|count| *count != -1);
    if expected.is_some_and(i64::is_negative) {
        refuse!("The --current-replicas must specify an integer of -1 or greater");
    }
    let timeout =
        args.seconds("timeout").filter(|seconds| *seconds != 0 && context.dry_run == DryRun::None);
    let found = context.find(&args.words)?;
    let (objects, missing) = context.fetch(found);
    if objects.is_empty() {
        return match missing {
            Err(why) if args.has("filename") => Err(why),
            Err(why) => refuse!("no objects passed to scale {why}"),
            Ok(()) => refuse!("no objects passed to scale"),
        };
    }
    for (target, object) in objects {
        // kubectl prints the object as it was before.
        let before = context.printer.is_some().then(|| context.manifest(&target)).transpose()?;
        if context.dry_run != DryRun::Client {
            if !target.kind.is_scalable() {
                return Err(no_such_url());
            }
            let actual = object["spec"]["replicas"].as_int().unwrap_or(0);
            if let Some(expected) = expected.filter(|expected| *expected != actual) {
                refuse!("Expected replicas to be {expected}, was {actual}");
            }
            scale(context, &target, replicas, timeout)?;
            context.record_afterwards(&target)?;
        }
        context.report(
            &target,
            &Written { preview: before, ..Written::nothing(&target) },
            "scaled",
        )?;
    }
    missing
}

/// Sets the count and, given a time-out, waits for that many pods. Mirrors `genericScaler.Scale`.
pub fn scale(
    context: &mut Context,
    target: &Target,
    replicas: i64,
    timeout: Option<i64>,
) -> Result<(), Failure> {
    context.patch(target, PatchType::Merge, &nested(&["spec", "replicas"], replicas))?;
    if timeout.is_none() {
        return Ok(());
    }
    let synced = context.watch(target, timeout, &|object| {
        let count = |part: &str| object[part]["replicas"].as_int().unwrap_or(0);
        count("spec") != replicas || count("status") == replicas
    })?;
    if !synced {
        refuse!("timed out waiting for {:?} to be synced", target.name);
    }
    Ok(())
}

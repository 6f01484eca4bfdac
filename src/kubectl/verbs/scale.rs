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
    context.require(&["replicas"])?;
    let Some(replicas @ 0..) = args.int("replicas") else {
        refuse!(
            "The --replicas=COUNT flag is required, and COUNT must be greater than or equal to 0"
        );
    };
    let expected = args.int("current-replicas").filter(|count| *count != -1);
    if expected.is_some_and(i64::is_negative) {
        refuse!("The --current-replicas must specify an integer of -1 or greater");
    }
    let timeout = context.timeout().filter(|_| context.dry_run == DryRun::None);
    let found = context.find(&args.words)?;
    let mut targets = Vec::new();
    // An object from a file is not looked up until its turn comes.
    let missing = context.visit(found, |context, target| {
        if target.file.is_none() {
            context.object(&target)?;
        }
        targets.push(target);
        Ok(())
    });
    if targets.is_empty() {
        let why = missing.err().map(|why| format!(" {why}"));
        refuse!("no objects passed to scale{}", why.unwrap_or_default());
    }
    for target in targets {
        // kubectl prints the object as it had it before.
        let before = match target.file {
            Some(_) => Some(target.manifest.clone()),
            None => context.printer.is_some().then(|| context.manifest(&target)).transpose()?,
        };
        if context.dry_run != DryRun::Client {
            if !target.kind.is_scalable() {
                return Err(no_such_url());
            }
            let actual = context.object(&target)?.workload().replicas;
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

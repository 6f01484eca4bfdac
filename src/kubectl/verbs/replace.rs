//! `kubectl replace`.

use super::delete::{delete_all, read_options, wait_for_deleted};
use super::last_applied;
use crate::cluster::DeleteOptions;
use crate::kubectl::context::{Context, DryRun};
use crate::kubectl::failure::{Failure, refuse};

/// How long `--force` waits for the old objects to go.
const DEFAULT_TIMEOUT: i64 = 300;

/// Mirrors `ReplaceOptions.Run` and `forceReplace`.
pub fn run(context: &mut Context) -> Result<(), Failure> {
    let args = context.args;
    let deletion = read_options(context)?;
    let found = context.read_files()?;
    let force = args.is_on("force");
    match force {
        false if deletion.grace_seconds.is_some() => {
            refuse!("--grace-period must have --force specified")
        }
        false if context.timeout().is_some() => refuse!("--timeout must have --force specified"),
        true if context.dry_run != DryRun::None => {
            refuse!("--dry-run can not be used when --force is set")
        }
        true => {
            delete_old(context, deletion)?;
            if found.targets.is_empty() {
                refuse!("no objects passed to replace");
            }
        }
        false => {}
    }
    context.visit(found, |context, target| {
        let mut manifest = target.manifest.clone();
        last_applied::refresh(&mut manifest, args.is_on("save-config"));
        context.record(&mut manifest);
        let written = if force {
            context.create(&target, &manifest)?
        } else {
            context
                .update(&target, &manifest)
                .map_err(|why| why.when("replacing", target.file.as_deref()))?
        };
        context.report(&target, &written, "replaced")
    })
}

/// A grace period of zero stands for one second and `--wait`.
fn delete_old(context: &mut Context, deletion: DeleteOptions) -> Result<(), Failure> {
    let old = context.find(&context.args.words)?;
    let grace_seconds = deletion.grace_seconds.map(|seconds| seconds.max(1));
    let deleted = delete_all(context, old, DeleteOptions { grace_seconds, ..deletion }, true)?;
    if context.args.is_on("wait") || deletion.grace_seconds == Some(0) {
        wait_for_deleted(context, &deleted)?;
    }
    for id in deleted {
        if !context.wait_until_gone(id, context.timeout().or(Some(DEFAULT_TIMEOUT)))? {
            refuse!("context deadline exceeded");
        }
    }
    Ok(())
}

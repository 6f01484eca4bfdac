//! `kubectl replace`.

use super::delete::{delete_all, first_to_linger, read_options};
use super::last_applied;
use crate::kubectl::context::{Context, DryRun};
use crate::kubectl::failure::{Failure, refuse};

/// How long `--force` waits for the old objects to go.
const DEFAULT_TIMEOUT: i64 = 300;

/// Mirrors `ReplaceOptions.Run` and `forceReplace`.
pub fn run(context: &mut Context) -> Result<(), Failure> {
    let args = context.args;
    let mut deletion = read_options(context)?;
    deletion.grace_seconds = deletion.grace_seconds.map(|seconds| seconds.max(1));
    let found = context.read_files()?;
    let (force, timeout) =
        (args.is_on("force"), args.seconds("timeout").filter(|seconds| *seconds != 0));
    match force {
        false if deletion.grace_seconds.is_some() => {
            refuse!("--grace-period must have --force specified")
        }
        false if timeout.is_some() => refuse!("--timeout must have --force specified"),
        true if context.dry_run != DryRun::None => {
            refuse!("--dry-run can not be used when --force is set")
        }
        true => {
            let old = context.find(&args.words)?;
            let deleted = delete_all(context, old, deletion, true)?;
            if first_to_linger(context, deleted, timeout.or(Some(DEFAULT_TIMEOUT)))?.is_some() {
                refuse!("context deadline exceeded");
            }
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

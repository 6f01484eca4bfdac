//! `kubectl apply`, with the three-way merge done on the client.

use super::delete::read_options;
use super::{last_applied, refuse_arguments};
use crate::api::patch::{PatchType, three_way};
use crate::api::{Reason, keys};
use crate::cluster::DeleteOptions;
use crate::kubectl::context::{Context, DryRun};
use crate::kubectl::failure::{Failure, refuse};
use crate::kubectl::manifests::one_or_list;
use crate::kubectl::resolve::{Target, versioned_kind, versioned_resource};
use crate::kubectl::server::Written;
use crate::value::Value;

/// Mirrors `ApplyOptions.Run`.
pub fn run(context: &mut Context) -> Result<(), Failure> {
    refuse_arguments(context)?;
    let deletion = read_options(context)?;
    let found = context.read_files()?;
    if context.dry_run == DryRun::Server && context.args.is_on("force") {
        refuse!("--dry-run=server cannot be used with --force");
    }
    if found.is_empty() {
        refuse!("no objects passed to apply");
    }
    // Whole objects are printed as one list, and only if all went well.
    let list_printer = context.printer.take_if(|_| context.args.text("output") != Some("name"));
    let mut objects = Vec::new();
    let mut failures = Vec::from_iter(Failure::all(found.unreadable).err());
    failures.append(&mut context.each(found.targets, |context, mut target| {
        let mut manifest = std::mem::take(&mut target.manifest);
        context.record(&mut manifest);
        let (written, operation) = apply_one(context, &target, manifest, deletion)?;
        match list_printer {
            Some(_) => context.shown(&target, &written).map(|object| objects.push(object)),
            None => context.report(&target, &written, operation),
        }
    })?);
    Failure::all(failures)?;
    let Some(printer) = list_printer else { return Ok(()) };
    Ok(printer.print(&one_or_list(objects), &mut context.reply.output)?)
}

/// Mirrors `ApplyOptions.applyOneObject`.
fn apply_one(
    context: &mut Context,
    target: &Target,
    mut modified: Value,
    deletion: DeleteOptions,
) -> Result<(Written, &'static str), Failure> {
    let file = target.file.as_deref();
    let prefix = modified["metadata"]["generateName"].text();
    if target.name.is_empty() && !prefix.is_empty() {
        refuse!("from {prefix}: cannot use generate name with apply");
    }
    target.check_name().map_err(|why| {
        let doing =
            format!("retrieving current configuration of:\n{}\nfrom server for:", describe(target));
        why.when(doing, file)
    })?;

    last_applied::write(&mut modified);
    let Some(current) = context.look_before_write(target, &modified)? else {
        prune_nulls(&mut modified);
        let created =
            context.create(target, &modified).map_err(|why| why.when("creating", file))?;
        return Ok((created, "created"));
    };
    if context.dry_run == DryRun::Client {
        return Ok((Written::nothing(target), "configured"));
    }
    if last_applied::read(&current).is_none() {
        context.warn(format_args!(
            "Warning: resource {} is missing the {} annotation which is required by kubectl apply. \
             kubectl apply should only be used on resources created declaratively by either kubectl \
             create --save-config or kubectl apply. The missing annotation will be patched automatically.",
            target.path(),
            keys::LAST_APPLIED,
        ));
    }
    let result = update(context, target, &modified, &current, deletion)?;
    if context.object(target).is_ok_and(|object| object.meta.is_deleting()) {
        let name = &target.name;
        context.warn(format_args!(
            "Warning: Detected changes to resource {name} which is currently being deleted."
        ));
    }
    Ok(result)
}

/// Mirrors `Patcher.Patch`.
fn update(
    context: &mut Context,
    target: &Target,
    modified: &Value,
    current: &Value,
    deletion: DeleteOptions,
) -> Result<(Written, &'static str), Failure> {
    let file = target.file.as_deref();
    let applying = |why: Failure, patch: &str| {
        why.when(format_args!("applying patch:\n{patch}\nto:\n{}\nfor:", describe(target)), file)
    };
    let overwrite = context.args.switch("overwrite").unwrap_or(true);
    let remembered = last_applied::read(current).filter(|text| !text.is_empty()).unwrap_or("{}");
    let patch = Value::from_json(remembered)
        .map_err(|_| "invalid JSON document".to_owned())
        .and_then(|original| three_way(target.kind, &original, modified, current, overwrite))
        .map_err(|why| {
            let message = format!(
                "creating patch with:\noriginal:\n{remembered}\nmodified:\n{modified}\n\ncurrent:\n{current}\n\nfor: {why}"
            );
            applying(Failure::Client(message).when("patching", file), "")
        })?;
    if patch.map().is_empty() {
        return Ok((Written::nothing(target), "unchanged"));
    }
    let written = match context.patch(target, PatchType::Strategic, &patch) {
        Err(why)
            if context.args.is_on("force")
                && matches!(why.reason(), Some(Reason::Invalid | Reason::Conflict)) =>
        {
            delete_and_create(context, target, modified, current, deletion)
                .map_err(|why| applying(why, &format!("{modified}\n")))
        }
        result => result.map_err(|why| applying(why.when("patching", file), &patch.to_json())),
    };
    Ok((written?, "configured"))
}

/// Mirrors `Patcher.deleteAndCreate`, which creates the old object anew if the new one is refused.
fn delete_and_create(
    context: &mut Context,
    target: &Target,
    modified: &Value,
    current: &Value,
    deletion: DeleteOptions,
) -> Result<Written, Failure> {
    let id = context.delete(target, deletion)?;
    // Without --timeout the deadline has passed at once, so it looks a single time.
    let is_gone = match context.args.seconds("timeout") {
        None | Some(..=0) => context.object(target).is_err(),
        timeout => context.wait_until_gone(id, timeout)?,
    };
    if !is_gone {
        refuse!("context deadline exceeded");
    }
    let refusal = match context.create(target, modified) {
        Err(refusal @ Failure::Server(_)) => refusal,
        result => return result,
    };
    context.create(target, current).map_err(|why| {
        why.wrap(|why| {
            format!(
                "An error occurred force-replacing the existing object with the newly provided one:\n\n{refusal}.\n\n\
                 Additionally, an error occurred attempting to restore the original object:\n\n{why}"
            )
        })
    })?;
    Err(refusal)
}

/// Mirrors `Info.String`.
fn describe(target: &Target) -> String {
    let Target { kind, name, namespace, .. } = target;
    format!(
        "Resource: {:?}, GroupVersionKind: {:?}\nName: {name:?}, Namespace: {namespace:?}",
        versioned_resource(*kind),
        versioned_kind(*kind),
    )
}

/// Mirrors `pruneNullsFromMap`, without copying a tree that has none.
fn prune_nulls(value: &mut Value) {
    fn has_null(value: &Value) -> bool {
        value.map().iter().any(|(_, entry)| entry.is_null() || has_null(entry))
            || value.items().iter().any(has_null)
    }
    if !has_null(value) {
        return;
    }
    match value {
        Value::Map(entries) => entries.retain(|_, entry| {
            prune_nulls(entry);
            !entry.is_null()
        }),
        list => list.items_mut().iter_mut().for_each(prune_nulls),
    }
}

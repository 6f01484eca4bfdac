//! `kubectl edit`, where a JSON merge patch stands for what is done in the editor.

use super::last_applied;
use crate::api::keys;
use crate::api::patch::{self, PatchType};
use crate::kubectl::context::Context;
use crate::kubectl::failure::{Failure, refuse};

/// Mirrors `EditOptions.Run`. The real one shows a refusal's causes in the reopened editor;
/// here they are printed, as `patch` prints them.
pub fn run(context: &mut Context) -> Result<(), Failure> {
    let change = context.command.edit.clone().unwrap_or_default();
    let found = context.find_or_list(&context.args.words)?;
    let (objects, missing) = context.fetch(found);
    missing?;
    if objects.is_empty() {
        refuse!("edit cancelled, no objects found");
    }
    let mut any_changed = false;
    let failures = context.each(objects, |context, (target, object)| {
        let mut edited = patch::apply(target.kind, PatchType::Merge, &object, &change)?;
        let identity: [&[&str]; 3] = [&["apiVersion"], &["kind"], &["metadata", "name"]];
        if identity.iter().any(|path| edited.at(path) != object.at(path)) {
            refuse!("At least one of apiVersion, kind and name was changed");
        }
        if edited == object {
            return Ok(());
        }
        any_changed = true;
        let mut change = change.clone();
        if context.args.is_on("save-config") {
            last_applied::write(&mut edited);
            let path = ["metadata", "annotations", keys::LAST_APPLIED];
            *change.at_mut(&path) = edited.at(&path).clone();
        }
        context.record(&mut change);
        let written = context.patch(&target, PatchType::Merge, &change)?;
        context.report(&target, &written, "edited")
    })?;
    if !any_changed && failures.is_empty() {
        context.warn("Edit cancelled, no changes made.");
    }
    Failure::all(failures)
}

//! `kubectl set serviceaccount`.

use super::pod_spec_path;
use crate::api::patch::PatchType;
use crate::kubectl::context::Context;
use crate::kubectl::failure::{Failure, refuse};
use crate::kubectl::verbs::{nested, require_objects};
use crate::map;

/// Mirrors `SetServiceAccountOptions.Run`.
pub fn service_account(context: &mut Context) -> Result<(), Failure> {
    let Some((account, objects)) = context.args.words.split_last() else {
        refuse!("serviceaccount is required")
    };
    require_objects(context, objects)?;
    let found = context.find(objects)?;
    let (objects, missing) = context.fetch(found);
    missing?;
    let failures = context.each(objects, |context, (target, _)| {
        let path = pod_spec_path(&target)?;
        let mut patch = nested(&path, map! { "serviceAccountName" => account.clone() });
        context.record(&mut patch);
        let written = context
            .patch(&target, PatchType::Merge, &patch)
            .map_err(|why| why.wrap(|why| format!("failed to patch ServiceAccountName {why}")))?;
        context.report(&target, &written, "serviceaccount updated")
    })?;
    Failure::all(failures)
}

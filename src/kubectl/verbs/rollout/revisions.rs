//! `rollout history` and `rollout undo` for the kinds that keep ControllerRevisions.

use std::collections::BTreeMap;

use super::history::table;
use crate::api::Kind;
use crate::api::patch::PatchType;
use crate::controllers::history::{number, template};
use crate::kubectl::context::{CHANGE_CAUSE, Context, DryRun};
use crate::kubectl::failure::{Failure, refuse};
use crate::kubectl::read;
use crate::kubectl::resolve::Target;
use crate::kubectl::server::Written;
use crate::map;
use crate::value::{Str, Value};

struct Revision {
    template: Value,
    cause: Str,
}

pub(super) fn keeps_revisions(kind: Kind) -> bool {
    matches!(kind, Kind::StatefulSet | Kind::DaemonSet)
}

/// Those that the workload selects and controls, by number (`controlledHistory`).
fn revisions(context: &Context, target: &Target) -> Result<BTreeMap<i64, Revision>, Failure> {
    let owner = context.object(target)?;
    let owned = context.cluster().controlled(owner, Kind::ControllerRevision);
    let selected = owned.filter(|each| owner.workload().selector.matches(&each.meta.labels));
    let read = selected.map(|each| {
        let cause = each.meta.annotations[CHANGE_CAUSE].to_str();
        (number(each), Revision { template: template(each), cause })
    });
    Ok(read.collect())
}

/// Mirrors `printHistory`.
pub(super) fn history(
    context: &mut Context,
    target: &Target,
    wanted: Option<i64>,
) -> Result<(), Failure> {
    let mut revisions = revisions(context, target)?;
    if let Some(wanted) = wanted.filter(|_| !revisions.is_empty()) {
        revisions.retain(|number, _| *number == wanted);
        if revisions.is_empty() {
            refuse!("unable to find the specified revision");
        }
    }
    if context.printer.is_some() {
        // Each revision is shown as the workload with that template.
        return revisions.into_values().try_for_each(|revision| {
            let mut then = context.manifest(target)?;
            *then.at_mut(&["spec", "template"]) = revision.template;
            context.report(target, &Written { preview: Some(then), ..Written::nothing(target) }, "")
        });
    }
    let text = match (wanted, revisions.values().next()) {
        (_, None) => "\nNo rollout history found.".into(),
        (Some(wanted), Some(only)) => {
            format!("with revision #{wanted}\n{}", read::pod_template(&only.template)?)
        }
        (None, Some(_)) => table(revisions.iter().map(|(at, each)| (*at, each.cause.clone()))),
    };
    context.report_as_is(target, &text)
}

/// Mirrors `StatefulSetRollbacker.Rollback` and `DaemonSetRollbacker.Rollback`.
pub(super) fn undo(context: &mut Context, target: &Target, wanted: i64) -> Result<(), Failure> {
    let revisions = revisions(context, target)?;
    let chosen = match (wanted, revisions.get(&wanted)) {
        (0, _) => revisions.values().nth_back(1).ok_or("no last revision to roll back to")?,
        (_, Some(chosen)) => chosen,
        (_, None) => refuse!("unable to find specified revision {wanted} in history"),
    };
    if context.dry_run == DryRun::Client {
        let text = format!("will roll back to {}", read::pod_template(&chosen.template)?);
        return context.report_as_is(target, &text);
    }
    if chosen.template == context.object(target)?.workload().template.value {
        let text = format!("skipped rollback (current template already matches revision {wanted})");
        return context.report_as_is(target, &text);
    }
    let replace =
        map! { "op" => "replace", "path" => "/spec/template", "value" => chosen.template.clone() };
    let written = context.patch(target, PatchType::Json, &Value::from_iter([replace]));
    let failed =
        |why: Failure| why.wrap(|why| format!("failed restoring revision {wanted}: {why}"));
    context.report(target, &written.map_err(failed)?, "rolled back")
}

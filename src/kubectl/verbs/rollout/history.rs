//! `kubectl rollout history`.

use super::{find, revisions};
use crate::api::Kind;
use crate::cluster::Object;
use crate::kubectl::context::{CHANGE_CAUSE, Context};
use crate::kubectl::failure::{Failure, refuse};
use crate::kubectl::read::{self, Layout};
use crate::kubectl::resolve::Target;
use crate::kubectl::server::Written;
use crate::value::Value;

/// Mirrors `RolloutHistoryOptions.Run` and the `ViewHistory` of each kind.
pub fn history(context: &mut Context) -> Result<(), Failure> {
    let wanted = context.args.int("revision").filter(|revision| *revision > 0);
    let found = find(context)?;
    context.visit(found, |context, target| show(context, &target, wanted))
}

fn show(context: &mut Context, target: &Target, wanted: Option<i64>) -> Result<(), Failure> {
    let mut revisions = revisions::of(context, target, "history")?;
    let had_any = !revisions.is_empty();
    revisions.retain(|number, _| wanted.is_none_or(|wanted| wanted == *number));
    if had_any && revisions.is_empty() {
        refuse!("unable to find the specified revision");
    }
    if context.printer.is_some() {
        return revisions.values().try_for_each(|revision| print_object(context, target, revision));
    }
    let text = match (wanted, revisions.values().next()) {
        (_, None) => "\nNo rollout history found.".into(),
        (Some(wanted), Some(only)) => {
            format!("with revision #{wanted}\n{}", read::pod_template(&shown_template(only))?)
        }
        (None, Some(_)) => {
            let mut table = String::from("REVISION\tCHANGE-CAUSE\n");
            for (number, revision) in &revisions {
                table += &format!("{number}\t{}\n", cause(revision).unwrap_or("<none>"));
            }
            format!("\n{}", Layout::DESCRIPTION.align(&table))
        }
    };
    context.report_as_is(target, &text)
}

/// A ReplicaSet is shown as it is, and a ControllerRevision as the workload with its template.
fn print_object(context: &mut Context, owner: &Target, revision: &Object) -> Result<(), Failure> {
    if revision.kind() == Kind::ReplicaSet {
        return context.report_as_is(&Target::of(revision), "");
    }
    let mut then = context.manifest(owner)?;
    *then.at_mut(&["spec", "template"]) = revisions::template(revision);
    context.report(owner, &Written { preview: Some(then), ..Written::nothing(owner) }, "")
}

fn cause(revision: &Object) -> Option<&str> {
    revision.meta.annotations[CHANGE_CAUSE].as_str().filter(|cause| !cause.is_empty())
}

/// That of a ReplicaSet has the change cause among its annotations.
fn shown_template(revision: &Object) -> Value {
    let mut template = revisions::template(revision);
    if let Some(cause) = cause(revision).filter(|_| revision.kind() == Kind::ReplicaSet) {
        *template.at_mut(&["metadata", "annotations", CHANGE_CAUSE]) = cause.into();
    }
    template
}

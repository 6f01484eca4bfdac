//! `kubectl rollout history` and `kubectl rollout undo`, which read a Deployment's ReplicaSets.

use std::collections::BTreeMap;

use super::revisions::keeps_revisions;
use super::{find, is_paused, revision};
use crate::api::patch::PatchType;
use crate::api::{Kind, Selector, keys};
use crate::kubectl::context::{CHANGE_CAUSE, Context, DryRun};
use crate::kubectl::failure::{Failure, refuse};
use crate::kubectl::read::{self, Layout};
use crate::kubectl::resolve::Target;
use crate::map;
use crate::value::{Map, Str, Value};

/// Mirrors `RolloutHistoryOptions.Run` and `DeploymentHistoryViewer.ViewHistory`.
pub fn history(context: &mut Context) -> Result<(), Failure> {
    let wanted = context.args.int("revision").filter(|revision| *revision > 0);
    let found = find(context)?;
    context.visit(found, |context, target| {
        if keeps_revisions(target.kind) {
            return super::revisions::history(context, &target, wanted);
        }
        let (_, mut revisions) = revisions(context, &target, "history")?;
        let had_any = !revisions.is_empty();
        revisions.retain(|revision, _| wanted.is_none_or(|wanted| wanted == *revision));
        if had_any && revisions.is_empty() {
            refuse!("unable to find the specified revision");
        }
        if context.printer.is_some() {
            let mut names = revisions.values().map(|set| set["metadata"]["name"].text());
            return names.try_for_each(|name| {
                context.report_as_is(&Target::new(Kind::ReplicaSet, &target.namespace, name), "")
            });
        }
        let text = match (wanted, revisions.values().next()) {
            (_, None) => "\nNo rollout history found.".into(),
            (Some(wanted), Some(set)) => {
                format!("with revision #{wanted}\n{}", read::pod_template(&with_cause(set))?)
            }
            (None, Some(_)) => table(revisions.iter().map(|(revision, set)| {
                (*revision, with_cause(set)["metadata"]["annotations"][CHANGE_CAUSE].to_str())
            })),
        };
        context.report_as_is(&target, &text)
    })
}

/// Revisions and their change causes.
pub(super) fn table(revisions: impl Iterator<Item = (i64, Str)>) -> String {
    let row = |(revision, cause): (i64, Str)| {
        format!("{revision}\t{}\n", if cause.is_empty() { "<none>" } else { &cause })
    };
    let rows: String = revisions.map(row).collect();
    format!("\n{}", Layout::DESCRIPTION.align(&format!("REVISION\tCHANGE-CAUSE\n{rows}")))
}

/// A ReplicaSet's template, with its change cause among the annotations.
fn with_cause(replica_set: &Value) -> Value {
    let path = ["metadata", "annotations", CHANGE_CAUSE];
    let mut template = replica_set["spec"]["template"].clone();
    if !replica_set.at(&path).text().is_empty() {
        *template.at_mut(&path) = replica_set.at(&path).clone();
    }
    template
}

/// Mirrors `DeploymentRollbacker.Rollback`.
pub fn undo(context: &mut Context) -> Result<(), Failure> {
    let wanted = context.args.int("to-revision").unwrap_or(0);
    let found = find(context)?;
    context.visit(found, |context, target| {
        if keeps_revisions(target.kind) {
            return super::revisions::undo(context, &target, wanted);
        }
        let (deployment, revisions) = revisions(context, &target, "rollbacker")?;
        let chosen = match wanted {
            0 => revisions.values().nth_back(1).ok_or_else(|| format!("no rollout history found for deployment {:?}", target.name)),
            _ => revisions.get(&wanted).ok_or_else(|| format!("unable to find specified revision {wanted} in history")),
        }?;
        if context.dry_run == DryRun::Client {
            return context.report_as_is(&target, &read::pod_template(&chosen["spec"]["template"])?);
        }
        if is_paused(&deployment) {
            refuse!("you cannot rollback a paused deployment; resume it first with 'kubectl rollout resume' and try again");
        }
        let template = template_without_hash(chosen);
        if template == template_without_hash(&deployment) {
            let operation = format!("skipped rollback (current template already matches revision {wanted})");
            return context.report_as_is(&target, &operation);
        }
        let annotations = |object: &Value, kept: bool| {
            let entries = object["metadata"]["annotations"].map().entries().iter();
            entries.filter(|(key, _)| keys::DEPLOYMENT_OWN.contains(&key.as_str()) == kept).cloned().collect::<Vec<_>>()
        };
        let annotations = Map::from([annotations(&deployment, true), annotations(chosen, false)].concat());
        let patch = Value::from_iter([
            map! { "op" => "replace", "path" => "/spec/template", "value" => template },
            map! { "op" => "add", "path" => "/metadata/annotations", "value" => annotations },
        ]);
        let written = context.patch(&target, PatchType::Json, &patch);
        let written = written.map_err(|why| why.wrap(|why| format!("failed restoring revision {wanted}: {why}")))?;
        context.report(&target, &written, "rolled back")
    })
}

fn template_without_hash(object: &Value) -> Value {
    let mut template = object["spec"]["template"].clone();
    template.at_mut(&["metadata", "labels"]).map_mut().remove(keys::TEMPLATE_HASH);
    template
}

/// The Deployment, and the ReplicaSets that it selects and controls by revision. `role` is
/// what kubectl says it lacks for another kind.
fn revisions(
    context: &Context,
    target: &Target,
    role: &str,
) -> Result<(Value, BTreeMap<i64, Value>), Failure> {
    let (deployment, kind) = (context.get(target)?, target.kind);
    if kind != Kind::Deployment {
        let (group, name) = (kind.group(), kind.name());
        let why = match kind {
            Kind::ReplicaSet
            | Kind::ReplicationController
            | Kind::Pod
            | Kind::Job
            | Kind::CronJob => {
                let role = if role == "history" { "history viewer" } else { role };
                format!("no {role} has been implemented for {:?}", kind.group_kind())
            }
            _ => format!(
                "error retrieving {role} for {:?}, no visitor method exists for {{{group} {name}}}",
                kind.group_kind()
            ),
        };
        return Err(why.into());
    }
    let selector = Selector::from_label_selector(&deployment["spec"]["selector"]);
    let revisions = context
        .cluster()
        .controlled(context.object(target)?, Kind::ReplicaSet)
        .filter(|set| selector.matches(&set.meta.labels))
        .map(|set| set.to_value())
        .filter_map(|set| Some((revision(&set)?, set)))
        .collect();
    Ok((deployment, revisions))
}

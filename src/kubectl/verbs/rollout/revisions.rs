//! A workload's revisions: the ReplicaSets of a Deployment, or else its ControllerRevisions.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::revision;
use crate::api::Kind;
use crate::cluster::Object;
use crate::controllers::history;
use crate::kubectl::context::Context;
use crate::kubectl::failure::{Failure, refuse};
use crate::kubectl::resolve::Target;
use crate::value::Value;

/// Those that the workload selects and controls, by number. `role` is what kubectl says it
/// lacks for a kind that has none.
pub fn of(
    context: &Context,
    target: &Target,
    role: &str,
) -> Result<BTreeMap<i64, Arc<Object>>, Failure> {
    use Kind::*;
    let (owner, kind) = (context.object(target)?, target.kind);
    let kept_as = match kind {
        Deployment => ReplicaSet,
        StatefulSet | DaemonSet => ControllerRevision,
        ReplicaSet | ReplicationController | Pod | Job | CronJob => {
            let role = if role == "history" { "history viewer" } else { role };
            refuse!("no {role} has been implemented for {:?}", kind.group_kind())
        }
        _ => refuse!(
            "error retrieving {role} for {:?}, no visitor method exists for {{{} {}}}",
            kind.group_kind(),
            kind.group(),
            kind.name()
        ),
    };
    let number = |each: &Object| match kept_as {
        ReplicaSet => revision(&each.meta.annotations),
        _ => Some(history::number(each)),
    };
    let owned = context.cluster().controlled(owner, kept_as);
    let selected = owned.filter(|each| owner.workload().selector.matches(&each.meta.labels));
    Ok(selected.filter_map(|each| Some((number(each)?, each.clone()))).collect())
}

pub fn template(revision: &Object) -> Value {
    match revision.kind() {
        Kind::ReplicaSet => revision.workload().template.value.clone(),
        _ => history::template(revision),
    }
}

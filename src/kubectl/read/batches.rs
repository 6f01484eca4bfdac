//! What `kubectl get` asks the API server for, and what comes back.

use std::sync::Arc;

use itertools::Itertools;

use super::item::Item;
use crate::api::{Kind, Reason, Refusal};
use crate::cluster::{Cluster, Object};
use crate::kubectl::context::Context;
use crate::kubectl::failure::Failure;
use crate::kubectl::line::Targets;
use crate::kubectl::resolve::Target;

/// The answer to one request: a list, or one named object.
pub struct Batch {
    pub kind: Kind,
    pub items: Vec<Item>,
}

/// The answers that came, and the requests that failed.
pub fn fetch(context: &Context, targets: Targets) -> Result<(Vec<Batch>, Vec<Failure>), Failure> {
    let cluster = context.cluster();
    let mut answers = Vec::new();
    if let Targets::Bare(types) | Targets::Selected(types) = &targets {
        for kind in context.kinds(types)? {
            check_readable(cluster, kind)?;
            answers.push(list(context, kind).map(|items| Batch { kind, items }));
        }
    } else {
        let found = context.resolve(targets)?;
        for target in &found.targets {
            let kind = target.kind;
            check_readable(cluster, kind)?;
            let item = look_up(context, target).map(|object| Item::Stored(object.clone()));
            answers.push(item.map(|item| Batch { kind, items: vec![item] }));
        }
        answers.extend(found.unreadable.into_iter().map(Err));
    }
    let (batches, mut failures): (_, Vec<Failure>) = answers.into_iter().partition_result();
    if context.args.is_on("ignore-not-found") {
        failures.retain(|failure| failure.reason() != Some(Reason::NotFound));
    }
    Ok((batches, failures))
}

/// Mirrors `Info.Get`, which blames the namespace if that is missing too.
pub fn look_up<'c>(context: &'c Context, target: &Target) -> Result<&'c Arc<Object>, Failure> {
    context.object(target).or_else(|missing| {
        if target.kind.namespaced() {
            context.object(&Target::new(Kind::Namespace, "", &target.namespace))?;
        }
        Err(missing)
    })
}

fn list(context: &Context, kind: Kind) -> Result<Vec<Item>, Failure> {
    let mut items = context.list(kind)?.into_iter().cloned().map(Item::Stored).collect_vec();
    if kind == Kind::Event {
        let (labels, fields) = context.selectors(kind)?;
        let events = context.cluster().events().into_iter().filter(|event| fields.matches(event));
        items.extend(events.map(Item::Event).filter(|event| {
            labels.matches(event.labels())
                && context.scope().is_none_or(|wanted| event.namespace() == wanted)
        }));
        items.sort_by(|a, b| (a.namespace(), a.name()).cmp(&(b.namespace(), b.name())));
    }
    Ok(items)
}

/// Halts where a real cluster holds objects of `kind`, or a status, that this one lacks.
/// Refuses the kinds that can only be posted.
pub fn check_readable(cluster: &Cluster, kind: Kind) -> Result<(), Failure> {
    use Kind::*;
    let has_ephemeral_volumes = || {
        let mut volumes = cluster.all(Pod).flat_map(|pod| pod.content["spec"]["volumes"].items());
        volumes.any(|volume| !volume["ephemeral"].is_null())
    };
    match kind {
        Lease
        | ComponentStatus
        | APIService
        | FlowSchema
        | PriorityLevelConfiguration
        | IPAddress
        | ServiceCIDR
        | ClusterRole
        | ClusterRoleBinding => Err(Failure::unmodelled(format!(
            "the {} that a cluster makes for itself",
            kind.plural()
        ))),
        PersistentVolume | PersistentVolumeClaim if has_ephemeral_volumes() => {
            Err(Failure::unmodelled("the claims and volumes behind a pod's `ephemeral` volume"))
        }
        _ if kind == Binding || kind.name().ends_with("Review") => {
            let message = "the server does not allow this method on the requested resource";
            Err(Refusal::new(Reason::MethodNotAllowed, message).into())
        }
        _ => Ok(()),
    }
}

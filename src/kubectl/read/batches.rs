//! What `kubectl get` asks the API server for, and what comes back.

use std::sync::Arc;

use itertools::Itertools;

use crate::api::{Kind, Reason, Refusal};
use crate::cluster::{Cluster, Object};
use crate::kubectl::context::Context;
use crate::kubectl::failure::Failure;
use crate::kubectl::line::Targets;
use crate::kubectl::resolve::Target;
use crate::value::Value;

/// The answer to one request: a list, or one named object.
pub struct Batch {
    pub kind: Kind,
    /// Nulls, where the manifests were not wanted.
    pub objects: Vec<Value>,
}

/// The answers that came, and the requests that failed.
pub fn fetch(
    context: &Context,
    targets: Targets,
    manifests: bool,
) -> Result<(Vec<Batch>, Vec<Failure>), Failure> {
    let cluster = context.cluster();
    let mut answers = Vec::new();
    if let Targets::Bare(types) | Targets::Selected(types) = &targets {
        for kind in context.kinds(types)? {
            check_readable(cluster, kind)?;
            answers.push(list(context, kind, manifests).map(|objects| Batch { kind, objects }));
        }
    } else {
        let found = context.resolve(targets)?;
        for target in &found.targets {
            let kind = target.kind;
            check_readable(cluster, kind)?;
            let object = look_up(context, target)
                .map(|object| if manifests { cluster.manifest(object) } else { Value::Null });
            answers.push(object.map(|object| Batch { kind, objects: vec![object] }));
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

fn list(context: &Context, kind: Kind, manifests: bool) -> Result<Vec<Value>, Failure> {
    let (labels, fields) = context.selectors(kind)?;
    let cluster = context.cluster();
    let namespace = (!context.args.is_on("all-namespaces")).then(|| context.namespace());
    let stored = cluster
        .list(kind, namespace)
        .into_iter()
        .filter(|object| labels.matches(&object.meta.labels));
    if !manifests && fields.is_empty() {
        return Ok(stored.map(|_| Value::Null).collect());
    }
    let mut objects: Vec<_> = stored.map(|object| cluster.manifest(object)).collect();
    if kind == Kind::Event {
        objects.extend(cluster.events().into_iter().filter(|event| {
            let metadata = &event["metadata"];
            labels.matches(metadata["labels"].map())
                && namespace.is_none_or(|wanted| metadata["namespace"].text() == wanted)
        }));
        objects.sort_by_cached_key(|event| {
            ["namespace", "name"].map(|field| event["metadata"][field].to_str())
        });
    }
    objects.retain(|object| fields.matches(object));
    Ok(objects)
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

//! What ties a pod to its ordinal: its name, labels, host name and volumes.

use smol_str::{ToSmolStr, format_smolstr};

use super::claims;
use crate::api::keys;
use crate::cluster::{Belief, Cluster, Meta, Object, Template};
use crate::map;
use crate::value::{Str, Value};

pub(super) fn name(set: &Object, ordinal: usize) -> Str {
    format_smolstr!("{}-{ordinal}", set.name())
}

/// The digits after the set's name (`getParentNameAndOrdinal`).
fn digits<'a>(cluster: &Cluster, set: &Object, pod: &'a Object) -> Option<&'a str> {
    let suffix = pod.name().strip_prefix(set.name())?.strip_prefix('-')?;
    if cluster.believes(Belief::StatefulSetPodGetsNewName)
        && let Some(index) = pod.meta.labels[keys::POD_INDEX].as_str()
    {
        return Some(index);
    }
    (!suffix.is_empty() && suffix.bytes().all(|byte| byte.is_ascii_digit())).then_some(suffix)
}

/// Whether a pod's name lets the set own it (`isMemberOf`).
pub fn is_member(cluster: &Cluster, set: &Object, pod: &Object) -> bool {
    digits(cluster, set, pod).is_some()
}

/// None for a number too large to be one: the set owns such a pod, and leaves it alone.
pub(super) fn ordinal(cluster: &Cluster, set: &Object, pod: &Object) -> Option<usize> {
    digits(cluster, set, pod)?.parse::<i32>().ok()?.try_into().ok()
}

/// Mirrors `updateIdentity`.
pub(super) fn label(meta: &mut Meta, ordinal: usize) {
    meta.labels.insert(keys::POD_NAME, meta.name.clone());
    meta.labels.insert(keys::POD_INDEX, ordinal.to_smolstr());
}

/// Mirrors `newStatefulSetPod`.
pub(super) fn draft(
    set: &Object,
    template: &Template,
    revision: &Object,
    ordinal: usize,
) -> Object {
    let mut pod = Object::pod_from(template, set);
    pod.meta.name = name(set, ordinal);
    label(&mut pod.meta, ordinal);
    pod.meta.labels.insert(keys::REVISION_HASH, revision.meta.name.clone());

    let mut spec = template.pod_spec().value.map().clone();
    spec.insert("hostname", pod.meta.name.clone());
    match set.content["spec"]["serviceName"].text() {
        "" => drop(spec.remove("subdomain")),
        service => spec.insert("subdomain", service),
    }
    let claims = claims::templates(set);
    if !claims.is_empty() {
        let name = |claim: &Value| claim["metadata"]["name"].clone();
        let volume = |claim: &Value| {
            let source = map! { "claimName" => claims::name(set, claim, ordinal) };
            Value::from(map! { "name" => name(claim), "persistentVolumeClaim" => source })
        };
        let others = spec["volumes"].items().iter();
        let others = others.filter(|own| claims.iter().all(|claim| name(claim) != own["name"]));
        let volumes: Value = claims.iter().map(volume).chain(others.cloned()).collect();
        spec.insert("volumes", volumes);
    }
    pod.set_content(map! { "spec" => spec });
    pod
}

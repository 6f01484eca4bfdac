//! The scheduler's filters, in the order that it runs them.

use itertools::Itertools;

use super::node_affinity;
use crate::cluster::{Cluster, Halt, Object, PodSpec};
use crate::controllers::taints::{self, NO_EXECUTE, NO_SCHEDULE, UNSCHEDULABLE};
use crate::map;
use crate::value::{Str, Value};

/// Why a node cannot take a pod.
pub enum Objection {
    Cordoned,
    Taint(Value),
    NodeAffinity,
}

pub fn objection(spec: &PodSpec, node: &Object) -> Option<Objection> {
    let spec = &spec.value;
    let cordon = || Value::from(map! { "key" => UNSCHEDULABLE, "effect" => NO_SCHEDULE });
    if node.content["spec"]["unschedulable"].is_true()
        && taints::toleration_of(spec, &cordon()).is_none()
    {
        return Some(Objection::Cordoned);
    }
    if let Some(taint) = taints::untolerated(spec, node.taints(), &[NO_SCHEDULE, NO_EXECUTE]).next()
    {
        return Some(Objection::Taint(taint.clone()));
    }
    (!node_affinity::is_required_met(spec, node)).then_some(Objection::NodeAffinity)
}

/// The reason with which a kubelet fails a pod that `nodeName` bound to it (`predicateAdmitHandler`).
pub fn kubelet_objection(_cluster: &Cluster, pod: &Object, node: &Object) -> Option<&'static str> {
    (!node_affinity::is_required_met(&pod.content["spec"], node)).then_some("NodeAffinity")
}

/// The message of a FailedScheduling event, from every node's objection.
pub fn summary(objections: impl Iterator<Item = Objection>) -> Str {
    let reasons = objections.map(|objection| match objection {
        Objection::Cordoned => "node(s) were unschedulable".to_owned(),
        Objection::Taint(taint) => {
            format!(
                "node(s) had untolerated taint {{{}: {}}}",
                taint["key"].text(),
                taint["value"].text()
            )
        }
        Objection::NodeAffinity => "node(s) didn't match Pod's node affinity/selector".to_owned(),
    });
    let counts = reasons.counts();
    let nodes: usize = counts.values().sum();
    let reasons =
        counts.iter().map(|(reason, count)| format!("{count} {reason}")).sorted().join(", ");
    // Evicting other pods would answer none of these objections.
    format!(
        "0/{nodes} nodes are available: {reasons}. no new claims to deallocate, preemption: \
         0/{nodes} nodes are available: {nodes} Preemption is not helpful for scheduling."
    )
    .into()
}

pub fn refuse_unmodelled(cluster: &Cluster, pod: &PodSpec) -> Result<(), Halt> {
    let spec = &pod.value;
    let mut ports = pod.containers().flat_map(|container| container["ports"].items());
    let is_claim = |volume: &Value| {
        !volume["persistentVolumeClaim"].is_null() || !volume["ephemeral"].is_null()
    };
    let rules = [
        (super::is_contended(cluster), "nodes with limited room"),
        (ports.any(|port| !port["hostPort"].is_null()), "hostPort"),
        (!spec["affinity"]["podAffinity"].is_null(), "podAffinity"),
        (!spec["affinity"]["podAntiAffinity"].is_null(), "podAntiAffinity"),
        (!spec["topologySpreadConstraints"].is_null(), "topologySpreadConstraints"),
        (spec["volumes"].items().iter().any(is_claim), "persistent volume claims"),
        (!spec["resourceClaims"].is_null(), "resourceClaims"),
    ];
    match rules.into_iter().find(|(applies, _)| *applies) {
        Some((_, rule)) => Err(Halt::Unmodelled(format!("scheduling by {rule}"))),
        None => Ok(()),
    }
}

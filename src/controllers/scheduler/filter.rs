//! Why a node cannot take a pod, and the filters that look at the node alone.

use itertools::Itertools;

use super::node_affinity;
use super::room::Load;
use crate::api::{Kind, keys};
use crate::cluster::{Cluster, Containers, Halt, Needs, Object, PodSpec};
use crate::controllers::taints::{self, NO_EXECUTE, NO_SCHEDULE};
use crate::map;
use crate::value::Value;

/// Why a node cannot take a pod, in the order that the scheduler asks.
#[derive(Clone)]
pub enum Objection {
    /// The pod's node affinity lists nodes by name, and this is none of them.
    NotNamed,
    Cordoned,
    Taint,
    NodeAffinity,
    /// A volume of the pod lies out of the node's reach.
    Volume,
    Ports,
    /// Of CPU, memory and pod slots; `for_good` if even the empty node has too little.
    Room {
        short: [bool; 3],
        for_good: bool,
    },
    SpreadLabel,
    Skew,
    Affinity,
    AntiAffinity,
    /// By the anti-affinity of a pod that is there.
    Shunned,
}

impl Objection {
    pub fn yields_to_preemption(&self) -> bool {
        use Objection::*;
        matches!(self, Ports | Room { for_good: false, .. } | Skew | AntiAffinity | Shunned)
    }

    pub fn depends_on_pods(&self) -> bool {
        self.yields_to_preemption() || matches!(self, Objection::Affinity)
    }

    pub fn reasons(&self, needs: &Needs) -> Vec<String> {
        let what = match self {
            Objection::NotNamed => "didn't satisfy plugin(s) [NodeAffinity]",
            Objection::Cordoned => "were unschedulable",
            Objection::Taint => "had untolerated taint(s)",
            Objection::NodeAffinity => "didn't match Pod's node affinity/selector",
            Objection::Volume => "didn't match PersistentVolume's node affinity",
            Objection::Ports => "didn't have free ports for the requested pod ports",
            Objection::Room { short, .. } => {
                let names = ["Insufficient cpu", "Insufficient memory", "Too many pods"];
                let lacking = names.iter().zip(short).filter(|(_, short)| **short);
                let devices =
                    needs.devices.iter().unique().map(|name| format!("Insufficient {name}"));
                return lacking.map(|(name, _)| name.to_string()).chain(devices).collect();
            }
            Objection::SpreadLabel => {
                "didn't match pod topology spread constraints (missing required label)"
            }
            Objection::Skew => "didn't match pod topology spread constraints",
            Objection::Affinity => "didn't match pod affinity rules",
            Objection::AntiAffinity => "didn't match pod anti-affinity rules",
            Objection::Shunned => "didn't satisfy existing pods anti-affinity rules",
        };
        vec![format!("node(s) {what}")]
    }
}

pub fn objection(spec: &PodSpec, node: &Object) -> Option<Objection> {
    let spec = &spec.value;
    if node_affinity::names_other_nodes(spec, node) {
        return Some(Objection::NotNamed);
    }
    let cordon = || Value::from(map! { "key" => keys::UNSCHEDULABLE, "effect" => NO_SCHEDULE });
    if node.content["spec"]["unschedulable"].is_true()
        && taints::toleration_of(spec, &cordon()).is_none()
    {
        return Some(Objection::Cordoned);
    }
    if taints::untolerated(spec, node.taints(), &[NO_SCHEDULE, NO_EXECUTE]).next().is_some() {
        return Some(Objection::Taint);
    }
    (!node_affinity::is_required_met(spec, node)).then_some(Objection::NodeAffinity)
}

/// The reason with which a kubelet fails a pod that `nodeName` bound to it (`predicateAdmitHandler`).
pub fn kubelet_objection(cluster: &Cluster, pod: &Object, node: &Object) -> Option<&'static str> {
    let (needs, mut load) = (pod.pod_spec().needs(), Load::empty(node));
    if super::is_limited(node) || !needs.ports.is_empty() {
        for other in cluster.all(Kind::Pod) {
            let status = other.pod();
            let is_admitted =
                status.scheduled.is_some() || status.containers != Containers::Unreported;
            if is_admitted && status.node == pod.pod().node && !status.phase.has_ended() {
                load.add(other.pod_spec().needs(), 1, needs);
            }
        }
    }
    let [cpu, memory, pods] = load.shortages(needs);
    let checks = [
        (pods, "OutOfpods"),
        (cpu, "OutOfcpu"),
        (memory, "OutOfmemory"),
        (!node_affinity::is_required_met(&pod.content["spec"], node), "NodeAffinity"),
        (load.has_port_clash(), "NodePorts"),
    ];
    checks.into_iter().find_map(|(fails, reason)| fails.then_some(reason))
}

/// How a FailedScheduling event begins, from every node's objection.
pub fn summary(objections: &[Objection], needs: &Needs) -> String {
    histogram(objections.len(), objections.iter().flat_map(|each| each.reasons(needs)))
}

/// Mirrors `FitError.Error`.
pub fn histogram(nodes: usize, reasons: impl IntoIterator<Item = String>) -> String {
    let counts = reasons.into_iter().counts();
    let mut reasons = counts.iter().map(|(reason, count)| format!("{count} {reason}")).sorted();
    format!("0/{nodes} nodes are available: {}.", reasons.join(", "))
}

pub fn refuse_unmodelled(pod: &PodSpec) -> Result<(), Halt> {
    match pod.value["resourceClaims"].is_null() {
        true => Ok(()),
        false => Err(Halt::Unmodelled("scheduling by resourceClaims".into())),
    }
}

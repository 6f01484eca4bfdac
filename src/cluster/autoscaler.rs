//! What a HorizontalPodAutoscaler reports and remembers, its rules, and the load that it measures.

use super::status::{condition, explained};
use super::{Cluster, Object, Stamp};
use crate::api::{Kind, quantity};
use crate::map;
use crate::value::{Map, Str, Value};

/// The CPU that a workload's clients ask of all its pods together.
#[derive(Clone, Debug)]
pub struct Load {
    kind: Kind,
    namespace: Str,
    name: Str,
    millicores: i64,
}

impl Load {
    fn is_on(&self, target: &Object) -> bool {
        self.kind == target.kind()
            && self.namespace == target.meta.namespace
            && self.name == target.name()
    }
}

impl Cluster {
    /// Sets the load on a workload. It stays with the name, should the workload be made again.
    pub fn set_load(&mut self, target: &Object, millicores: i64) {
        let (namespace, name) = (target.meta.namespace.clone(), target.meta.name.clone());
        self.loads.retain(|load| !load.is_on(target));
        self.loads.push(Load { kind: target.kind(), namespace, name, millicores });
    }

    /// In thousandths of a core; none while nothing measures the workload.
    pub fn load_on(&self, target: &Object) -> Option<i64> {
        self.loads.iter().find(|load| load.is_on(target)).map(|load| load.millicores)
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct AutoscalerStatus {
    pub current: i64,
    pub desired: i64,
    pub last_scaled: Option<Stamp>,
    /// One for each metric of the spec, if the latest sync got as far as measuring.
    pub usages: Vec<Option<Usage>>,
    pub conditions: Vec<Condition>,
    /// The reasons and messages of the warnings that the latest sync gave.
    pub warnings: Vec<(&'static str, Str)>,
    pub memory: AutoscalerMemory,
}

/// The mean use of CPU by a pod.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Usage {
    pub millicores: i64,
    pub percent_of_request: Option<i64>,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Condition {
    pub kind: &'static str,
    pub holds: bool,
    pub reason: &'static str,
    pub message: Str,
    pub since: Stamp,
}

/// What the controller keeps to itself. Times are readings of the clock.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct AutoscalerMemory {
    pub synced: Option<Stamp>,
    /// None while another sync would change nothing.
    pub next_sync: Option<i64>,
    /// Stands for what a sync would read.
    pub seen: u64,
    /// That has changed since the latest sync.
    pub is_behind: bool,
    /// It has found its target before.
    pub has_begun: bool,
    /// It has measured before, so other autoscalers know which pods it selects.
    pub has_selected: bool,
    /// What the latest sync recommended, and every sync that is skipped would.
    pub standing: Option<i64>,
    /// Other sizes, each with the last time that it was recommended.
    pub recommended: Vec<(i64, i64)>,
    /// Changes of size, each with its time.
    pub changes: Vec<(i64, i64)>,
}

impl AutoscalerStatus {
    /// Mirrors `setCondition`.
    pub fn set(&mut self, mut new: Condition) {
        match self.conditions.iter_mut().find(|known| known.kind == new.kind) {
            Some(known) => {
                if known.holds == new.holds {
                    new.since = known.since;
                }
                *known = new;
            }
            None => self.conditions.push(new),
        }
    }
}

/// The reason for a write of the autoscaler.
#[derive(Clone, Debug, PartialEq)]
pub enum AutoscalerRule {
    Rescaled {
        from: i64,
        to: i64,
        cause: RescaleCause,
    },
    /// It could not work out a size. The subject is the autoscaler.
    Stuck {
        reason: &'static str,
        message: Str,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RescaleCause {
    AboveMax,
    BelowMin,
    /// With the metric's name in Kubernetes' words.
    AboveTarget(&'static str),
    BelowTarget,
    /// The metrics ask for no change, but a recent recommendation does.
    Earlier,
}

impl AutoscalerRule {
    /// Whether its Event is a warning, and its reason and message.
    pub(super) fn event(&self) -> (bool, &'static str, String) {
        let (to, cause) = match self {
            AutoscalerRule::Stuck { reason, message } => {
                return (true, reason, message.to_string());
            }
            AutoscalerRule::Rescaled { to, cause, .. } => (to, cause),
        };
        let why = match cause {
            RescaleCause::AboveMax => "Current number of replicas above Spec.MaxReplicas",
            RescaleCause::BelowMin => "Current number of replicas below Spec.MinReplicas",
            RescaleCause::AboveTarget(metric) => &format!("{metric} above target"),
            RescaleCause::BelowTarget => "All metrics below target",
            RescaleCause::Earlier => "",
        };
        (false, "SuccessfulRescale", format!("New size: {to}; reason: {why}"))
    }
}

pub(super) fn manifest(autoscaler: &Object) -> Map {
    let status = autoscaler.autoscaler_status();
    let metrics = status.usages.iter().map(|usage| {
        let Some(usage) = usage else { return map! { "type" => "" } };
        let average = quantity::from_milli(usage.millicores.into(), false);
        let mut current = map! { "averageValue" => average };
        if let Some(percent) = usage.percent_of_request {
            current.insert("averageUtilization", percent);
        }
        map! { "resource" => map! { "current" => current, "name" => "cpu" }, "type" => "Resource" }
    });
    let metrics = (!status.usages.is_empty()).then(|| metrics.collect::<Value>());
    let mut fields = map! { "currentMetrics" => metrics, "desiredReplicas" => status.desired };
    if status.current > 0 {
        fields.insert("currentReplicas", status.current);
    }
    if let Some(at) = status.last_scaled {
        fields.insert("lastScaleTime", at.to_rfc3339());
    }
    if !status.conditions.is_empty() {
        let conditions = status.conditions.iter().map(|each| {
            let truth = if each.holds { "True" } else { "False" };
            explained(condition(each.kind, truth, each.since), each.reason, &each.message)
        });
        fields.insert("conditions", conditions.collect::<Value>());
    }
    fields
}

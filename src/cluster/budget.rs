//! PodDisruptionBudgets, and what the eviction API makes of them.
//!
//! A budget's status follows from its pods, so it is worked out when asked for and never stored.

use std::sync::Arc;

use itertools::Itertools;

use super::status::{condition, explained};
use super::{Cluster, DeleteOptions, Id, Object, Phase};
use crate::api::{self, Kind, Selector};
use crate::map;
use crate::value::{Map, Value};

/// What the eviction API would answer for a pod.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Eviction {
    /// No budget stands in the way.
    Free,
    /// It takes one of the disruptions that this budget allows.
    Charged { budget: Id, allowed: usize },
    /// Its budget allows no disruption now.
    Refused,
    /// Several budgets select the pod, which the API does not support.
    Ambiguous,
}

#[derive(Default)]
struct Counts {
    expected: i64,
    healthy: i64,
    desired: i64,
    /// Why the budget cannot be worked out, in which case it allows nothing.
    failure: Option<String>,
}

impl Counts {
    fn allowed(&self) -> i64 {
        if self.expected > 0 { (self.healthy - self.desired).max(0) } else { 0 }
    }
}

/// An empty selector takes every pod, and a missing one none.
fn selector_of(budget: &Object) -> Option<Selector> {
    let selector = &budget.content["spec"]["selector"];
    (!selector.is_null()).then(|| Selector::from_label_selector(selector))
}

impl Cluster {
    /// The answer for each of `pods`, were it the first to ask. Mirrors `EvictionREST.Create`.
    pub fn evictions<'a>(&self, pods: impl Iterator<Item = &'a Arc<Object>>) -> Vec<Eviction> {
        let budgets = self
            .all(Kind::PodDisruptionBudget)
            .filter_map(|budget| Some((budget, selector_of(budget)?, self.counts(budget))))
            .collect_vec();
        let answer = |pod: &Arc<Object>| {
            if pod.pod().phase != Phase::Running || pod.meta.is_deleting() {
                return Eviction::Free;
            }
            let covering = budgets.iter().filter(|(budget, selector, _)| {
                budget.meta.namespace == pod.meta.namespace && selector.matches(&pod.meta.labels)
            });
            let (budget, _, counts) = match covering.at_most_one() {
                Ok(Some(only)) => only,
                Ok(None) => return Eviction::Free,
                Err(_) => return Eviction::Ambiguous,
            };
            let spares_unhealthy = budget.content["spec"]["unhealthyPodEvictionPolicy"].text()
                == "AlwaysAllow"
                || (counts.healthy >= counts.desired && counts.desired > 0);
            match counts.allowed() as usize {
                _ if spares_unhealthy && !pod.pod().is_ready() => Eviction::Free,
                0 => Eviction::Refused,
                allowed => Eviction::Charged { budget: budget.id, allowed },
            }
        };
        pods.map(answer).collect()
    }

    /// Deletes a pod whose eviction was granted. A Job's failure policy can tell it from a delete.
    pub fn evict(&mut self, id: Id, options: DeleteOptions) -> Result<(), api::Error> {
        if let Some(pod) = self.by_id(id).filter(|_| !options.dry_run) {
            let mut marked = Object::clone(pod);
            marked.pod_mut().disruption = Some("EvictionByEvictionAPI");
            self.store_version(Arc::new(marked));
        }
        self.delete(id, options)
    }

    /// Mirrors `getExpectedPodCount` and `countHealthyPods`.
    fn counts(&self, budget: &Object) -> Counts {
        let Some(selector) = selector_of(budget) else { return Counts::default() };
        let pods = self
            .all_in(Kind::Pod, &budget.meta.namespace)
            .filter(|pod| selector.matches(&pod.meta.labels))
            .collect_vec();
        let spec = &budget.content["spec"];
        let (least, most) = (&spec["minAvailable"], &spec["maxUnavailable"]);
        let expected = match least {
            Value::Int(_) => Ok(pods.len() as i64),
            Value::Null if most.is_null() => Ok(0),
            _ => self.expected_scale(&pods),
        };
        let expected = match expected {
            Ok(expected) => expected,
            Err(failure) => return Counts { failure: Some(failure), ..Counts::default() },
        };
        let desired = match most {
            Value::Null => api::scaled(least, expected, true),
            _ => (expected - api::scaled(most, expected, true)).max(0),
        };
        let healthy = pods.iter().filter(|pod| !pod.meta.is_deleting() && pod.pod().is_ready());
        Counts { expected, healthy: healthy.count() as i64, desired, failure: None }
    }

    /// Mirrors `getExpectedScale`: the replicas of the pods' controllers. Bare pods add nothing.
    fn expected_scale(&self, pods: &[&Arc<Object>]) -> Result<i64, String> {
        let scaled = |pod: &&Arc<Object>| {
            let missing = || format!("found no controllers for pod {:?}", pod.name());
            let owner = self.controller_of(pod).ok_or_else(missing)?;
            match owner.kind() {
                Kind::ReplicaSet => {
                    let above = self.controller_of(owner);
                    Ok(above.filter(|above| above.kind() == Kind::Deployment).unwrap_or(owner))
                }
                Kind::ReplicationController | Kind::StatefulSet => Ok(owner),
                other => {
                    Err(format!("{} does not implement the scale subresource", other.resource()))
                }
            }
        };
        let managed = pods.iter().filter(|pod| pod.meta.controller().is_some());
        managed.map(scaled).process_results(|owners| {
            owners.unique_by(|owner| owner.id).map(|owner| owner.workload().replicas).sum()
        })
    }

    pub(super) fn budget_status(&self, budget: &Object) -> Map {
        let counts = self.counts(budget);
        let (truth, reason) = match counts.allowed() {
            _ if counts.failure.is_some() => ("False", "SyncFailed"),
            0 => ("False", "InsufficientPods"),
            _ => ("True", "SufficientPods"),
        };
        let mut allowed = explained(
            condition("DisruptionAllowed", truth, budget.meta.created),
            reason,
            counts.failure.as_deref().unwrap_or(""),
        );
        allowed.insert("observedGeneration", budget.meta.generation);
        map! {
            "conditions" => Value::from_iter([allowed]),
            "currentHealthy" => counts.healthy,
            "desiredHealthy" => counts.desired,
            "disruptionsAllowed" => counts.allowed(),
            "expectedPods" => counts.expected,
            "observedGeneration" => budget.meta.generation,
        }
    }
}

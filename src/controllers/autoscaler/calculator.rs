//! From the pods' use of CPU to a size (`GetResourceReplicas`, `calcPlainMetricReplicas`).
//!
//! It rounds where upstream does, since a size can hang on one percent.

use super::metrics::{Sample, request};
use crate::api::quantity;
use crate::cluster::{Containers, Object, Usage};
use crate::value::Value;

/// `--horizontal-pod-autoscaler-tolerance`.
const TOLERANCE: f64 = 0.1;

#[derive(Hash)]
pub struct Proposal {
    pub replicas: i64,
    pub usage: Usage,
}

impl Proposal {
    /// How conditions and events name the metric.
    pub fn metric(&self) -> &'static str {
        match self.usage.percent_of_request {
            Some(_) => "cpu resource utilization (percentage of request)",
            None => "cpu resource",
        }
    }
}

/// The sums over some pods.
#[derive(Clone, Copy, Default)]
struct Totals {
    pods: i64,
    used: i128,
    requested: i128,
}

impl Totals {
    fn add(&mut self, used: i128, requested: i128) {
        (self.pods, self.used, self.requested) =
            (self.pods + 1, self.used + used, self.requested + requested);
    }
}

pub fn propose(
    samples: &[(&Object, Sample)],
    current: i64,
    target: &Value,
) -> Result<Proposal, String> {
    let percent = target["averageUtilization"].as_int().map(i128::from);
    let aim = percent.or_else(|| quantity::milli(&target["averageValue"])).unwrap_or(1).max(1);
    if !samples.iter().any(|(_, sample)| matches!(sample, Sample::Uses(_))) {
        return Err(match samples.iter().any(|(pod, _)| matches!(pod.pod().containers, Containers::Running { .. })) {
            true => "did not receive metrics for targeted pods (pods might be unready)",
            false => {
                "unable to get metrics for resource cpu: no metrics returned from resource metrics API"
            }
        }
        .into());
    }
    let (mut totals, mut missing, mut unready) = (Totals::default(), Vec::new(), Vec::new());
    for (pod, sample) in samples {
        let requested = if percent.is_some() { request(pod)?.into() } else { 0 };
        match sample {
            Sample::Uses(used) => totals.add((*used).into(), requested),
            Sample::Missing => missing.push(requested),
            Sample::Unready => unready.push(requested),
            Sample::Ignored => {}
        }
    }
    if percent.is_some() && totals.requested == 0 {
        return Err("no metrics returned matched known pods".into());
    }
    let mean = |totals: Totals| totals.used / i128::from(totals.pods);
    let level = |totals: Totals| match percent {
        Some(_) => totals.used * 100 / totals.requested,
        None => mean(totals),
    };
    let ratio = |totals| level(totals) as f64 / aim as f64;
    let size = |totals: Totals| (ratio(totals) * totals.pods as f64).ceil() as i64;
    let is_tolerated = |totals| (1.0 - TOLERANCE..=1.0 + TOLERANCE).contains(&ratio(totals));

    // Pods without a metric are given the use that argues most against the change.
    let (rises, falls) = (ratio(totals) > 1.0, ratio(totals) < 1.0);
    let mut damped = totals;
    if rises {
        missing.iter().chain(&unready).for_each(|requested| damped.add(0, *requested));
    } else if falls {
        let full = |requested| percent.map_or(aim, |percent| requested * percent.max(100) / 100);
        missing.iter().for_each(|requested| damped.add(full(*requested), *requested));
    }
    let turns = damped.pods > totals.pods
        && match rises {
            true => ratio(damped) < 1.0 || size(damped) < current,
            false => ratio(damped) > 1.0 || size(damped) > current,
        };
    let replicas = if is_tolerated(damped) || turns { current } else { size(damped) };
    let percent_of_request = percent.map(|_| level(totals) as i64);
    Ok(Proposal { replicas, usage: Usage { millicores: mean(totals) as i64, percent_of_request } })
}

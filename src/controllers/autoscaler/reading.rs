//! What a sync finds: its target, the target's size, and the size that the metrics ask for.

use std::sync::Arc;

use itertools::Itertools;

use super::calculator::{self, Proposal};
use super::metrics::{self, Unmeasured};
use crate::api::{Kind, Refusal};
use crate::cluster::{Cluster, Halt, Id, Object};
use crate::value::Str;

#[derive(Hash)]
pub enum Reading {
    NoTarget(Str),
    Target { id: Id, replicas: i64, finding: Finding },
}

#[derive(Hash)]
pub enum Finding {
    /// The size is zero, or outside the bounds, so nothing is measured.
    OutOfBounds,
    /// Another autoscaler selects some of the same pods.
    Ambiguous(Str),
    /// One for each metric of the spec.
    Measured(Vec<Result<Proposal, Unmeasured>>),
}

/// `minReplicas` and `maxReplicas`.
pub fn bounds(autoscaler: &Object) -> [i64; 2] {
    ["minReplicas", "maxReplicas"].map(|end| autoscaler.content["spec"][end].as_int().unwrap_or(1))
}

impl Reading {
    /// The reading, and when it can next change with no write.
    pub fn take(cluster: &Cluster, autoscaler: &Object) -> Result<(Reading, Option<i64>), Halt> {
        let target = match target(cluster, autoscaler) {
            Ok(target) => target,
            Err(why) => return Ok((Reading::NoTarget(why.into()), None)),
        };
        let (replicas, [least, most]) = (target.workload().replicas, bounds(autoscaler));
        let found = |finding| Reading::Target { id: target.id, replicas, finding };
        if !(least..=most).contains(&replicas) {
            return Ok((found(Finding::OutOfBounds), None));
        }
        let pods = cluster.all_in(Kind::Pod, &target.meta.namespace);
        let pods = pods.filter(|pod| selects(target, pod)).collect_vec();
        if let Some(message) = ambiguity(cluster, autoscaler, target, &pods) {
            return Ok((found(Finding::Ambiguous(message)), None));
        }
        let wanted = autoscaler.content["spec"]["metrics"].items().iter();
        let Some(load) = cluster.load_on(target) else {
            let unserved = wanted.map(|metric| Err(metrics::unserved(metric, autoscaler)));
            return Ok((found(Finding::Measured(unserved.collect())), None));
        };
        let samples = metrics::sample(cluster, &pods, load);
        let proposals = wanted.map(|metric| {
            let cpu = &metric["resource"];
            if cpu["name"].text() != "cpu" {
                let what = "autoscaling under a load by any metric but the pods' CPU";
                return Err(Halt::Unmodelled(what.into()));
            }
            let proposal = calculator::propose(&samples, replicas, &cpu["target"]);
            Ok(proposal.map_err(|why| Unmeasured::resource(metric, &why)))
        });
        let changes_at = pods.iter().filter_map(|pod| metrics::counts_from(cluster, pod));
        let changes_at = changes_at.filter(|at| *at > cluster.now().clock).min();
        Ok((found(Finding::Measured(proposals.try_collect()?)), changes_at))
    }
}

fn selects(target: &Object, pod: &Object) -> bool {
    target.workload().selector.matches(&pod.meta.labels)
}

/// Mirrors `scaleForResourceMappings`, which minds neither the version nor the kind's letter case.
fn target<'a>(cluster: &'a Cluster, autoscaler: &Object) -> Result<&'a Object, String> {
    let reference = &autoscaler.content["spec"]["scaleTargetRef"];
    let [version, named, name] = ["apiVersion", "kind", "name"].map(|key| reference[key].text());
    let group = version.split_once('/').map_or("", |(group, _)| group);
    let is_it = |kind: &Kind| {
        kind.group() == group && (named == kind.name() || named == kind.name().to_lowercase())
    };
    match Kind::ALL.iter().copied().find(is_it) {
        None => Err(format!("no matches for kind {named:?} in group {group:?}")),
        Some(kind) if !kind.is_scalable() => {
            Err("the server could not find the requested resource".into())
        }
        Some(kind) => match cluster.get(kind, &autoscaler.meta.namespace, name) {
            Some(target) => Ok(target),
            None => Err(Refusal::not_found(kind, name).message),
        },
    }
}

/// Mirrors `validateAndParseSelector`.
fn ambiguity(
    cluster: &Cluster,
    autoscaler: &Object,
    own: &Object,
    pods: &[&Arc<Object>],
) -> Option<Str> {
    let namespace = &autoscaler.meta.namespace;
    let rivals = cluster.all_in(Kind::HorizontalPodAutoscaler, namespace).filter(|other| {
        other.id == autoscaler.id
            || (other.autoscaler_status().memory.has_selected
                && target(cluster, other).is_ok_and(|it| pods.iter().any(|pod| selects(it, pod))))
    });
    let names = rivals.map(|each| format!("{namespace}/{}", each.name())).collect_vec();
    (names.len() > 1).then(|| {
        let (selector, names) = (&own.workload().selector, names.join(" "));
        format!("pods by selector {selector} are controlled by multiple HPAs: [{names}]").into()
    })
}

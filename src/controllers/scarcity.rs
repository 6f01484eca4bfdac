//! Whether controllers compete for the last places of a quota.

use std::sync::Arc;

use itertools::Itertools;

use super::deployment::{self, Strategy};
use crate::api::Kind;
use crate::cluster::{Cluster, Object, quota};

/// Pods that a workload may still ask for before the cluster settles.
struct Demand<'a> {
    /// What those pods may look like.
    drafts: Vec<Object>,
    count: i64,
    /// Pods that make way for them.
    replaced: Vec<&'a Arc<Object>>,
    /// Old and new templates may compete with each other.
    is_rollout: bool,
}

/// Whether it can matter who asks first for a place in the quotas of a namespace.
pub fn is_scarce(cluster: &Cluster, namespace: &str) -> bool {
    let mut quotas = cluster.all_in(Kind::ResourceQuota, namespace).peekable();
    if quotas.peek().is_none() {
        return false;
    }
    let workloads = cluster
        .objects()
        .filter(|each| each.meta.namespace == namespace && each.as_workload().is_some());
    let demands = workloads.filter_map(|workload| demand(cluster, workload)).collect_vec();
    if demands.len() < 2 && !demands.iter().any(|demand| demand.is_rollout) {
        return false;
    }
    quotas.any(|quota| {
        quota::hard_limits(quota).any(|(resource, hard)| {
            let cost =
                |pod: &Object| quota::charge(quota, resource, pod).map_or(0, |it| it.milli());
            let growth = |demand: &Demand| {
                let dearest = demand.drafts.iter().map(cost).max().unwrap_or(0);
                let freed: i128 = demand.replaced.iter().map(|pod| cost(pod)).sum();
                (dearest * i128::from(demand.count) - freed).max(0)
            };
            let wanted: i128 = match resource {
                // Each workload makes at most one ReplicaSet.
                "count/replicasets.apps" => 1000 * demands.len() as i128,
                _ => demands.iter().map(growth).sum(),
            };
            wanted > 0
                && cluster.used(quota, resource).map_or(0, |it| it.milli()) + wanted > hard.milli()
        })
    })
}

fn demand<'a>(cluster: &'a Cluster, workload: &'a Object) -> Option<Demand<'a>> {
    let draft = |of: &Object| cluster.as_admitted(Object::pod_from(&of.workload().template, of));
    let pods = |of: &'a Object| {
        let is_kept = |pod: &&Arc<Object>| {
            pod.is_active_pod() && of.workload().selector.matches(&pod.meta.labels)
        };
        cluster.controlled(of, Kind::Pod).filter(is_kept).collect_vec()
    };
    let replicas = workload.workload().replicas;
    let (count, replaced) = match workload.kind() {
        Kind::Deployment => {
            let sets = cluster.controlled(workload, Kind::ReplicaSet).collect_vec();
            let new = deployment::new_replica_set(workload, sets.iter().copied());
            let old = sets.iter().enumerate().filter(|(at, set)| {
                Some(*at) != new && (set.workload().replicas > 0 || !pods(set).is_empty())
            });
            let old = old.map(|(_, set)| draft(set)).collect_vec();
            let replaced = sets.iter().flat_map(|set| pods(set)).collect_vec();
            if !old.is_empty() {
                let count = replicas + Strategy::of(workload).max_surge;
                let drafts = old.into_iter().chain([draft(workload)]).collect();
                return Some(Demand { drafts, count, replaced, is_rollout: true });
            }
            (replicas - replaced.len() as i64, Vec::new())
        }
        Kind::ReplicaSet
            if cluster
                .controller_of(workload)
                .is_some_and(|above| above.kind() == Kind::Deployment) =>
        {
            return None;
        }
        Kind::ReplicaSet | Kind::ReplicationController => {
            (replicas - pods(workload).len() as i64, Vec::new())
        }
        // These replace their own pods, and another workload may take the place in between.
        Kind::DaemonSet => (2 * cluster.all(Kind::Node).count() as i64, pods(workload)),
        Kind::Job => (workload.content["spec"]["parallelism"].as_int()?, pods(workload)),
        _ => (replicas, pods(workload)),
    };
    (count > 0).then(|| Demand {
        drafts: vec![draft(workload)],
        count,
        replaced,
        is_rollout: false,
    })
}

/// The same, for any namespace.
pub fn is_scarce_anywhere(cluster: &Cluster) -> bool {
    let namespaces = cluster.all(Kind::ResourceQuota).map(|quota| &quota.meta.namespace);
    namespaces.unique().any(|namespace| is_scarce(cluster, namespace))
}

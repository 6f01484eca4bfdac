//! Whether controllers compete for the last places of a quota.

use std::sync::Arc;

use itertools::Itertools;

use super::deployment::{self, Strategy};
use crate::api::Kind;
use crate::cluster::{Cluster, Id, Object, quota};

/// Pods that a workload may still ask for before the cluster settles.
struct Demand<'a> {
    workload: Id,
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
    if cluster.all_in(Kind::ResourceQuota, namespace).next().is_none() {
        return false;
    }
    let demands = demands(cluster, namespace);
    (demands.len() > 1 || demands.iter().any(|demand| demand.is_rollout))
        && exceed_a_quota(cluster, namespace, &demands)
}

/// Whether the quotas can delay a Deployment's rollout, but not stop it. That holds if nobody else
/// asks for a place, and there is room for one pod more than must stay available.
pub fn can_only_delay(cluster: &Cluster, deployment: &Object) -> bool {
    let namespace = &deployment.meta.namespace;
    let Ok([mut own]) = <[Demand; 1]>::try_from(demands(cluster, namespace)) else { return false };
    let count =
        deployment.workload().replicas + i64::from(Strategy::of(deployment).max_unavailable == 0);
    // An old pod may cost more than its template does now.
    let sorts = own.replaced.iter().unique_by(|pod| pod.pod_spec().digest());
    own.drafts.extend(sorts.map(|pod| Object::clone(pod)));
    let frees_its_place = |pod: &Object| pod.meta.finalizers.is_empty();
    own.is_rollout
        && own.workload == deployment.id
        && own.drafts.iter().all(frees_its_place)
        && own.replaced.iter().all(|pod| frees_its_place(pod))
        && cluster.all(Kind::Node).all(|node| super::kubelet::is_up(node))
        && !exceed_a_quota(cluster, namespace, &[Demand { count, ..own }])
        && !is_overdrawn(cluster, namespace)
}

/// Whether a quota came after more than it allows, so that a freed place may not come back.
fn is_overdrawn(cluster: &Cluster, namespace: &str) -> bool {
    cluster.all_in(Kind::ResourceQuota, namespace).any(|quota| {
        quota::hard_limits(quota).any(|(resource, hard)| {
            cluster.used(quota, resource).is_some_and(|used| used.milli() > hard.milli())
        })
    })
}

fn demands<'a>(cluster: &'a Cluster, namespace: &str) -> Vec<Demand<'a>> {
    let workloads = cluster
        .objects()
        .filter(|each| each.meta.namespace == namespace && each.as_workload().is_some());
    workloads.filter_map(|workload| demand(cluster, workload)).collect()
}

fn exceed_a_quota(cluster: &Cluster, namespace: &str, demands: &[Demand]) -> bool {
    cluster.all_in(Kind::ResourceQuota, namespace).any(|quota| {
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
                return Some(Demand {
                    workload: workload.id,
                    drafts,
                    count,
                    replaced,
                    is_rollout: true,
                });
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
        workload: workload.id,
        drafts: vec![draft(workload)],
        count,
        replaced,
        is_rollout: false,
    })
}

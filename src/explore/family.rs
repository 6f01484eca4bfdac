//! A family is a workload without a controller and all below it, or a bare pod.

use crate::cluster::{Cluster, Object};
use crate::controllers::Task;

/// The object at its top.
pub fn family<'a>(cluster: &'a Cluster, mut object: &'a Object) -> &'a Object {
    // Pod, ReplicaSet, Deployment; the bound also ends a cycle of hand-written owners.
    for _ in 0..2 {
        match cluster.controller_of(object) {
            Some(owner) if owner.as_workload().is_some() => object = owner,
            _ => break,
        }
    }
    object
}

pub fn family_of_task(cluster: &Cluster, task: Task) -> Option<&Object> {
    Some(family(cluster, cluster.by_id(task.subject()?)?))
}

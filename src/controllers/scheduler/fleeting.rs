//! A Job's pods that end as soon as they start. Where they ran bears on nothing else, so their
//! place is left open, and `explore` deals out only those that are still there in the end.

use std::sync::Arc;

use super::survey::Survey;
use super::topology::Scene;
use super::{bind, keeps_its_pods, priorities_may_differ};
use crate::api::Kind;
use crate::cluster::{Cluster, Object};
use crate::controllers::{Move, kubelet};

fn is_fleeting(cluster: &Cluster, pod: &Object) -> bool {
    let is_live_job = |owner: &Arc<Object>| owner.kind() == Kind::Job && !owner.meta.is_deleting();
    cluster.controller_of(pod).is_some_and(is_live_job)
        && pod.claim_names().next().is_none()
        && kubelet::ends_at_once(cluster, pod)
}

/// Binds a batch of alike `pods`, if each may get any of the best nodes whatever the others get.
pub fn bind_batch(scene: &Scene, survey: &Survey, pods: &[&Object]) -> Option<Move> {
    let Scene { cluster, pod, .. } = *scene;
    if !is_fleeting(cluster, pod) {
        return None;
    }
    let best = survey.best(&vec![0; scene.nodes.len()]);
    let is_open = pods.len() == 1 || survey.stay_best(&best, pods.len());
    is_open.then(|| bind_openly(scene, pods, &best))?
}

/// Binds `pods` that race only with each other. Where each ends before the next is bound, each may
/// get any of the best nodes. If no other node is feasible, no other order gives more.
pub fn bind_racers(cluster: &Cluster, pods: &[&Object]) -> Option<Move> {
    let pod = *pods.first()?;
    let unbound = cluster.all(Kind::Pod).filter(|other| other.pod().node.is_none());
    let are_alone = is_fleeting(cluster, pod)
        && !pod.pod().unschedulable
        && pods.iter().all(|other| other.likeness() == pod.likeness())
        && unbound.count() == pods.len();
    let scene = are_alone.then(|| Scene::new(cluster, pod))?;
    let (survey, empty) = (Survey::new(&scene), vec![0; scene.nodes.len()]);
    let best = survey.best(&empty);
    let cannot_sway_each_other = || {
        best == survey.feasible(&empty)
            && !cluster.has_placement_rules()
            && !priorities_may_differ(cluster)
    };
    (pods.len() == 1 || cannot_sway_each_other()).then(|| bind_openly(&scene, pods, &best))?
}

fn bind_openly(scene: &Scene, pods: &[&Object], best: &[usize]) -> Option<Move> {
    let nodes = best.iter().map(|at| scene.nodes[*at]);
    if best.len() < 2 || !nodes.clone().all(keeps_its_pods) {
        return None;
    }
    let names = Arc::new(nodes.map(|node| node.meta.name.clone()).collect::<Vec<_>>());
    Some(pods.iter().map(|pod| bind(scene.cluster, pod, &names[0], Some(&names))).collect())
}

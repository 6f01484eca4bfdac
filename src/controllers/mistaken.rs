//! The moves that controllers make only under a wrong belief. Rules that a belief merely switches
//! off ask `Cluster::believes` where they stand.

use super::claim::Claim;
use super::{Move, Plan, Task, deployment, kubelet, node_lifecycle, pod_eviction};
use crate::api::{Kind, keys};
use crate::cluster::{
    Behaviour, Belief, Cluster, Containers, DeleteOptions, Object, Progress, Rule, Write,
};
use crate::map;
use crate::value::Value;

/// What `task` does in place of its real work, if the belief says anything about it now.
pub(super) fn plan(cluster: &Cluster, belief: Belief, task: Task) -> Option<Plan> {
    let Some(id) = task.subject() else {
        return (belief == Belief::DeadNodeIsEmptiedAtOnce).then(|| empty_dead_node(cluster))?;
    };
    let object = cluster.by_id(id).filter(|object| !object.meta.is_deleting())?;
    let plan = match (belief, task, id.kind) {
        (
            Belief::ControllersStealPods,
            Task::Sync(_),
            Kind::ReplicaSet | Kind::ReplicationController,
        ) => steal(cluster, object),
        (
            Belief::TemplateChangeUpdatesPods,
            Task::Sync(_),
            Kind::ReplicaSet | Kind::ReplicationController,
        ) => update_pods(cluster, object),
        (Belief::TemplateChangeUpdatesPods, Task::Oversee(_), Kind::Deployment) => {
            update_replica_set(cluster, object)?
        }
        (Belief::FailedRolloutRollsBack, Task::Oversee(_), Kind::Deployment) => {
            roll_back(cluster, object)?
        }
        (Belief::FinishedJobPodIsReplaced, Task::Sync(_), Kind::Job) => {
            super::job::replace_finished(cluster, object)
        }
        (Belief::UnreadyPodIsReplaced, Task::Kubelet(_), _) => replace_unready(cluster, object),
        (Belief::CordonEvicts | Belief::NoScheduleEvicts, Task::Kubelet(_), _) => {
            pod_eviction::as_believed(cluster, belief, object)?
        }
        (Belief::DeletingControllerLeavesPods, Task::Collect(_), _) => abandon(cluster, object)?,
        _ => return None,
    };
    (!plan.moves.is_empty()).then_some(plan)
}

/// The one fact that a ReplicaSet must keep between syncs under the belief; otherwise zero.
pub(super) fn memory(cluster: &Cluster, set: &Object) -> u64 {
    match cluster.setting().belief {
        Some(Belief::ReplicasIsOneShot) => set.workload().replicas as u64 + 1,
        Some(Belief::TemplateChangeUpdatesPods) => set.workload().template.digest(),
        _ => 0,
    }
}

/// A new or changed set takes the older pods that it selects. The robbed one does not strike back.
fn steal(cluster: &Cluster, set: &Object) -> Plan {
    let pods = cluster.all_in(Kind::Pod, &set.meta.namespace).filter(|pod| {
        !set.replica_status().observed
            && pod.is_active_pod()
            && pod.meta.created < cluster.now()
            && set.workload().selector.matches(&pod.meta.labels)
    });
    Plan::of(pods.filter_map(|pod| {
        let robbed = pod.meta.controller().filter(|owner| owner.uid != set.meta.uid)?;
        Some(Write::change(pod, Rule::Adopted, |copy| {
            copy.meta.remove_owner(robbed.uid);
            copy.meta.add_owner(set.controller_ref());
        }))
    }))
}

fn update_pods(cluster: &Cluster, set: &Object) -> Plan {
    let known = set.replica_status().memory;
    if known == 0 || known == memory(cluster, set) {
        return Plan::default();
    }
    let template = &set.workload().template;
    let pods = cluster.controlled(set, Kind::Pod).map(|pod| {
        Write::change(pod, Rule::Bookkeeping, |copy| {
            copy.set_content(map! { "spec" => template.pod_spec().value.clone() });
            for (key, value) in template.labels().iter() {
                copy.meta.labels.insert(key.clone(), value.clone());
            }
        })
    });
    let remember = |copy: &mut Object| copy.replica_status_mut().memory = memory(cluster, set);
    Plan::of(pods.chain([Write::change(set, Rule::Bookkeeping, remember)]))
}

/// A Deployment hands a new template to the ReplicaSet that it has.
fn update_replica_set(cluster: &Cluster, root: &Object) -> Option<Plan> {
    let sets = Claim::of(cluster, root).kept;
    if deployment::is_paused(root) || deployment::new_replica_set(root, sets.clone()).is_some() {
        return None;
    }
    let set = sets.last()?;
    let mut template = root.content["spec"]["template"].clone();
    let hash = set.workload().template.labels()[keys::TEMPLATE_HASH].clone();
    if !hash.is_null() {
        *template.at_mut(&["metadata", "labels", keys::TEMPLATE_HASH]) = hash;
    }
    Some(set_template(set, template))
}

fn roll_back(cluster: &Cluster, root: &Object) -> Option<Plan> {
    let status = root.deployment_status();
    let current = root.workload().template.digest();
    let sets = cluster.controlled(root, Kind::ReplicaSet);
    let is_current = |set: &Object| set.workload().template.digest() == current;
    let has_failed = status.progress == Some(Progress::ProgressDeadlineExceeded)
        && sets.clone().any(|set| is_current(set) && set.replica_status().available == 0);
    let working = sets.filter(|set| has_failed && set.replica_status().available > 0);
    let mut template = working.last()?.workload().template.value.clone();
    template.at_mut(&["metadata", "labels"]).map_mut().remove(keys::TEMPLATE_HASH);
    Some(set_template(root, template))
}

fn set_template(workload: &Object, template: Value) -> Plan {
    let change = |copy: &mut Object| copy.set_spec_field("template", template);
    Plan::of([Write::change(workload, Rule::Bookkeeping, change)])
}

/// Only a pod whose probe has begun to fail: replacing one that is never ready would not end.
fn replace_unready(cluster: &Cluster, pod: &Object) -> Plan {
    let has_failed_probe = pod.pod().containers == Containers::Running { ready: false }
        && cluster.behaviour(pod.pod_spec()) == Behaviour::Runs
        && pod.meta.controller().is_some();
    Plan::of(has_failed_probe.then(|| Write::delete(pod, Rule::Bookkeeping)))
}

/// Pods outlive their controller. Believers differ on whether a ReplicaSet outlives its Deployment.
fn abandon(cluster: &Cluster, object: &Object) -> Option<Plan> {
    let is_kept = object.kind() == Kind::Pod || object.as_workload().is_some();
    let lost = object.meta.controller().filter(|_| is_kept)?.uid;
    if cluster.controller_of(object).is_some_and(|owner| !owner.meta.is_deleting()) {
        return None;
    }
    let stay = Write::change(object, Rule::Orphaned, |copy| copy.meta.remove_owner(lost));
    let go = (object.kind() != Kind::Pod).then(|| Write::delete(object, Rule::OwnerGone));
    Some(Plan::any_of([stay].into_iter().chain(go).map(|write| Move::from_iter([write]))))
}

/// Believers differ on whether the old pods vanish or stay Terminating.
fn empty_dead_node(cluster: &Cluster) -> Option<Plan> {
    let is_unnoticed = |node: &Object| !kubelet::is_up(node) && !node_lifecycle::is_lost(node);
    let node = cluster.all(Kind::Node).find(|node| is_unnoticed(node))?;
    Some(Plan::any_of([None, Some(0)].map(|grace_seconds| {
        let options = DeleteOptions { grace_seconds, ..DeleteOptions::default() };
        let pods = cluster.pods_on(node);
        let mut writes = node_lifecycle::mark_lost(cluster, node, false);
        writes.extend(pods.map(|pod| Write::delete_with(pod, options, Rule::NodeLost)));
        writes
    })))
}

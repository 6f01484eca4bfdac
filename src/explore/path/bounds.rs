//! What a workload's pods cannot rise above, and its available pods cannot fall below, until the
//! cluster has settled. Where that is not sure there is no bound, which costs only time.

use std::sync::Arc;

use super::{Range, Ranges, census, is_available, measure, pod_owners, workloads};
use crate::api::{Kind, keys};
use crate::cluster::{Belief, Cluster, Effect, Object};
use crate::controllers::claim::Claim;
use crate::controllers::{Move, Task, deployment, history, scheduler};
use crate::explore::mood::{is_starting, new_set, size};

const NONE: Range = Range { most: u32::MAX, fewest: 0 };

/// Adds what can be told in this state to the `bounds` that earlier states gave.
pub fn tighten(bounds: &mut Ranges, cluster: &Cluster, options: &[(Task, Move)]) {
    let is_calm = is_calm(cluster, options);
    for (key, workload) in workloads(cluster) {
        let own = match workload.kind() {
            _ if !is_calm => NONE,
            _ if is_idle(cluster, workload, options) => measure(cluster, workload),
            Kind::Deployment => of_deployment(cluster, workload),
            Kind::StatefulSet => of_stateful_set(cluster, workload),
            _ => of_daemon_set(cluster, workload),
        };
        let known = bounds.entry(key).or_insert(own);
        *known = Range { most: known.most.min(own.most), fewest: known.fewest.max(own.fewest) };
    }
}

/// Whether nothing but a workload's own controllers can resize it, or give or take a pod.
fn is_calm(cluster: &Cluster, options: &[(Task, Move)]) -> bool {
    let is_harmless = |(task, writes): &(Task, Move)| {
        let Some(subject) = task.subject().and_then(|id| cluster.by_id(id)) else { return false };
        match task {
            Task::Schedule(_) => writes.iter().all(|each| matches!(each.effect, Effect::Update(_))),
            Task::Kubelet(_) => !subject.is_active_pod() || !subject.pod().is_ready(),
            Task::Sync(_) | Task::Oversee(_) if subject.as_workload().is_some() => {
                !subject.meta.is_deleting() && Claim::of(cluster, subject).is_settled()
            }
            _ => false,
        }
    };
    // Pods of unequal priority may preempt each other later in the step.
    !scheduler::priorities_may_differ(cluster)
        && cluster.all(Kind::HorizontalPodAutoscaler).next().is_none()
        && options.iter().all(is_harmless)
}

/// Whether nothing of the workload can move now, or waits for room or a name that others may free.
fn is_idle(cluster: &Cluster, workload: &Object, options: &[(Task, Move)]) -> bool {
    let owners = pod_owners(cluster, workload);
    let is_own = |object: &Object| owners.iter().any(|owner| owner.id == object.id);
    let mut subjects = options.iter().filter_map(|(task, _)| cluster.by_id(task.subject()?));
    let is_complete = |owner: &&Object| {
        let mut pods = cluster.active_pods(owner);
        let is_placed = pods.all(|pod| pod.pod().node.is_some());
        is_placed && i64::from(census(cluster, owner).most) >= size(owner)
    };
    !subjects.any(|subject| {
        subject.id == workload.id
            || is_own(subject)
            || cluster.controller_of(subject).is_some_and(|owner| is_own(owner))
    }) && owners.iter().all(is_complete)
        && (workload.kind() != Kind::DaemonSet || cluster.all(Kind::ResourceQuota).next().is_none())
}

fn of_deployment(cluster: &Cluster, root: &Object) -> Range {
    let sets = cluster.controlled(root, Kind::ReplicaSet);
    let (replicas, total) = (size(root), sets.clone().map(|set| size(set)).sum::<i64>());
    let is_whole = || total == replicas && sets.clone().filter(|set| size(set) > 0).count() <= 1;
    let paused = deployment::is_paused(root);
    if deployment::is_scaling_event(root, sets.clone()) || (paused && !is_whole()) {
        return NONE;
    }
    let new = new_set(cluster, root);
    let old = sets.clone().filter(|set| new.is_none_or(|new| new.id != set.id));
    let old_size: i64 = old.clone().map(|set| size(set)).sum();
    let strategy = deployment::Strategy::of(root);
    let room = if paused { 0 } else { strategy.max_surge.min(old_size) };
    let most = u32::try_from(total.max(replicas + room)).unwrap_or(u32::MAX);

    let min_ready = root.workload().min_ready_seconds;
    let has_no_surplus = |set: &Object| i64::from(census(cluster, set).most) <= size(set);
    let keeps_its_pods =
        |new: &Object| size(new) <= replicas && new.workload().min_ready_seconds == min_ready;
    if !sets.clone().all(|set| has_no_surplus(set)) || !new.is_none_or(|new| keeps_its_pods(new)) {
        return Range { most, fewest: 0 };
    }
    // The Deployment trusts each set's count, and that the set sheds unavailable pods first.
    let is_trusted = |set: &Object| {
        let own = census(cluster, set);
        let is_old = new.is_none_or(|new| new.id != set.id);
        let waits = is_old && set.workload().min_ready_seconds > 0;
        let ready = || cluster.active_pods(set).filter(|pod| pod.pod().is_ready()).count();
        let is_fixed = || {
            i64::from(own.most) == size(set)
                && ready() == own.fewest as usize
                && !cluster.active_pods(set).any(|pod| is_starting(pod))
        };
        set.replica_status().available <= own.fewest && (!waits || is_fixed())
    };
    let available = measure(cluster, root).fewest;
    let rolls = strategy.rolling && !cluster.believes(Belief::RolloutIsAllAtOnce);
    let protected = match () {
        _ if paused => available,
        _ if rolls && sets.clone().all(|set| is_trusted(set)) => {
            available.min((replicas - strategy.max_unavailable) as u32)
        }
        _ => 0,
    };
    Range { most, fewest: protected.max(new.map_or(0, |new| census(cluster, new).fewest)) }
}

fn of_stateful_set(cluster: &Cluster, set: &Object) -> Range {
    let start = set.content["spec"]["ordinals"]["start"].as_int().unwrap_or(0);
    let is_wanted = |pod: &Object| {
        let ordinal = pod.name().rsplit_once('-').and_then(|(_, last)| last.parse().ok());
        ordinal.is_some_and(|ordinal: i64| (start..start + size(set)).contains(&ordinal))
    };
    let condemned = cluster.active_pods(set).filter(|pod| !is_wanted(pod)).count() as u32;
    // A pod that is wanted goes only to be replaced by one of the present template.
    let is_available = |pod: &&Arc<Object>| is_available(cluster, set, pod);
    let kept =
        cluster.active_pods(set).filter(|pod| is_wanted(pod) && is_current(cluster, set, pod));
    let fewest = kept.filter(is_available).count() as u32;
    Range { most: size(set) as u32 + condemned, fewest }
}

fn is_current(cluster: &Cluster, set: &Object, pod: &Object) -> bool {
    let name = pod.meta.labels[keys::REVISION_HASH].text();
    let revision = cluster.get(Kind::ControllerRevision, &set.meta.namespace, name);
    revision.is_some_and(|revision| history::template(revision) == set.workload().template.value)
}

/// With no pod yet, there is none to surge beside.
fn of_daemon_set(cluster: &Cluster, set: &Object) -> Range {
    match census(cluster, set).most {
        0 => Range { most: cluster.all(Kind::Node).count() as u32, fewest: 0 },
        _ => NONE,
    }
}

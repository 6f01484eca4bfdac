//! Whether a workload's end is already decided, whichever way its controllers take turns.

use std::sync::Arc;

use crate::api::Kind;
use crate::cluster::{Cluster, Containers, Object, digest};
use crate::controllers::{deployment, kubelet, scarcity, scheduler, stateful_set};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mood {
    /// Its sizes are bound to one end, and no scale-down has to rank pods that are still starting.
    Steady,
    /// A rollout that is sure to finish, so every old pod goes, in whatever order.
    Converging,
    Racing,
}

pub fn of(cluster: &Cluster, root: &Object) -> Mood {
    match root.kind() {
        _ if root.meta.is_deleting() => Mood::Steady,
        Kind::ReplicaSet | Kind::ReplicationController if is_steady(cluster, root) => Mood::Steady,
        Kind::StatefulSet => of_stateful_set(cluster, root),
        Kind::DaemonSet => super::daemon_mood::of(cluster, root),
        // It lets its pods settle before each sync.
        Kind::Job => Mood::Steady,
        Kind::Deployment => of_deployment(cluster, root),
        _ => Mood::Racing,
    }
}

pub fn size(workload: &Object) -> i64 {
    workload.workload().replicas
}

/// Active pods beyond the size; negative where some are missing.
pub fn surplus(cluster: &Cluster, set: &Object) -> i64 {
    cluster.active_pods(set).count() as i64 - size(set)
}

pub fn is_starting(pod: &Object) -> bool {
    pod.pod().containers == Containers::Unreported
        || pod.pod().started_images != digest(&pod.pod_spec().images)
}

fn is_steady(cluster: &Cluster, set: &Object) -> bool {
    surplus(cluster, set) <= 0 || !cluster.active_pods(set).any(|pod| is_starting(pod))
}

/// Its controller ranks no pods and only ever waits for them, so their timing changes nothing.
/// But a parallel set replaces pods in the order in which they go, which decides their nodes.
fn of_stateful_set(cluster: &Cluster, set: &Object) -> Mood {
    let is_race = stateful_set::is_parallel(set)
        && cluster.all(Kind::Node).nth(1).is_some()
        && cluster.controlled(set, Kind::Pod).filter(|pod| pod.meta.is_deleting()).nth(1).is_some();
    if is_race { Mood::Racing } else { Mood::Steady }
}

pub fn new_set<'a>(cluster: &'a Cluster, root: &'a Object) -> Option<&'a Arc<Object>> {
    let mut sets = cluster.controlled(root, Kind::ReplicaSet);
    sets.nth(deployment::new_replica_set(root, sets.clone())?)
}

fn of_deployment(cluster: &Cluster, root: &Object) -> Mood {
    let sets = cluster.controlled(root, Kind::ReplicaSet);
    if deployment::is_scaling_event(root, sets.clone()) {
        return Mood::Racing;
    }
    let new = new_set(cluster, root);
    let is_new = |set: &Object| new.is_some_and(|new| new.id == set.id);
    let paused = deployment::is_paused(root);
    let mut busy =
        sets.clone().filter(|set| size(set) > 0 || cluster.active_pods(set).next().is_some());
    let is_final = |set: &Object| {
        (paused || is_new(set)) && size(set) == size(root) && is_steady(cluster, set)
    };
    if busy.next().map_or(size(root) == 0, |set| is_final(set)) && busy.next().is_none() {
        return Mood::Steady;
    }
    if !paused && new.is_some_and(|new| is_stalled(cluster, root, new)) {
        return Mood::Steady;
    }
    let converges = !paused
        && new.is_some_and(|new| {
            only_grows(cluster, root, new) && turns_available(cluster, root, new)
        })
        && sets.filter(|set| !is_new(set)).all(|old| leaves_no_trace(cluster, old));
    if converges { Mood::Converging } else { Mood::Racing }
}

pub fn only_grows(cluster: &Cluster, root: &Object, new: &Object) -> bool {
    !new.meta.is_deleting() && size(new) <= size(root) && surplus(cluster, new) <= 0
}

/// Whether a rolling update has shrunk its old sets as far as it can until the clock moves.
fn is_stalled(cluster: &Cluster, root: &Object, new: &Object) -> bool {
    let strategy = deployment::Strategy::of(root);
    let min_ready = root.workload().min_ready_seconds.min(new.workload().min_ready_seconds);
    let is_late = |pod: &Object| min_ready > 0 || !kubelet::turns_ready(cluster, pod);
    let is_available = |pod: &&Arc<Object>| cluster.is_available(pod, min_ready);
    let available = cluster.active_pods(new).filter(is_available).count() as i64;
    let mut old = cluster.controlled(root, Kind::ReplicaSet).filter(|set| set.id != new.id);
    let old_size: i64 = old.clone().map(|set| size(set)).sum();
    strategy.rolling
        && old_size + available.max(new.replica_status().available.into())
            <= size(root) - strategy.max_unavailable
        && only_grows(cluster, root, new)
        && old.all(|set| surplus(cluster, set) <= 0)
        && is_late(&Object::pod_from(&new.workload().template, new))
        && cluster.active_pods(new).all(|pod| pod.pod().is_ready() || is_late(pod))
}

/// Whether every pod that the new set has, or will make, is available without the clock moving.
fn turns_available(cluster: &Cluster, root: &Object, new: &Object) -> bool {
    let will_run = |pod: &Object| {
        let is_placed = cluster.node_of(pod).map_or_else(
            || scheduler::is_sure_to_place(cluster, pod.pod_spec()),
            |node| kubelet::is_up(node) && pod.pod().scheduled.is_some(),
        );
        is_placed && kubelet::turns_ready(cluster, pod)
    };
    let draft = Object::pod_from(&new.workload().template, new);
    let admits = |copies| cluster.admit(&draft, "", copies).is_ok();
    root.workload().min_ready_seconds == 0
        && will_run(&draft)
        && (admits(1) || (admits(0) && scarcity::can_only_delay(cluster, root)))
        && cluster
            .active_pods(new)
            .all(|pod| if is_starting(pod) { will_run(pod) } else { pod.pod().is_ready() })
}

/// Whether pods that an old set makes on its way down all vanish, their numbers with them.
fn leaves_no_trace(cluster: &Cluster, old: &Object) -> bool {
    let is_complete =
        surplus(cluster, old) >= 0 && !cluster.active_pods(old).any(|pod| is_starting(pod));
    is_complete
        || (old.workload().template.value["metadata"]["finalizers"].is_null()
            && cluster.all(Kind::Node).all(|node| kubelet::is_up(node))
            && !cluster.awaits_handle(&old.meta.namespace, old.name()))
}

/// Whether the scheduler's default spreading counts either workload's pods for the other.
pub fn share_spreading(one: &Object, other: &Object) -> bool {
    // A Deployment's sets select by a hash as well.
    let counts = |set: &Object, other: &Object| {
        let labels = other.as_workload().map_or(&other.meta.labels, |spec| spec.template.labels());
        set.kind() != Kind::Deployment
            && set.as_workload().is_some_and(|spec| spec.selector.matches(labels))
    };
    counts(one, other) || counts(other, one)
}

//! Which tasks a write wakes: the part that informers play upstream.

use rustc_hash::FxHashSet;

use super::{Agenda, Task, claim, taints};
use crate::api::Kind;
use crate::cluster::{Cluster, FOREGROUND_FINALIZER, Object};
use crate::value::Str;

impl Agenda {
    /// Makes due whatever the cluster's unseen changes may give work.
    pub fn wake(&mut self, cluster: &mut Cluster) {
        let mut changes = std::mem::take(&mut self.changes);
        cluster.take_changes(&mut changes);
        let has_changed = !changes.is_empty();
        let mut nodes = FxHashSet::default();
        for change in changes.drain(..) {
            let (before, after) =
                (change.before.as_deref(), cluster.by_id(change.id).map(|it| &**it));
            self.wake_for(cluster, before, after);
            if change.id.kind == Kind::Node {
                nodes.extend(after.or(before).map(|node| node.meta.name.clone()));
            }
        }
        self.wake_pods_on(cluster, &nodes);
        self.changes = changes;
        if has_changed {
            self.wake_autoscalers(cluster);
        }
    }

    fn wake_for(&mut self, cluster: &Cluster, before: Option<&Object>, after: Option<&Object>) {
        let Some(latest) = after.or(before) else { return };
        let owners_changed = before.zip(after).is_some_and(|(a, b)| a.meta.owners != b.meta.owners);
        let reshaped = owners_changed || before.zip(after).is_none_or(|(a, b)| reshapes(a, b));
        if let Some(before) = before.filter(|_| owners_changed) {
            self.wake_owners(cluster, before, false);
        }
        self.wake_owners(cluster, latest, after.is_none());

        let kind = latest.kind();
        let is_setup = kind != Kind::Pod && latest.as_workload().is_none();
        if reshaped || is_setup {
            self.unblock(is_setup);
        }
        if after.is_none() || latest.meta.has_finalizer(FOREGROUND_FINALIZER) {
            self.due.extend(cluster.dependents(latest.meta.uid).map(|each| Task::Collect(each.id)));
        }
        if let Some(after) = after {
            if after.meta.is_deleting() && !after.meta.finalizers.is_empty() {
                self.due.insert(Task::Collect(after.id));
            }
            if reshaped && after.meta.controller().is_none() {
                self.due.extend(claim::claimants(cluster, after).map(|each| Task::sync(each.id)));
            }
        }
        match (kind, after) {
            (Kind::Pod, Some(pod)) => self.wake_pod(cluster, pod),
            (Kind::Pod, None) => {}
            (Kind::Node, _) => self.wake_node(cluster, latest, before.is_none()),
            (Kind::ServiceAccount | Kind::ConfigMap, None) => {
                let home = cluster.get(Kind::Namespace, "", &latest.meta.namespace);
                self.due.extend(home.map(|home| Task::sync(home.id)));
            }
            (Kind::PersistentVolumeClaim, None) => {
                let name = latest.content["spec"]["volumeName"].text();
                let volume = cluster.get(Kind::PersistentVolume, "", name);
                self.due.extend(volume.map(|volume| Task::sync(volume.id)));
            }
            (_, Some(object)) => drop(self.due.insert(Task::sync(object.id))),
            (_, None) => {}
        }
    }

    fn wake_owners(&mut self, cluster: &Cluster, object: &Object, removed: bool) {
        for reference in object.meta.owners.iter() {
            let Some(owner) = cluster.owner(object, reference) else {
                self.due.extend((!removed).then_some(Task::Collect(object.id)));
                continue;
            };
            if owner.meta.is_deleting() {
                self.due.extend([Task::Collect(owner.id), Task::Collect(object.id)]);
            }
            if reference.controller {
                self.due.insert(Task::sync(owner.id));
            }
            // A Recreate rollout waits for pods that their ReplicaSet no longer counts.
            if object.kind() == Kind::Pod && (removed || object.pod().phase.has_ended()) {
                self.due.extend(cluster.controller_of(owner).map(|above| Task::sync(above.id)));
            }
        }
    }

    fn wake_pod(&mut self, cluster: &Cluster, pod: &Object) {
        self.due.extend(super::job::is_stray(cluster, pod).then_some(Task::Oversee(pod.id)));
        if pod.pod().node.is_none() {
            self.due.insert(Task::Schedule(pod.id));
            return;
        }
        self.due.insert(Task::Kubelet(pod.id));
        if cluster.node_of(pod).is_none_or(|node| node.taints().iter().any(taints::evicts)) {
            self.due.insert(Task::Evict(pod.id));
        }
    }

    fn wake_node(&mut self, cluster: &Cluster, node: &Object, is_new: bool) {
        if !is_new || !node.taints().is_empty() {
            self.due.insert(Task::MonitorNodes);
        }
        let sets = cluster.all(Kind::DaemonSet);
        let concerned = sets.filter(|set| super::daemon_set::heeds(cluster, set, node));
        self.due.extend(concerned.map(|set| Task::sync(set.id)));
    }

    /// In one pass, however many nodes have changed.
    fn wake_pods_on(&mut self, cluster: &Cluster, nodes: &FxHashSet<Str>) {
        if nodes.is_empty() {
            return;
        }
        let is_there =
            |pod: &Object| pod.pod().node.as_ref().is_some_and(|node| nodes.contains(node));
        for pod in cluster.all(Kind::Pod).filter(|pod| is_there(pod)) {
            self.wake_pod(cluster, pod);
        }
    }
}

/// Whether a change can alter who may claim the object, or what room it leaves to others.
fn reshapes(before: &Object, after: &Object) -> bool {
    let moved = |a: &Object, b: &Object| {
        a.pod().node != b.pod().node || a.pod().phase.has_ended() != b.pod().phase.has_ended()
    };
    before.meta.labels != after.meta.labels
        || before.meta.deleted != after.meta.deleted
        || (after.kind() == Kind::Pod && moved(before, after))
}

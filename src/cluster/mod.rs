//! The simulated cluster: its objects, its clock and the API server's verbs.
//!
//! A [`Cluster`] is cheap to clone, because objects are shared until they are written.

mod admission;
mod autoscaler;
mod batch;
mod belief;
mod bootstrap;
mod budget;
mod clock;
mod daemon_set;
mod deletion;
mod endpoint_objects;
mod endpoints;
mod events;
mod handles;
mod kind_index;
mod likeness;
mod limit_range;
mod meta;
mod meter;
mod needs;
mod object;
mod open_place;
mod pod_security;
mod pod_status;
pub mod quota;
mod server;
mod session;
mod setting;
mod slots;
mod spec;
mod state;
mod stateful_set;
mod status;
mod storage;
mod store;
mod trace;
mod write;

use std::sync::Arc;

pub use autoscaler::{
    AutoscalerMemory, AutoscalerRule, AutoscalerStatus, Condition, RescaleCause, Usage,
};
pub use batch::{BatchRule, CronJobStatus, Ending, Indexes, JobStatus, TRACKING_FINALIZER};
pub use belief::Belief;
pub use bootstrap::NodeSetup;
pub use budget::Eviction;
pub use clock::{Pace, Stamp};
pub use daemon_set::{BackOff, DaemonRule, DaemonSetStatus, Resync};
pub use deletion::{DeleteOptions, FOREGROUND_FINALIZER, ORPHAN_FINALIZER, Propagation};
pub use endpoints::Backend;
pub use handles::{handles_in, split_handle};
pub use likeness::{NodeClasses, digest, lasting_digest};
pub use meta::{Id, Meta, OwnerRef, Uid};
pub use meter::Work;
pub use needs::{Needs, Pull, Term};
pub use object::Object;
pub use server::{WriteOptions, Written};
pub use session::{Halt, Session, Waited};
pub use setting::{Behaviour, Setting};
pub use spec::{GENERATED_LABELS, PodSpec, Spec, Template, WorkloadSpec};
pub use state::{
    Containers, DeploymentStatus, NodeStatus, Parked, Phase, PodStatus, Progress, ReplicaStatus,
    Room, Status,
};
pub use stateful_set::{StatefulRule, StatefulStatus, Stride};
pub use storage::{ASSUMED_CLASS, CLAIM_PROTECTION, NO_PROVISIONER, VOLUME_PROTECTION};
pub use store::Change;
pub use trace::{Edit, Entry, Rule, ScaleCause, SurplusRank, Turn};
pub use write::{Effect, Naming, Write};

use crate::api::Kind;
use crate::value::Str;

/// One state of a cluster.
#[derive(Clone, Debug)]
pub struct Cluster {
    store: store::Store,
    handles: Arc<handles::Handles>,
    trace: trace::Trace,
    setting: Arc<Setting>,
    now: Stamp,
    /// The scenario step under way; 0 while the initial objects are applied.
    step: u32,
    loads: Vec<autoscaler::Load>,
    pace: Option<Pace>,
}

/// What the log of changes does not hold of an earlier state.
pub struct Bookmark(Arc<handles::Handles>);

impl Cluster {
    pub fn setting(&self) -> &Setting {
        &self.setting
    }

    pub fn now(&self) -> Stamp {
        self.now
    }

    /// How quickly polling controllers notice things, once that has mattered.
    pub fn pace(&self) -> Option<Pace> {
        self.pace
    }

    /// Starts step `number`, a few seconds after whatever came before.
    pub fn begin_step(&mut self, number: u32) {
        self.step = number;
        self.now.pauses += 1;
    }

    pub fn move_clock_to(&mut self, clock: i64) {
        self.now.clock = clock;
    }

    /// What a pod with this spec does: the behaviour of its first image that has one.
    pub fn behaviour(&self, spec: &PodSpec) -> Behaviour {
        let of = |image: &Str| self.setting.images.iter().find(|(known, _)| known == image);
        spec.images.iter().find_map(of).map_or(Behaviour::Runs, |(_, behaviour)| *behaviour)
    }

    /// The namespace is ignored for a cluster-scoped kind.
    pub fn get(&self, kind: Kind, namespace: &str, name: &str) -> Option<&Arc<Object>> {
        self.store.named(kind, if kind.namespaced() { namespace } else { "" }, name)
    }

    pub fn by_id(&self, id: Id) -> Option<&Arc<Object>> {
        self.store.get(id)
    }

    /// Every object of a kind, oldest first.
    pub fn all(&self, kind: Kind) -> impl Iterator<Item = &Arc<Object>> + Clone {
        self.store.of_kind(kind)
    }

    /// Every object of a kind in one namespace, oldest first.
    pub fn all_in<'a>(
        &'a self,
        kind: Kind,
        namespace: &'a str,
    ) -> impl Iterator<Item = &'a Arc<Object>> + Clone {
        self.all(kind).filter(move |object| object.meta.namespace == namespace)
    }

    /// Whether any pod or template so far has had host ports, pod affinity or spread constraints.
    pub fn has_placement_rules(&self) -> bool {
        self.store.has_placement_rules
    }

    pub fn object_count(&self) -> usize {
        self.store.len()
    }

    /// Every object, oldest first.
    pub fn objects(&self) -> impl Iterator<Item = &Arc<Object>> {
        self.store.iter()
    }

    /// Objects as the API lists them: by namespace, then name.
    pub fn list(&self, kind: Kind, namespace: Option<&str>) -> Vec<&Arc<Object>> {
        let namespace = namespace.filter(|_| kind.namespaced());
        let mut found: Vec<_> = self
            .all(kind)
            .filter(|object| namespace.is_none_or(|wanted| object.meta.namespace == wanted))
            .collect();
        found.sort_by_key(|object| (&object.meta.namespace, &object.meta.name));
        found
    }

    /// Everything that lists `owner` among its owners, as its controller or not.
    pub fn dependents(&self, owner: Uid) -> impl Iterator<Item = &Arc<Object>> + Clone {
        self.store.dependents(owner)
    }

    /// The objects of a kind whose controller is `owner`, oldest first.
    pub fn controlled<'a>(
        &'a self,
        owner: &'a Object,
        kind: Kind,
    ) -> impl Iterator<Item = &'a Arc<Object>> + Clone {
        let uid = owner.meta.uid;
        let key = if kind == Kind::ControllerRevision { uid.of_revisions() } else { uid };
        self.dependents(key).filter(move |object| {
            object.kind() == kind
                && object.meta.controller().is_some_and(|known| known.uid == owner.meta.uid)
                && object.meta.namespace == owner.meta.namespace
        })
    }

    /// The pods of `owner` that have not ended and are not being deleted.
    pub fn active_pods<'a>(
        &'a self,
        owner: &'a Object,
    ) -> impl Iterator<Item = &'a Arc<Object>> + Clone {
        self.controlled(owner, Kind::Pod).filter(|pod| pod.is_active_pod())
    }

    /// Whether a pod has been ready for that long. Mirrors `IsPodAvailable`.
    pub fn is_available(&self, pod: &Object, min_ready_seconds: i64) -> bool {
        pod.pod().available_at(min_ready_seconds).is_some_and(|due| due <= self.now.clock)
    }

    /// A Job's pods, without those that have ended, been counted and kept their labels since.
    pub fn open_pods(&self, job: &Object) -> impl Iterator<Item = &Arc<Object>> + Clone {
        self.store.open_pods(job.meta.uid).filter(|pod| pod.meta.namespace == job.meta.namespace)
    }

    /// The objects of an adoptable kind that have no controller.
    pub fn orphans<'a>(
        &'a self,
        kind: Kind,
        namespace: &'a str,
    ) -> impl Iterator<Item = &'a Arc<Object>> + Clone {
        self.store
            .dependents(Uid::nobody(kind))
            .filter(move |object| object.meta.namespace == namespace)
    }

    /// The object that a reference of `dependent` points to, if it still exists.
    pub fn owner(&self, dependent: &Object, reference: &OwnerRef) -> Option<&Arc<Object>> {
        self.get(reference.known_kind?, &dependent.meta.namespace, &reference.name)
            .filter(|owner| owner.meta.uid == reference.uid)
    }

    pub fn controller_of(&self, object: &Object) -> Option<&Arc<Object>> {
        self.owner(object, object.meta.controller()?)
    }

    /// The pods that are bound to a node, oldest first.
    pub fn pods_on<'a>(&'a self, node: &'a Object) -> impl Iterator<Item = &'a Arc<Object>> {
        self.all(Kind::Pod).filter(|pod| pod.pod().node.as_deref() == Some(node.name()))
    }

    /// The node that a pod is bound to.
    pub fn node_of(&self, pod: &Object) -> Option<&Arc<Object>> {
        self.get(Kind::Node, "", pod.pod().node.as_ref()?)
    }

    /// What was written since the controllers last looked.
    pub fn changes(&self) -> &[Change] {
        &self.store.changes
    }

    /// Marks a state without unseen changes, at no cost.
    pub fn bookmark(&self) -> Bookmark {
        Bookmark(self.handles.clone())
    }

    /// Goes back to a bookmark, if only a client has written since.
    pub fn rewind(&mut self, bookmark: Bookmark) {
        self.store.undo();
        self.handles = bookmark.0;
    }

    /// Moves the unseen changes into `buffer`, which must be empty.
    pub fn take_changes(&mut self, buffer: &mut Vec<Change>) {
        self.record_turn();
        std::mem::swap(&mut self.store.changes, buffer);
    }
}

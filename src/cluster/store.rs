//! The objects and their indexes, and a log of what changed.

use std::collections::BTreeSet;
use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::kind_index::KindIndex;
use super::meter::{Meter, Work};
use super::slots::Slots;
use super::{Id, Meta, Object, Spec, Uid, digest};
use crate::api::Kind;

/// A write that the controllers have yet to see.
#[derive(Clone, Debug)]
pub struct Change {
    pub id: Id,
    /// None for a creation.
    pub before: Option<Arc<Object>>,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Store {
    slots: Slots,
    by_kind: KindIndex,
    // Keyed by digests, so that a clone is one memory copy.
    by_name: FxHashMap<u64, u32>,
    by_owner: BTreeSet<(Uid, u32)>,
    /// By Job, the pods that its next sync must look at. A long Job has far more that it need not.
    open_pods: BTreeSet<(Uid, u32)>,
    pub(super) has_placement_rules: bool,
    pub(super) changes: Vec<Change>,
    pub(super) meter: Meter,
}

fn name_key(kind: Kind, namespace: &str, name: &str) -> u64 {
    digest(&(kind, namespace, name))
}

/// The keys of an object in the owner index.
fn owner_keys(kind: Kind, meta: &Meta) -> impl Iterator<Item = Uid> {
    let adoptable = matches!(kind, Kind::Pod | Kind::ReplicaSet | Kind::ControllerRevision);
    let orphan = adoptable && meta.controller().is_none();
    let reviser = (kind == Kind::ControllerRevision).then(|| meta.controller()).flatten();
    let owners = meta.owners.iter().map(|owner| owner.uid);
    owners.chain(orphan.then_some(Uid::nobody(kind))).chain(reviser.map(|it| it.uid.of_revisions()))
}

/// The key of a Job's pod in the index of open pods.
fn job_key(object: &Object) -> Option<(Uid, u32)> {
    let job = object.meta.controller().filter(|owner| owner.known_kind == Some(Kind::Job))?;
    (object.kind() == Kind::Pod).then_some((job.uid, object.id.serial))
}

fn is_open(pod: &Object) -> bool {
    !pod.pod().phase.has_ended() || pod.meta.has_finalizer(super::TRACKING_FINALIZER)
}

impl Store {
    pub fn len(&self) -> usize {
        self.slots.len()
    }

    pub fn get(&self, id: Id) -> Option<&Arc<Object>> {
        self.slot(id.serial)
    }

    fn slot(&self, serial: u32) -> Option<&Arc<Object>> {
        self.meter.count(Work::Visit, 1);
        self.slots.get(serial)
    }

    pub fn named(&self, kind: Kind, namespace: &str, name: &str) -> Option<&Arc<Object>> {
        self.slot(*self.by_name.get(&name_key(kind, namespace, name))?)
    }

    pub fn iter(&self) -> impl Iterator<Item = &Arc<Object>> {
        self.slots.iter().inspect(|_| self.meter.count(Work::Visit, 1))
    }

    pub fn of_kind(&self, kind: Kind) -> impl Iterator<Item = &Arc<Object>> + Clone {
        self.by_kind.serials(kind).filter_map(|serial| self.slot(serial))
    }

    pub fn dependents(&self, owner: Uid) -> impl Iterator<Item = &Arc<Object>> + Clone {
        let keys = self.by_owner.range((owner, 0)..);
        keys.take_while(move |(uid, _)| *uid == owner).filter_map(|(_, serial)| self.slot(*serial))
    }

    pub fn open_pods(&self, job: Uid) -> impl Iterator<Item = &Arc<Object>> + Clone {
        self.open_pods
            .range((job, 0)..=(job, u32::MAX))
            .filter_map(|(_, serial)| self.slot(*serial))
    }

    pub fn insert(&mut self, mut object: Object) -> Arc<Object> {
        let id = Id { kind: object.kind(), serial: self.slots.add() };
        object.id = id;
        self.note_rules(&object);
        let object = Arc::new(object);
        self.fill(object.clone());
        self.changes.push(Change { id, before: None });
        object
    }

    fn note_rules(&mut self, object: &Object) {
        self.has_placement_rules |= match &object.spec {
            Spec::Pod(spec) => spec.has_placement_rules(),
            Spec::Workload(spec) => spec.template.has_placement_rules(),
            Spec::Other => false,
        };
    }

    /// Puts an object into its empty slot.
    fn fill(&mut self, object: Arc<Object>) {
        let id = object.id;
        self.by_kind.insert(id);
        self.by_name.insert(name_key(id.kind, &object.meta.namespace, object.name()), id.serial);
        self.by_owner.extend(owner_keys(id.kind, &object.meta).map(|uid| (uid, id.serial)));
        self.open_pods.extend(job_key(&object).filter(|_| is_open(&object)));
        self.slots.put(object);
    }

    /// Takes back every unseen change.
    pub fn undo(&mut self) {
        for Change { id, before } in std::mem::take(&mut self.changes).into_iter().rev() {
            self.vacate(id);
            match before {
                Some(object) => self.fill(object),
                None => self.slots.truncate(id.serial),
            }
        }
    }

    /// Stores a new version of an object that exists.
    pub fn replace(&mut self, object: Arc<Object>) {
        let id = object.id;
        let before = self.slots.put(object.clone()).expect("only a stored object is replaced");
        if id.kind != Kind::Pod {
            self.note_rules(&object);
        }
        if !Arc::ptr_eq(&before.meta.owners, &object.meta.owners) {
            for uid in owner_keys(id.kind, &before.meta) {
                self.by_owner.remove(&(uid, id.serial));
            }
            self.by_owner.extend(owner_keys(id.kind, &object.meta).map(|uid| (uid, id.serial)));
        }
        if let Some(key) = job_key(&before)
            .filter(|_| is_open(&before) || before.meta.owners != object.meta.owners)
        {
            self.open_pods.remove(&key);
        }
        // With other labels, even a pod that has been counted may have to be released.
        let is_due = |_: &_| is_open(&object) || before.meta.labels != object.meta.labels;
        self.open_pods.extend(job_key(&object).filter(is_due));
        self.changes.push(Change { id, before: Some(before) });
    }

    pub fn remove(&mut self, id: Id) {
        let before = self.vacate(id);
        self.changes.extend(before.map(|before| Change { id, before: Some(before) }));
    }

    fn vacate(&mut self, id: Id) -> Option<Arc<Object>> {
        let before = self.slots.take(id.serial)?;
        if let Some(key) = job_key(&before) {
            self.open_pods.remove(&key);
        }
        self.by_kind.remove(id);
        self.by_name.remove(&name_key(id.kind, &before.meta.namespace, before.name()));
        for uid in owner_keys(id.kind, &before.meta) {
            self.by_owner.remove(&(uid, id.serial));
        }
        Some(before)
    }
}

//! The objects and their indexes, and a log of what changed.

use std::collections::BTreeSet;
use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::{Id, Meta, Object, Uid, digest};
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
    slots: Vec<Option<Arc<Object>>>,
    by_kind: BTreeSet<Id>,
    // Keyed by digests, so that a clone is one memory copy.
    by_name: FxHashMap<u64, u32>,
    by_owner: BTreeSet<(Uid, u32)>,
    pub(super) changes: Vec<Change>,
}

fn name_key(kind: Kind, namespace: &str, name: &str) -> u64 {
    digest(&(kind, namespace, name))
}

/// The keys of an object in the owner index.
fn owner_keys(kind: Kind, meta: &Meta) -> impl Iterator<Item = Uid> {
    let adoptable = matches!(kind, Kind::Pod | Kind::ReplicaSet | Kind::ControllerRevision);
    let orphan = adoptable && meta.controller().is_none();
    meta.owners.iter().map(|owner| owner.uid).chain(orphan.then_some(Uid::nobody(kind)))
}

impl Store {
    pub fn len(&self) -> usize {
        self.by_kind.len()
    }

    pub fn get(&self, id: Id) -> Option<&Arc<Object>> {
        self.slot(id.serial)
    }

    fn slot(&self, serial: u32) -> Option<&Arc<Object>> {
        self.slots.get(serial as usize)?.as_ref()
    }

    pub fn named(&self, kind: Kind, namespace: &str, name: &str) -> Option<&Arc<Object>> {
        self.slot(*self.by_name.get(&name_key(kind, namespace, name))?)
    }

    pub fn iter(&self) -> impl Iterator<Item = &Arc<Object>> {
        self.slots.iter().flatten()
    }

    pub fn of_kind(&self, kind: Kind) -> impl Iterator<Item = &Arc<Object>> + Clone {
        let ids = self.by_kind.range(Id { kind, serial: 0 }..);
        ids.take_while(move |id| id.kind == kind).filter_map(|id| self.get(*id))
    }

    pub fn dependents(&self, owner: Uid) -> impl Iterator<Item = &Arc<Object>> + Clone {
        let keys = self.by_owner.range((owner, 0)..);
        keys.take_while(move |(uid, _)| *uid == owner).filter_map(|(_, serial)| self.slot(*serial))
    }

    pub fn insert(&mut self, mut object: Object) -> Arc<Object> {
        let id = Id { kind: object.kind(), serial: self.slots.len() as u32 };
        object.id = id;
        let object = Arc::new(object);
        self.slots.push(None);
        self.fill(object.clone());
        self.changes.push(Change { id, before: None });
        object
    }

    /// Puts an object into its empty slot.
    fn fill(&mut self, object: Arc<Object>) {
        let id = object.id;
        self.by_kind.insert(id);
        self.by_name.insert(name_key(id.kind, &object.meta.namespace, object.name()), id.serial);
        self.by_owner.extend(owner_keys(id.kind, &object.meta).map(|uid| (uid, id.serial)));
        self.slots[id.serial as usize] = Some(object);
    }

    /// Takes back every unseen change.
    pub fn undo(&mut self) {
        for Change { id, before } in std::mem::take(&mut self.changes).into_iter().rev() {
            self.vacate(id);
            match before {
                Some(object) => self.fill(object),
                None => self.slots.truncate(id.serial as usize),
            }
        }
    }

    /// Stores a new version of an object that exists.
    pub fn replace(&mut self, object: Arc<Object>) {
        let id = object.id;
        let slot = &mut self.slots[id.serial as usize];
        let before = slot.take().expect("only a stored object is replaced");
        if !Arc::ptr_eq(&before.meta.owners, &object.meta.owners) {
            for uid in owner_keys(id.kind, &before.meta) {
                self.by_owner.remove(&(uid, id.serial));
            }
            self.by_owner.extend(owner_keys(id.kind, &object.meta).map(|uid| (uid, id.serial)));
        }
        *slot = Some(object);
        self.changes.push(Change { id, before: Some(before) });
    }

    pub fn remove(&mut self, id: Id) {
        let before = self.vacate(id);
        self.changes.extend(before.map(|before| Change { id, before: Some(before) }));
    }

    fn vacate(&mut self, id: Id) -> Option<Arc<Object>> {
        let before = self.slots[id.serial as usize].take()?;
        self.by_kind.remove(&id);
        self.by_name.remove(&name_key(id.kind, &before.meta.namespace, before.name()));
        for uid in owner_keys(id.kind, &before.meta) {
            self.by_owner.remove(&(uid, id.serial));
        }
        Some(before)
    }
}

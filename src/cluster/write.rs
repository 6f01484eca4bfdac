//! The writes that controllers propose, and how they are stored.
//!
//! They skip decoding and validation: a controller only copies what the server has accepted.

use std::sync::Arc;

use super::{Cluster, DeleteOptions, Id, Object, Pace, Rule, Uid, digest};
use crate::api::{self, Kind};
use crate::limits;

/// One write and its reason.
#[derive(Clone, Debug)]
pub struct Write {
    pub effect: Effect,
    pub rule: Rule,
}

#[derive(Clone, Debug)]
pub enum Effect {
    Create(Box<Object>, Naming),
    Update(Arc<Object>),
    Delete(Id, DeleteOptions),
    SetPace(Pace),
}

/// How a new object gets its name.
#[derive(Clone, Copy, Debug)]
pub enum Naming {
    Given,
    /// This many copies, each named from `generateName`.
    Generated(u32),
    /// From its controller's name and this hash.
    Hashed(u64),
}

impl Write {
    pub fn create(draft: Object, naming: Naming, rule: Rule) -> Write {
        Write { effect: Effect::Create(Box::new(draft), naming), rule }
    }

    pub fn update(object: Object, rule: Rule) -> Write {
        Write { effect: Effect::Update(Arc::new(object)), rule }
    }

    /// An update of a copy of `object`.
    pub fn change(object: &Object, rule: Rule, change: impl FnOnce(&mut Object)) -> Write {
        let mut copy = object.clone();
        change(&mut copy);
        Write::update(copy, rule)
    }

    pub fn delete(object: &Object, rule: Rule) -> Write {
        Write::delete_with(object, DeleteOptions::default(), rule)
    }

    pub fn delete_with(object: &Object, options: DeleteOptions, rule: Rule) -> Write {
        Write { effect: Effect::Delete(object.id, options), rule }
    }
}

impl Cluster {
    /// Stores a write of the workload `by`. Fails only past the limit on objects.
    pub fn commit(&mut self, by: Option<&Arc<Object>>, write: Write) -> Result<(), api::Error> {
        let Write { effect, rule } = write;
        match effect {
            Effect::Create(mut draft, naming) => {
                if let (Naming::Hashed(hash), Some(by)) = (naming, by) {
                    let (kind, namespace) = (draft.kind(), &by.meta.namespace);
                    draft.meta.name = self.take_hashed_name(kind, namespace, by.name(), hash);
                }
                let copies = if let Naming::Generated(copies) = naming { copies } else { 1 };
                let draft = self.as_admitted(*draft);
                // An earlier write of the same move may have taken the last place.
                let copies =
                    self.quota_objection(&draft, None, copies).map_or(copies, |(fit, _)| fit);
                self.make_room(copies)?;
                for copy in std::iter::repeat_n(draft, copies as usize) {
                    let created = self.insert(copy);
                    self.record(by, &created, &rule);
                }
            }
            Effect::Update(object) => {
                self.record(by, &object, &rule);
                self.store_version(object);
            }
            Effect::Delete(id, options) => {
                if let Some(object) = self.by_id(id).cloned() {
                    self.record(by, &object, &rule);
                    self.begin_deletion(&object, options);
                }
            }
            Effect::SetPace(pace) => self.pace = Some(pace),
        }
        Ok(())
    }

    pub(super) fn make_room(&self, more: u32) -> Result<(), api::Error> {
        if self.store.len() + more as usize <= limits::CLUSTER_OBJECTS {
            return Ok(());
        }
        Err(api::Error::Unmodelled(format!(
            "a cluster of more than {} objects, pods included; ask for fewer replicas",
            limits::CLUSTER_OBJECTS
        )))
    }

    /// The UID for an object created now. Creating it again in the same instant gives another.
    pub(super) fn next_uid(&self, kind: Kind, namespace: &str, name: &str) -> Uid {
        let mut uid = Uid(digest(&(kind, namespace, name, self.now)));
        while kind != Kind::Pod && self.dependents(uid).next().is_some() {
            uid = Uid(digest(&uid));
        }
        uid
    }

    /// Stores a draft, named from `generateName` if it has no name.
    pub(super) fn insert(&mut self, mut draft: Object) -> Arc<Object> {
        if draft.kind() == Kind::Pod {
            super::needs::merge_label_keys(&mut draft);
        }
        self.admit_storage(&mut draft);
        let (kind, meta) = (draft.kind(), &mut draft.meta);
        if meta.name.is_empty() {
            meta.name = self.generate_name(kind, &meta.namespace, &meta.generate_name);
            meta.anonymous = kind == Kind::Pod && !self.setting.named_handles.contains(&meta.name);
        }
        meta.uid = self.next_uid(kind, &meta.namespace, &meta.name);
        (meta.created, meta.born, meta.generation) = (self.now, self.step, 1);
        self.store.insert(draft)
    }

    /// Stores a new version, or removes the object if nothing holds up its deletion any more.
    pub(super) fn store_version(&mut self, object: Arc<Object>) {
        let meta = &object.meta;
        let held = meta.grace_seconds > 0
            || !meta.finalizers.is_empty()
            || (object.kind() == Kind::Namespace
                && !object.content["spec"]["finalizers"].is_null());
        if meta.is_deleting() && !held {
            self.store.remove(object.id);
        } else {
            self.store.replace(object);
        }
    }
}

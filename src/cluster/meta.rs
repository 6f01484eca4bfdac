//! Object identity and metadata.

use std::fmt;
use std::sync::Arc;

use super::{Stamp, digest};
use crate::api::Kind;
use crate::map;
use crate::value::{Map, Str, Value};

/// Where an object is stored. Within a kind, a lower id is an older object.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Id {
    pub kind: Kind,
    pub(super) serial: u32,
}

impl Id {
    /// Whether its object was stored first, whatever their kinds.
    pub fn is_older_than(self, other: Id) -> bool {
        self.serial < other.serial
    }
}

/// Derived from what was created and when, so that it is the same in every branch of a search.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Uid(pub(super) u64);

const UID_MIDDLE: &str = "-0000-4000-8000-0000";

impl Uid {
    /// Stands for the controller of the objects of a kind that have none.
    pub(super) fn nobody(kind: Kind) -> Uid {
        Uid(kind as u64)
    }

    /// Stands for this owner in an index of its revisions alone, which many pods would hide.
    pub(super) fn of_revisions(self) -> Uid {
        Uid(!self.0)
    }

    /// The UID that `text` shows, or one that no object has.
    pub(super) fn parse(text: &str) -> Uid {
        let ours = text.split_once(UID_MIDDLE).and_then(|(high, low)| {
            let half = |digits| u32::from_str_radix(digits, 16).ok().map(u64::from);
            Some(half(high)? << 32 | half(low)?).filter(|number| *number > u8::MAX.into())
        });
        Uid(ours.unwrap_or_else(|| digest(&text)))
    }
}

impl fmt::Display for Uid {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "{:08x}{UID_MIDDLE}{:08x}", self.0 >> 32, self.0 as u32)
    }
}

/// One entry of `metadata.ownerReferences`.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct OwnerRef {
    pub api_version: Str,
    pub kind: Str,
    /// None where the API server does not serve that kind.
    pub known_kind: Option<Kind>,
    pub name: Str,
    pub uid: Uid,
    pub controller: bool,
    pub block_owner_deletion: bool,
}

impl OwnerRef {
    fn read(entry: &Value) -> OwnerRef {
        OwnerRef {
            api_version: entry["apiVersion"].to_str(),
            kind: entry["kind"].to_str(),
            known_kind: Kind::find(entry["apiVersion"].text(), entry["kind"].text()),
            name: entry["name"].to_str(),
            uid: Uid::parse(entry["uid"].text()),
            controller: entry["controller"].is_true(),
            block_owner_deletion: entry["blockOwnerDeletion"].is_true(),
        }
    }

    fn to_value(&self) -> Value {
        let mut entry = map! {
            "apiVersion" => self.api_version.clone(),
            "kind" => self.kind.clone(),
            "name" => self.name.clone(),
            "uid" => self.uid.to_string(),
        };
        for (key, set) in
            [("blockOwnerDeletion", self.block_owner_deletion), ("controller", self.controller)]
        {
            if set {
                entry.insert(key, true);
            }
        }
        entry.into()
    }
}

/// `metadata`. The namespace of a cluster-scoped object is empty.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Meta {
    pub name: Str,
    pub namespace: Str,
    pub generate_name: Str,
    pub uid: Uid,
    pub labels: Map,
    pub annotations: Map,
    pub owners: Arc<[OwnerRef]>,
    pub finalizers: Arc<[Str]>,
    pub created: Stamp,
    /// When its deletion was first asked for.
    pub deleted: Option<Stamp>,
    /// While above zero, a deleted pod waits for its kubelet.
    pub grace_seconds: u32,
    pub generation: u32,
    /// The number of the scenario step that created it.
    pub born: u32,
    /// Its name is generated, and no step mentions it.
    pub anonymous: bool,
}

impl Meta {
    pub fn controller(&self) -> Option<&OwnerRef> {
        self.owners.iter().find(|owner| owner.controller)
    }

    pub fn is_deleting(&self) -> bool {
        self.deleted.is_some()
    }

    pub fn has_finalizer(&self, name: &str) -> bool {
        self.finalizers.iter().any(|known| known == name)
    }

    pub fn set_finalizer(&mut self, name: &str, present: bool) {
        if present != self.has_finalizer(name) {
            let others = self.finalizers.iter().filter(|known| *known != name).cloned();
            self.finalizers = others.chain(present.then(|| name.into())).collect();
        }
    }

    pub fn remove_owner(&mut self, uid: Uid) {
        self.owners = self.owners.iter().filter(|owner| owner.uid != uid).cloned().collect();
    }

    pub fn add_owner(&mut self, owner: OwnerRef) {
        let others = self.owners.iter().filter(|known| known.uid != owner.uid).cloned();
        self.owners = others.chain([owner.clone()]).collect();
    }

    /// Takes over the fields that a client may write.
    pub(super) fn read(&mut self, metadata: &Value) {
        self.generate_name = metadata["generateName"].to_str();
        self.owners = metadata["ownerReferences"].items().iter().map(OwnerRef::read).collect();
        self.inherit(metadata);
    }

    /// Takes over the fields that a template hands on to its pods.
    pub(super) fn inherit(&mut self, metadata: &Value) {
        self.labels = metadata["labels"].map().clone();
        self.annotations = metadata["annotations"].map().clone();
        self.finalizers = metadata["finalizers"].items().iter().map(Value::to_str).collect();
    }

    /// The fields that a client may write, and whether it is being deleted.
    pub(super) fn to_value(&self) -> Value {
        let mut fields = Vec::with_capacity(4);
        let mut add = |key: &'static str, value: Value| fields.push((Str::new_static(key), value));
        if !self.annotations.is_empty() {
            add("annotations", self.annotations.clone().into());
        }
        if let Some(deleted) = self.deleted {
            let due = Stamp { clock: deleted.clock + i64::from(self.grace_seconds), ..deleted };
            add("deletionGracePeriodSeconds", self.grace_seconds.into());
            add("deletionTimestamp", due.to_rfc3339().into());
        }
        if !self.finalizers.is_empty() {
            add("finalizers", self.finalizers.iter().cloned().collect());
        }
        if !self.generate_name.is_empty() {
            add("generateName", self.generate_name.clone().into());
        }
        if !self.labels.is_empty() {
            add("labels", self.labels.clone().into());
        }
        add("name", self.name.clone().into());
        if !self.namespace.is_empty() {
            add("namespace", self.namespace.clone().into());
        }
        if !self.owners.is_empty() {
            add("ownerReferences", self.owners.iter().map(OwnerRef::to_value).collect());
        }
        Map::from(fields).into()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_uid_survives_its_text_form() {
        let uid = Uid(0x0123_4567_89ab_cdef);
        assert_eq!(uid.to_string(), "01234567-0000-4000-8000-000089abcdef");
        assert_eq!(Uid::parse(&uid.to_string()), uid);
    }
}

//! The serial numbers of each kind's objects.

use std::collections::BTreeSet;
use std::sync::Arc;

use super::Id;
use crate::api::Kind;

/// Branches of a search share the numbers of a kind until one of them adds or removes such an object.
#[derive(Clone, Debug)]
pub(super) struct KindIndex(Box<[Option<Arc<BTreeSet<u32>>>]>);

impl Default for KindIndex {
    fn default() -> Self {
        KindIndex(vec![None; Kind::ALL.len()].into())
    }
}

impl KindIndex {
    /// Oldest first.
    pub fn serials(&self, kind: Kind) -> impl Iterator<Item = u32> + Clone {
        static NONE: BTreeSet<u32> = BTreeSet::new();
        self.0[kind as usize].as_deref().unwrap_or(&NONE).iter().copied()
    }

    pub fn insert(&mut self, id: Id) {
        self.of_mut(id.kind).insert(id.serial);
    }

    pub fn remove(&mut self, id: Id) {
        self.of_mut(id.kind).remove(&id.serial);
    }

    fn of_mut(&mut self, kind: Kind) -> &mut BTreeSet<u32> {
        Arc::make_mut(self.0[kind as usize].get_or_insert_default())
    }
}

//! Objects by serial number, in room that does not grow with those that have come and gone.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::Object;

/// The table is started afresh once this many of its slots are empty, and most of them are.
const MOST_GAPS: usize = 256;

#[derive(Clone, Debug, Default)]
pub(super) struct Slots {
    /// Those from before `first`.
    old: BTreeMap<u32, Arc<Object>>,
    /// The serial number at which `table` begins.
    first: u32,
    table: Vec<Option<Arc<Object>>>,
    filled: usize,
}

impl Slots {
    pub fn len(&self) -> usize {
        self.old.len() + self.filled
    }

    pub fn get(&self, serial: u32) -> Option<&Arc<Object>> {
        match serial.checked_sub(self.first) {
            Some(at) => self.table.get(at as usize)?.as_ref(),
            None => self.old.get(&serial),
        }
    }

    /// Oldest first.
    pub fn iter(&self) -> impl Iterator<Item = &Arc<Object>> {
        self.old.values().chain(self.table.iter().flatten())
    }

    /// Adds an empty slot, and gives its serial number.
    pub fn add(&mut self) -> u32 {
        let serial = self.first + self.table.len() as u32;
        if self.table.len() - self.filled > MOST_GAPS.max(self.filled) {
            let table = std::mem::take(&mut self.table).into_iter().flatten();
            self.old.extend(table.map(|object| (object.id.serial, object)));
            (self.first, self.filled) = (serial, 0);
        }
        self.table.push(None);
        serial
    }

    /// Puts an object into its slot, and gives what was there.
    pub fn put(&mut self, object: Arc<Object>) -> Option<Arc<Object>> {
        let serial = object.id.serial;
        let Some(at) = serial.checked_sub(self.first) else {
            return self.old.insert(serial, object);
        };
        let before = self.table[at as usize].replace(object);
        self.filled += usize::from(before.is_none());
        before
    }

    pub fn take(&mut self, serial: u32) -> Option<Arc<Object>> {
        let Some(at) = serial.checked_sub(self.first) else { return self.old.remove(&serial) };
        self.table[at as usize].take().inspect(|_| self.filled -= 1)
    }

    /// Takes back the slots from `serial` on, which are empty.
    pub fn truncate(&mut self, serial: u32) {
        self.table.truncate(serial.saturating_sub(self.first) as usize);
        self.first = self.first.min(serial);
    }
}

//! The map of the JSON tree.

use std::cmp::Ordering;
use std::fmt;
use std::hash::{Hash, Hasher};
use std::ops::Index;
use std::sync::Arc;

use itertools::EitherOrBoth::{Both, Left, Right};
use itertools::Itertools;

use super::{NULL, Str, Value};

/// Up to this many entries, comparing the keys' lengths one by one beats a binary search.
const SCANNED: usize = 16;

/// A map is copied in order to be changed, which most often adds a few entries.
const ROOM_IN_A_COPY: usize = 4;

/// A JSON object, sorted by key and copied on write.
#[derive(Clone, Default)]
pub struct Map(Option<Arc<Entries>>);

pub(super) static EMPTY: Map = Map(None);

#[derive(Default)]
struct Entries {
    /// Has the [`bit`] of every key. Most look-ups are for a field that is not set, and end here.
    filter: u64,
    sorted: Vec<(Str, Value)>,
}

impl Clone for Entries {
    fn clone(&self) -> Self {
        let mut sorted = Vec::with_capacity(self.sorted.len() + ROOM_IN_A_COPY);
        sorted.extend_from_slice(&self.sorted);
        Entries { filter: self.filter, sorted }
    }
}

/// One of 64 bits, by a hash that the compiler works out for a literal key.
#[inline(always)]
fn bit(key: &str) -> u64 {
    let first = key.bytes().next().unwrap_or(0);
    1 << ((usize::from(first) * 5 + key.len()) % 64)
}

/// The order of keys. The first byte nearly always decides it, without a call.
#[inline(always)]
fn order(left: &str, right: &str) -> Ordering {
    left.bytes().next().cmp(&right.bytes().next()).then_with(|| left.cmp(right))
}

/// Builds a [`Map`]: `map! { "name" => "web", "replicas" => 3 }`.
#[doc(hidden)]
#[macro_export]
macro_rules! map {
    ($($key:expr => $value:expr),* $(,)?) => {
        $crate::value::Map::from(vec![
            $(($crate::value::Str::from($key), $crate::value::Value::from($value))),*
        ])
    };
}

impl Map {
    pub fn new() -> Self {
        Self::default()
    }

    #[inline]
    pub fn entries(&self) -> &[(Str, Value)] {
        self.0.as_deref().map_or(&[], |entries| &entries.sorted)
    }

    pub fn iter(&self) -> impl DoubleEndedIterator<Item = (&Str, &Value)> + Clone {
        self.entries().iter().map(|(key, value)| (key, value))
    }

    /// The entries of a map of strings, such as labels.
    pub fn texts(&self) -> impl Iterator<Item = (&str, &str)> + Clone {
        self.iter().map(|(key, value)| (key.as_str(), value.text()))
    }

    /// Every value, to change in place.
    pub fn iter_mut(&mut self) -> impl Iterator<Item = (&Str, &mut Value)> {
        let entries = self.0.iter_mut().flat_map(|all| &mut Arc::make_mut(all).sorted);
        entries.map(|(key, value)| (&*key, value))
    }

    /// Whether one is an unchanged clone of the other, which is quicker to tell than equality.
    #[inline]
    pub fn is_shared_with(&self, other: &Map) -> bool {
        self.0.as_ref().map(Arc::as_ptr) == other.0.as_ref().map(Arc::as_ptr)
    }

    pub fn len(&self) -> usize {
        self.entries().len()
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_none()
    }

    // Inlined, the comparison with a literal key needs no call.
    #[inline(always)]
    fn position(&self, key: &str) -> Option<usize> {
        let entries = &self.0.as_deref().filter(|entries| entries.filter & bit(key) != 0)?.sorted;
        if entries.len() > SCANNED {
            return search(entries, key).ok();
        }
        entries.iter().position(|(known, _)| known.len() == key.len() && known.as_str() == key)
    }

    #[inline(always)]
    pub fn get(&self, key: &str) -> Option<&Value> {
        self.position(key).map(|at| &self.entries()[at].1)
    }

    pub fn get_mut(&mut self, key: &str) -> Option<&mut Value> {
        let at = self.position(key)?;
        Some(&mut Arc::make_mut(self.0.as_mut()?).sorted[at].1)
    }

    #[inline]
    pub fn contains(&self, key: &str) -> bool {
        self.position(key).is_some()
    }

    /// The value at `key`, inserted as null if it was absent.
    pub fn entry(&mut self, key: impl AsRef<str> + Into<Str>) -> &mut Value {
        let entries = Arc::make_mut(self.0.get_or_insert_default());
        let at = search(&entries.sorted, key.as_ref()).unwrap_or_else(|at| {
            entries.add(at, key.into());
            at
        });
        &mut entries.sorted[at].1
    }

    pub fn insert(&mut self, key: impl AsRef<str> + Into<Str>, value: impl Into<Value>) {
        *self.entry(key) = value.into();
    }

    pub fn remove(&mut self, key: &str) -> Option<Value> {
        let at = self.position(key)?;
        let (_, value) = Arc::make_mut(self.0.as_mut()?).sorted.remove(at);
        self.0.take_if(|entries| entries.sorted.is_empty());
        Some(value)
    }

    /// Makes all of the `changes` in one pass, however many they are. A null removes its key.
    pub fn overlay(&mut self, changes: &Map) {
        let pairs = self.iter().merge_join_by(changes.iter(), |own, new| order(own.0, new.0));
        let kept = pairs.filter_map(|pair| match pair {
            Left(own) => Some(own),
            Right(new) | Both(_, new) => Some(new).filter(|(_, value)| !value.is_null()),
        });
        let mut sorted = Vec::with_capacity(self.len() + changes.len());
        sorted.extend(kept.map(|(key, value)| (key.clone(), value.clone())));
        *self = sorted.into();
    }

    pub fn retain(&mut self, mut keep: impl FnMut(&Str, &mut Value) -> bool) {
        if let Some(entries) = &mut self.0 {
            Arc::make_mut(entries).sorted.retain_mut(|(key, value)| keep(key, value));
        }
        self.0.take_if(|entries| entries.sorted.is_empty());
    }
}

impl Entries {
    fn add(&mut self, at: usize, key: Str) {
        self.filter |= bit(&key);
        self.sorted.insert(at, (key, Value::Null));
    }
}

/// Where `key` is, or else where it belongs.
#[inline(never)]
fn search(entries: &[(Str, Value)], key: &str) -> Result<usize, usize> {
    entries.binary_search_by(|(known, _)| order(known, key))
}

impl From<Vec<(Str, Value)>> for Map {
    /// Of two entries with one key, the later wins.
    fn from(mut sorted: Vec<(Str, Value)>) -> Self {
        if !sorted.is_sorted_by(|a, b| order(&a.0, &b.0).is_lt()) {
            sorted.sort_by(|a, b| order(&a.0, &b.0));
            sorted.dedup_by(|later, earlier| {
                let repeated = later.0 == earlier.0;
                if repeated {
                    std::mem::swap(later, earlier);
                }
                repeated
            });
        }
        let filter = sorted.iter().fold(0, |filter, (key, _)| filter | bit(key));
        Map((!sorted.is_empty()).then(|| Arc::new(Entries { filter, sorted })))
    }
}

impl<K: Into<Str>, V: Into<Value>> FromIterator<(K, V)> for Map {
    fn from_iter<I: IntoIterator<Item = (K, V)>>(entries: I) -> Self {
        let entries = entries.into_iter().map(|(key, value)| (key.into(), value.into()));
        entries.collect::<Vec<_>>().into()
    }
}

impl Index<&str> for Map {
    type Output = Value;

    #[inline(always)]
    fn index(&self, key: &str) -> &Value {
        self.get(key).unwrap_or(&NULL)
    }
}

// The filter keeps the bits of removed keys, so only the entries are compared and hashed.
impl PartialEq for Map {
    fn eq(&self, other: &Map) -> bool {
        self.is_shared_with(other) || self.entries() == other.entries()
    }
}

impl Eq for Map {}

impl Hash for Map {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.entries().hash(state);
    }
}

impl fmt::Debug for Map {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.debug_map().entries(self.iter()).finish()
    }
}

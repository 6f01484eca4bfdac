//! The map of the JSON tree.

use std::ops::Index;
use std::sync::Arc;

use super::{NULL, Str, Value};

/// A JSON object, sorted by key and copied on write.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Map(Option<Arc<Vec<(Str, Value)>>>);

pub(super) static EMPTY: Map = Map(None);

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

    pub fn entries(&self) -> &[(Str, Value)] {
        self.0.as_deref().map_or(&[], Vec::as_slice)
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
        let entries = self.0.iter_mut().flat_map(|all| Arc::make_mut(all).iter_mut());
        entries.map(|(key, value)| (&*key, value))
    }

    /// Whether one is an unchanged clone of the other, which is quicker to tell than equality.
    pub fn is_shared_with(&self, other: &Map) -> bool {
        std::ptr::eq(self.entries(), other.entries())
    }

    pub fn len(&self) -> usize {
        self.entries().len()
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_none()
    }

    // Maps are small, and comparing lengths first beats a binary search on them.
    // Inlined, the comparison with a literal key needs no call.
    #[inline(always)]
    fn position(&self, key: &str) -> Option<usize> {
        let entries = self.entries();
        if entries.len() > 16 {
            return self.search(key);
        }
        entries.iter().position(|(known, _)| known.len() == key.len() && known.as_str() == key)
    }

    #[cold]
    fn search(&self, key: &str) -> Option<usize> {
        self.entries().binary_search_by(|(known, _)| known.as_str().cmp(key)).ok()
    }

    #[inline(always)]
    pub fn get(&self, key: &str) -> Option<&Value> {
        self.position(key).map(|at| &self.entries()[at].1)
    }

    pub fn get_mut(&mut self, key: &str) -> Option<&mut Value> {
        let at = self.position(key)?;
        Some(&mut Arc::make_mut(self.0.as_mut()?)[at].1)
    }

    pub fn contains(&self, key: &str) -> bool {
        self.position(key).is_some()
    }

    /// The value at `key`, inserted as null if it was absent.
    pub fn entry(&mut self, key: impl Into<Str>) -> &mut Value {
        let key = key.into();
        let entries = Arc::make_mut(self.0.get_or_insert_default());
        let at = entries.partition_point(|(known, _)| *known < key);
        if entries.get(at).is_none_or(|(known, _)| *known != key) {
            entries.insert(at, (key, Value::Null));
        }
        &mut entries[at].1
    }

    pub fn insert(&mut self, key: impl Into<Str>, value: impl Into<Value>) {
        *self.entry(key) = value.into();
    }

    pub fn remove(&mut self, key: &str) -> Option<Value> {
        let at = self.position(key)?;
        let (_, value) = Arc::make_mut(self.0.as_mut()?).remove(at);
        self.0.take_if(|entries| entries.is_empty());
        Some(value)
    }

    pub fn retain(&mut self, mut keep: impl FnMut(&Str, &mut Value) -> bool) {
        if let Some(entries) = &mut self.0 {
            Arc::make_mut(entries).retain_mut(|(key, value)| keep(key, value));
        }
        self.0.take_if(|entries| entries.is_empty());
    }
}

impl From<Vec<(Str, Value)>> for Map {
    /// Of two entries with one key, the later wins.
    fn from(mut entries: Vec<(Str, Value)>) -> Self {
        entries.sort_by(|a, b| a.0.cmp(&b.0));
        entries.dedup_by(|later, earlier| {
            let repeated = later.0 == earlier.0;
            if repeated {
                std::mem::swap(later, earlier);
            }
            repeated
        });
        Map((!entries.is_empty()).then(|| Arc::new(entries)))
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

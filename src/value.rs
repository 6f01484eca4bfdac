//! The JSON tree that manifests are made of.
//!
//! Clones share their children, so every pod of a ReplicaSet and every branch of a search
//! can hold the same template. Maps are sorted, which makes equal trees hash alike.

use std::fmt;
use std::hash::{Hash, Hasher};
use std::ops::Index;
use std::sync::Arc;

use serde::{Deserialize, Deserializer, Serialize, Serializer};

/// Text that is cheap to clone, and inline up to 23 bytes.
pub type Str = smol_str::SmolStr;

/// A JSON value. Indexing a missing key gives [`Value::Null`].
#[derive(Clone, Debug, Default, PartialEq)]
pub enum Value {
    #[default]
    Null,
    Bool(bool),
    Int(i64),
    Float(f64),
    Str(Str),
    List(Arc<Vec<Value>>),
    Map(Map),
}

/// A JSON object, sorted by key and copied on write.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Map(Option<Arc<Vec<(Str, Value)>>>);

static NULL: Value = Value::Null;
static EMPTY: Map = Map(None);

/// Builds a [`Map`]: `map! { "name" => "web", "replicas" => 3 }`.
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

impl Value {
    pub fn is_null(&self) -> bool {
        matches!(self, Value::Null)
    }

    pub fn is_true(&self) -> bool {
        matches!(self, Value::Bool(true))
    }

    pub fn as_bool(&self) -> Option<bool> {
        if let Value::Bool(flag) = self { Some(*flag) } else { None }
    }

    pub fn as_int(&self) -> Option<i64> {
        if let Value::Int(number) = self { Some(*number) } else { None }
    }

    pub fn as_str(&self) -> Option<&str> {
        if let Value::Str(text) = self { Some(text) } else { None }
    }

    pub fn as_map(&self) -> Option<&Map> {
        if let Value::Map(map) = self { Some(map) } else { None }
    }

    /// The string, or `""` for anything else: Go's zero value.
    pub fn text(&self) -> &str {
        self.as_str().unwrap_or("")
    }

    /// As [`Value::text`], sharing the storage.
    pub fn to_str(&self) -> Str {
        if let Value::Str(text) = self { text.clone() } else { Str::default() }
    }

    /// The list's items, or none for anything else.
    pub fn items(&self) -> &[Value] {
        if let Value::List(items) = self { items } else { &[] }
    }

    /// The map, or an empty one for anything else.
    pub fn map(&self) -> &Map {
        self.as_map().unwrap_or(&EMPTY)
    }

    /// The map to change, which replaces anything else that stood here.
    pub fn map_mut(&mut self) -> &mut Map {
        match self {
            Value::Map(map) => map,
            other => {
                *other = Value::Map(Map::new());
                other.map_mut()
            }
        }
    }

    /// The list to change, which replaces anything else that stood here.
    pub fn items_mut(&mut self) -> &mut Vec<Value> {
        match self {
            Value::List(items) => Arc::make_mut(items),
            other => {
                *other = Value::List(Arc::default());
                other.items_mut()
            }
        }
    }

    /// The value at the end of `path`, or null.
    pub fn at(&self, path: &[&str]) -> &Value {
        path.iter().fold(self, |value, key| &value[*key])
    }

    /// The value at the end of `path`, with maps made on the way.
    pub fn at_mut(&mut self, path: &[&str]) -> &mut Value {
        path.iter().fold(self, |value, key| value.map_mut().entry(*key))
    }

    pub fn from_json(text: &str) -> Result<Value, serde_json::Error> {
        serde_json::from_str(text)
    }

    /// Compact JSON with sorted keys.
    pub fn to_json(&self) -> String {
        serde_json::to_string(self).expect("keys are strings")
    }
}

// Kubernetes' JSON has no NaN, so equality is reflexive.
impl Eq for Value {}

impl Hash for Value {
    fn hash<H: Hasher>(&self, state: &mut H) {
        std::mem::discriminant(self).hash(state);
        match self {
            Value::Null => {}
            Value::Bool(flag) => flag.hash(state),
            Value::Int(number) => number.hash(state),
            Value::Float(number) => (number + 0.0).to_bits().hash(state),
            Value::Str(text) => text.hash(state),
            Value::List(items) => items.hash(state),
            Value::Map(map) => map.hash(state),
        }
    }
}

impl Index<&str> for Map {
    type Output = Value;

    #[inline(always)]
    fn index(&self, key: &str) -> &Value {
        self.get(key).unwrap_or(&NULL)
    }
}

impl Index<&str> for Value {
    type Output = Value;

    #[inline(always)]
    fn index(&self, key: &str) -> &Value {
        &self.map()[key]
    }
}

macro_rules! value_from {
    ($($source:ty => $variant:ident),*) => {$(
        impl From<$source> for Value {
            fn from(source: $source) -> Self {
                Value::$variant(source.into())
            }
        }
    )*};
}

value_from!(bool => Bool, i64 => Int, i32 => Int, u32 => Int, f64 => Float, Map => Map);
value_from!(&str => Str, String => Str, Str => Str, Vec<Value> => List);

impl<T: Into<Value>> From<Option<T>> for Value {
    fn from(source: Option<T>) -> Self {
        source.map_or(Value::Null, Into::into)
    }
}

impl<T: Into<Value>> FromIterator<T> for Value {
    fn from_iter<I: IntoIterator<Item = T>>(items: I) -> Self {
        items.into_iter().map(Into::into).collect::<Vec<_>>().into()
    }
}

impl fmt::Display for Value {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(&self.to_json())
    }
}

impl Serialize for Map {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.iter())
    }
}

impl Serialize for Value {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self {
            Value::Null => serializer.serialize_unit(),
            Value::Bool(flag) => flag.serialize(serializer),
            Value::Int(number) => number.serialize(serializer),
            Value::Float(number) => number.serialize(serializer),
            Value::Str(text) => text.serialize(serializer),
            Value::List(items) => items.as_slice().serialize(serializer),
            Value::Map(map) => map.serialize(serializer),
        }
    }
}

impl From<serde_json::Value> for Value {
    fn from(json: serde_json::Value) -> Self {
        use serde_json::Value as Json;
        match json {
            Json::Null => Value::Null,
            Json::Bool(flag) => flag.into(),
            Json::Number(number) => number.as_i64().map_or(number.as_f64().into(), Value::Int),
            Json::String(text) => text.into(),
            Json::Array(items) => items.into_iter().collect(),
            Json::Object(entries) => Value::Map(entries.into_iter().collect()),
        }
    }
}

impl<'de> Deserialize<'de> for Value {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        serde_json::Value::deserialize(deserializer).map(Value::from)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn maps_are_sorted_and_the_later_key_wins() {
        let map = map! { "b" => 1, "a" => 2, "b" => 3 };
        assert_eq!(Value::from(map).to_json(), r#"{"a":2,"b":3}"#);
    }

    #[test]
    fn a_change_does_not_reach_an_earlier_clone() {
        let original = Value::from_json(r#"{"spec":{"replicas":1}}"#).unwrap();
        let mut changed = original.clone();
        *changed.at_mut(&["spec", "replicas"]) = 2.into();
        assert_eq!(original["spec"]["replicas"], Value::Int(1));
        assert_eq!(changed["spec"]["replicas"], Value::Int(2));
    }

    #[test]
    fn an_emptied_map_equals_a_new_one() {
        let mut map = map! { "a" => 1 };
        map.remove("a");
        assert_eq!(map, Map::new());
    }
}

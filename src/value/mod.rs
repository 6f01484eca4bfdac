//! The JSON tree that manifests are made of.
//!
//! Clones share their children, so every pod of a ReplicaSet and every branch of a search
//! can hold the same template. Maps are sorted, which makes equal trees hash alike.

mod json;
mod map;

use std::hash::{Hash, Hasher};
use std::ops::Index;
use std::sync::Arc;

use map::EMPTY;
pub use map::Map;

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

static NULL: Value = Value::Null;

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
    #[inline]
    pub fn text(&self) -> &str {
        self.as_str().unwrap_or("")
    }

    /// As [`Value::text`], sharing the storage.
    pub fn to_str(&self) -> Str {
        if let Value::Str(text) = self { text.clone() } else { Str::default() }
    }

    /// The list's items, or none for anything else.
    #[inline]
    pub fn items(&self) -> &[Value] {
        if let Value::List(items) = self { items } else { &[] }
    }

    /// The map, or an empty one for anything else.
    #[inline]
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
    #[inline]
    pub fn at(&self, path: &[&str]) -> &Value {
        path.iter().fold(self, |value, key| &value[*key])
    }

    /// The value at the end of `path`, with maps made on the way.
    pub fn at_mut(&mut self, path: &[&str]) -> &mut Value {
        path.iter().fold(self, |value, key| value.map_mut().entry(*key))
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

#[cfg(test)]
mod tests {
    use super::*;
    use crate::map;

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
    fn an_overlay_adds_replaces_and_removes() {
        let mut map = map! { "b" => 1, "c" => 1, "d" => 1 };
        map.overlay(&map! { "a" => 2, "c" => 2, "d" => Value::Null, "e" => Value::Null });
        assert_eq!(map, map! { "a" => 2, "b" => 1, "c" => 2 });
    }

    #[test]
    fn an_emptied_map_equals_a_new_one() {
        let mut map = map! { "a" => 1 };
        map.remove("a");
        assert_eq!(map, Map::new());
    }

    #[test]
    fn a_map_holds_what_a_sorted_map_would_after_any_changes() {
        use std::hash::BuildHasher;
        let hash = |map: &Map| rustc_hash::FxBuildHasher.hash_one(map);
        let mut random = fastrand::Rng::with_seed(1);
        let (mut map, mut model) = (Map::new(), std::collections::BTreeMap::new());
        for number in 0..2000 {
            let key: String =
                (0..random.usize(..4)).map(|_| ['a', 'b', '한'][random.usize(..3)]).collect();
            assert_eq!(map.get(&key), model.get(&key));
            if random.bool() {
                map.insert(key.as_str(), number);
                model.insert(key, Value::from(number));
            } else {
                assert_eq!(map.remove(&key), model.remove(&key));
            }
            assert!(map.iter().map(|(key, _)| key.as_str()).eq(model.keys()));
            let rebuilt: Map = model.clone().into_iter().rev().collect();
            assert_eq!((&map, hash(&map)), (&rebuilt, hash(&rebuilt)));
        }
    }
}

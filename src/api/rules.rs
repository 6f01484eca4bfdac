//! Declarative edits of an object that copy only the parts they change.

use crate::value::{Map, Str, Value};

/// One edit of a map.
pub(super) enum Rule {
    /// Sets an absent field.
    Text(&'static str, &'static str),
    Int(&'static str, i64),
    Flag(&'static str, bool),
    /// Removes a field.
    Drop(&'static str),
    /// Edits a field that is present: a map, or each item of a list.
    In(&'static str, &'static [Rule]),
    /// Edits a map, making it if it is absent.
    Make(&'static str, &'static [Rule]),
    /// Goes on only if the field has that text.
    If(&'static str, &'static str, &'static [Rule]),
    Call(fn(&mut Map)),
}

pub(super) fn apply(map: &mut Map, rules: &[Rule]) {
    for rule in rules {
        match *rule {
            Rule::Text(key, text) => fill(map, key, || Str::new_static(text)),
            Rule::Int(key, number) => fill(map, key, || number),
            Rule::Flag(key, flag) => fill(map, key, || flag),
            Rule::Drop(key) => drop(map.remove(key)),
            Rule::In(key, rules) => edit(map, key, |child| apply(child, rules)),
            Rule::Make(key, rules) => {
                fill(map, key, Map::new);
                edit(map, key, |child| apply(child, rules));
            }
            Rule::If(key, text, rules) if map[key].text() == text => apply(map, rules),
            Rule::If(..) => {}
            Rule::Call(function) => function(map),
        }
    }
}

/// Sets an absent field.
#[inline]
pub(super) fn fill<T: Into<Value>>(map: &mut Map, key: &'static str, value: impl FnOnce() -> T) {
    if !map.contains(key) {
        map.insert(Str::new_static(key), value());
    }
}

/// Sets an absent field to `value`, unless that is null.
pub(super) fn inherit(map: &mut Map, key: &'static str, value: &Value) {
    if !value.is_null() {
        fill(map, key, || value.clone());
    }
}

/// Edits the map at `key`, or each map of the list there. What stays equal stays shared.
pub(super) fn edit(map: &mut Map, key: &str, mut change: impl FnMut(&mut Map)) {
    let mut changed = |before: &Value| {
        let mut after = before.map().clone();
        change(&mut after);
        (after != *before.map()).then_some(after)
    };
    match map.get(key) {
        Some(Value::List(items)) => {
            for (index, item) in items.clone().iter().enumerate() {
                if let Some(after) = changed(item) {
                    map.entry(key).items_mut()[index] = after.into();
                }
            }
        }
        Some(child) => {
            if let Some(after) = changed(child) {
                map.insert(key, after);
            }
        }
        None => {}
    }
}

/// Edits the map at the end of `path`, if it is there.
pub(super) fn edit_at(map: &mut Map, path: &[&str], change: &mut dyn FnMut(&mut Map)) {
    match path.split_first() {
        Some((key, rest)) => edit(map, key, |child| edit_at(child, rest, change)),
        None => change(map),
    }
}

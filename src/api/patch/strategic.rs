//! Applies a strategic merge patch (upstream's `strategicpatch.mergeMap`).

use itertools::Itertools;
use rustc_hash::{FxHashMap, FxHashSet};

use super::{DELETE_FROM, DIRECTIVE, RETAIN_KEYS, SET_ORDER, identity, require_merge_key};
use crate::api::schema::{Field, Struct, Type};
use crate::api::{Reason, Refusal};
use crate::go;
use crate::value::{Map, Value};

fn failure(message: String) -> Refusal {
    Refusal::new(Reason::Unknown, message)
}

pub(super) fn merge_maps(
    target: &mut Map,
    patch: &Map,
    shape: Option<&Struct>,
) -> Result<(), Refusal> {
    if let Some(directive) = patch.get(DIRECTIVE) {
        *target = match directive.text() {
            "replace" => patch
                .iter()
                .filter(|(key, _)| *key != DIRECTIVE)
                .map(|(key, it)| (key.clone(), it.clone()))
                .collect(),
            "delete" => Map::new(),
            _ => return Err(unknown_directive(patch)),
        };
        return Ok(());
    }
    if let Some(kept) = patch.get(RETAIN_KEYS) {
        let kept: FxHashSet<&str> = kept.items().iter().map(Value::text).collect();
        target.retain(|key, _| kept.contains(key.as_str()));
    }
    let field = |name: &str| shape.and_then(|shape| shape.field(name));
    let mut changes = Vec::with_capacity(patch.len());
    for (key, value) in patch.iter().filter(|(key, _)| *key != RETAIN_KEYS) {
        if let Some(name) = key.strip_prefix(DELETE_FROM) {
            if let Some(list) = target.get_mut(name) {
                let deleted: FxHashSet<&Value> = value.items().iter().collect();
                list.items_mut().retain(|item| !deleted.contains(item));
            }
        } else if let Some(name) = key.strip_prefix(SET_ORDER) {
            if let (false, Some(list), Some(field)) =
                (patch.contains(name), target.get_mut(name), field(name))
            {
                merge_lists(list.items_mut(), &[], Some(value.items()), field)?;
            }
        } else {
            changes.push((key.clone(), merged(&target[key], patch, key, field(key))?));
        }
    }
    target.overlay(&changes.into());
    Ok(())
}

/// What `patch` makes of the `current` value at `key`. Null removes it.
fn merged(
    current: &Value,
    patch: &Map,
    key: &str,
    field: Option<&Field>,
) -> Result<Value, Refusal> {
    // The normal form leaves out an empty struct that the real object has.
    let is_map = current.as_map().is_some()
        || field.is_some_and(|it| !it.pointer && matches!(it.shape, Type::Struct(_)));
    let mut value = current.clone();
    match (current, &patch[key], field) {
        (_, Value::Map(change), _) if is_map && !field.is_some_and(|it| it.replaces) => {
            merge_maps(value.map_mut(), change, field.and_then(Field::inner))?;
        }
        (Value::List(_), Value::List(changes), Some(field)) if field.merges => {
            let order = patch.get(&[SET_ORDER, key].concat()).map(Value::items);
            merge_lists(value.items_mut(), changes, order, field)?;
        }
        (_, change, _) => value = without_directives(change).unwrap_or_default(),
    }
    Ok(value)
}

fn unknown_directive(patch: &Map) -> Refusal {
    let (directive, patch) = (go::plain(&patch[DIRECTIVE]), go::plain(&patch.clone().into()));
    failure(format!("unknown patch type: {directive} in map: {patch}"))
}

/// A part of the patch that has nothing to merge with, less its nulls and directives.
fn without_directives(value: &Value) -> Option<Value> {
    match value {
        Value::Map(map) if map.contains(DIRECTIVE) => None,
        Value::Map(map) => {
            let plain = map.iter().filter(|(key, it)| {
                !it.is_null() && *key != RETAIN_KEYS && !key.starts_with(SET_ORDER)
            });
            Some(Value::Map(
                plain
                    .filter_map(|(key, it)| Some((key.clone(), without_directives(it)?)))
                    .collect(),
            ))
        }
        Value::List(items) => Some(items.iter().filter_map(without_directives).collect()),
        scalar => Some(scalar.clone()),
    }
}

fn merge_lists(
    list: &mut Vec<Value>,
    patch: &[Value],
    order: Option<&[Value]>,
    field: &Field,
) -> Result<(), Refusal> {
    let key = field.merge_key;
    require_merge_key(patch, key).map_err(failure)?;
    let (directives, changes): (Vec<Value>, Vec<Value>) =
        patch.iter().cloned().partition(|it| it.map().contains(DIRECTIVE));
    let length_before = list.len();
    let mut deleted = FxHashSet::default();
    for directive in &directives {
        match directive[DIRECTIVE].text() {
            "delete" => _ = deleted.insert(identity(directive, key)),
            "replace" => {
                *list = changes;
                return Ok(());
            }
            _ => return Err(unknown_directive(directive.map())),
        }
    }
    list.retain(|item| !deleted.contains(identity(item, key)));
    // With an explicit order, upstream's new items take the places that deleted ones freed.
    let placed = if order.is_some() { length_before } else { list.len() };
    let mut places = positions(list, key);
    for change in &changes {
        let at = *places.entry(identity(change, key).clone()).or_insert(list.len());
        match (list.get_mut(at), change) {
            (Some(Value::Map(item)), Value::Map(change)) => {
                merge_maps(item, change, field.inner())?
            }
            (Some(_), _) => {}
            (None, _) => list.extend(without_directives(change)),
        }
    }
    let wanted = positions(order.unwrap_or(&changes), key);
    let (mut named, others): (Vec<_>, Vec<_>) =
        list.drain(..).partition(|item| wanted.contains_key(identity(item, key)));
    named.sort_by_key(|item| wanted[identity(item, key)]);
    // `mergeSortedSlice`: an item the patch does not name goes first only if it stood first before.
    let place = |item: &Value| places.get(identity(item, key)).filter(|at| **at < placed);
    let stood_first =
        |other: &Value, named: &Value| place(other).zip(place(named)).is_some_and(|(a, b)| a < b);
    list.extend(others.into_iter().merge_by(named, stood_first));
    Ok(())
}

/// Where each identity first occurs.
fn positions(items: &[Value], key: Option<&str>) -> FxHashMap<Value, usize> {
    items.iter().enumerate().rev().map(|(at, item)| (identity(item, key).clone(), at)).collect()
}

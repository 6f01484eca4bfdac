//! Computes a strategic merge patch (upstream's `diffMaps`, both of its passes at once).

use std::collections::VecDeque;

use rustc_hash::FxHashMap;

use super::{DELETE_FROM, DIRECTIVE, RETAIN_KEYS, SET_ORDER, identity, require_merge_key};
use crate::api::schema::{Field, Struct};
use crate::map;
use crate::value::{Map, Str, Value};

/// Changes are measured from `current`, and deletions from `last`.
pub(super) fn maps(
    last: &Map,
    wanted: &Map,
    current: &Map,
    shape: Option<&Struct>,
    retain_keys: bool,
) -> Result<Map, String> {
    let mut patch: Vec<(Str, Value)> = Vec::new();
    for (key, value) in wanted.iter() {
        let field = shape.and_then(|shape| shape.field(key));
        match (current.get(key), value, field) {
            (Some(Value::Map(now)), Value::Map(value), _)
                if !field.is_some_and(|it| it.replaces) =>
            {
                let retain_keys = field.is_some_and(|it| it.retains_keys);
                let change =
                    maps(last[key].map(), value, now, field.and_then(Field::inner), retain_keys)?;
                if !change.is_empty() {
                    patch.push((key.clone(), change.into()));
                }
            }
            (Some(Value::List(now)), Value::List(items), Some(field)) if field.merges => {
                lists(&mut patch, last[key].items(), items, now, field)?;
            }
            (Some(now), ..) if now == value => {}
            _ => patch.push((key.clone(), value.clone())),
        }
    }
    for (key, _) in last.iter().filter(|(key, _)| !wanted.contains(key)) {
        patch.push((key.clone(), Value::Null));
    }
    if retain_keys && (!patch.is_empty() || current.iter().any(|(key, _)| !wanted.contains(key))) {
        let kept: Value =
            wanted.iter().filter(|(_, it)| !it.is_null()).map(|(key, _)| key.clone()).collect();
        if !kept.items().is_empty() {
            patch.push((RETAIN_KEYS.into(), kept));
        }
    }
    Ok(patch.into())
}

/// Items by identity; those that share one are paired off in order.
struct Unpaired<'a>(FxHashMap<&'a Value, VecDeque<&'a Value>>);

impl<'a> Unpaired<'a> {
    fn new(items: &'a [Value], key: Option<&str>) -> Self {
        let mut groups = FxHashMap::<_, VecDeque<_>>::default();
        items
            .iter()
            .for_each(|item| groups.entry(identity(item, key)).or_default().push_back(item));
        Unpaired(groups)
    }

    fn take(&mut self, id: &Value) -> Option<&'a Value> {
        self.0.get_mut(id)?.pop_front()
    }
}

fn lists(
    patch: &mut Vec<(Str, Value)>,
    last: &[Value],
    wanted: &[Value],
    current: &[Value],
    field: &Field,
) -> Result<(), String> {
    let key = field.merge_key;
    require_merge_key(wanted, key)?;
    let stub = |id: &Value| key.map_or(id.clone(), |key| map! { key => id.clone() }.into());
    let (mut before, mut now) = (Unpaired::new(last, key), Unpaired::new(current, key));
    let mut changes = Vec::new();
    for item in wanted {
        let id = identity(item, key);
        let earlier = before.take(id).unwrap_or(item);
        match (now.take(id), key) {
            (None, _) => changes.push(item.clone()),
            (Some(now), Some(key)) => {
                let mut change =
                    maps(earlier.map(), item.map(), now.map(), field.inner(), field.retains_keys)?;
                if !change.is_empty() {
                    change.insert(key, id.clone());
                    changes.push(change.into());
                }
            }
            (Some(_), None) => {}
        }
    }
    let ids = |items| <[Value]>::iter(items).map(|item| identity(item, key));
    let mut removed: Vec<_> = ids(last).filter(|id| before.take(id).is_some()).map(stub).collect();
    if changes.is_empty() && removed.is_empty() && ids(wanted).eq(ids(current)) {
        return Ok(());
    }
    if key.is_some() {
        removed.iter_mut().for_each(|item| item.map_mut().insert(DIRECTIVE, "delete"));
        changes.append(&mut removed);
    }
    let order = ids(wanted).map(stub).collect();
    for (prefix, items) in [("", changes), (DELETE_FROM, removed), (SET_ORDER, order)] {
        if !items.is_empty() {
            patch.push(([prefix, field.name].concat().into(), items.into()));
        }
    }
    Ok(())
}

/// Whether two patches set one field differently (`MergingMapsHaveConflicts`).
pub(super) fn conflict(left: &Map, right: &Map, shape: Option<&Struct>) -> bool {
    left[DIRECTIVE] != right[DIRECTIVE]
        || left.iter().filter(|(key, _)| !key.starts_with('$')).any(|(key, value)| {
            let field = shape.and_then(|shape| shape.field(key));
            match (value, right.get(key), field) {
                (Value::Map(left), Some(Value::Map(right)), _) => {
                    conflict(left, right, field.and_then(Field::inner))
                }
                (Value::List(left), Some(Value::List(right)), Some(field)) if field.merges => {
                    let mut right = Unpaired::new(right, field.merge_key);
                    left.iter().any(|item| {
                        let other = right.take(identity(item, field.merge_key));
                        other.is_some_and(|other| conflict(item.map(), other.map(), field.inner()))
                    })
                }
                (_, other, _) => other.is_some_and(|other| other != value),
            }
        })
}

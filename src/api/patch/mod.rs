//! The three kinds of patch, and the patch that `kubectl apply` computes.

mod diff;
mod json;
mod strategic;

use super::schema::Struct;
use super::{Error, Kind, Refusal, autoscaling, with_empties};
use crate::go;
use crate::value::{Map, Value};

const DIRECTIVE: &str = "$patch";
const RETAIN_KEYS: &str = "$retainKeys";
const SET_ORDER: &str = "$setElementOrder/";
const DELETE_FROM: &str = "$deleteFromPrimitiveList/";

/// The `--type` of `kubectl patch`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum PatchType {
    #[default]
    Strategic,
    Merge,
    Json,
}

/// The patched object, which is still to be decoded.
pub fn apply(
    kind: Kind,
    patch_type: PatchType,
    current: &Value,
    patch: &Value,
) -> Result<Value, Error> {
    let mut object = current.clone();
    if kind == Kind::HorizontalPodAutoscaler && patch["apiVersion"].text() == autoscaling::V1 {
        autoscaling::to_v1(&mut object);
    }
    match (patch_type, patch) {
        (PatchType::Json, Value::List(operations)) => {
            return json::apply(with_empties(kind, current), operations);
        }
        (PatchType::Json, _) => return Err(wrong_shape(patch_type, patch).into()),
        (PatchType::Merge, Value::Map(_)) => merge(&mut object, patch),
        (PatchType::Strategic, Value::Map(patch)) => {
            let root = Struct::of(kind, &object);
            strategic::merge_maps(object.map_mut(), patch, root)?;
        }
        _ => return Err(wrong_shape(patch_type, patch).into()),
    }
    Ok(object)
}

/// The strategic patch that turns `current` into `modified`, and removes what `last_applied` had
/// and `modified` lacks (upstream's `CreateThreeWayMergePatch`). It is `{}` if nothing changes.
pub fn three_way(
    kind: Kind,
    last_applied: &Value,
    modified: &Value,
    current: &Value,
    overwrite: bool,
) -> Result<Value, String> {
    let mut current = with_empties(kind, current);
    current.at_mut(&["status"]).map_mut();
    let in_v1 =
        kind == Kind::HorizontalPodAutoscaler && modified["apiVersion"].text() == autoscaling::V1;
    if in_v1 {
        autoscaling::to_v1(&mut current);
    }
    let (root, last_applied) = (Struct::of(kind, modified), last_applied.map());
    let mut patch = diff::maps(last_applied, modified.map(), current.map(), root, false)?;
    if !overwrite {
        let drift = diff::maps(last_applied, current.map(), last_applied, root, false)?;
        if diff::conflict(&patch, &drift, root) {
            let [patch, drift] = [patch, drift].map(|it| crate::yaml::write(&it.into()));
            return Err(format!(
                "patch:\n{patch}\nconflicts with changes made from original to current:\n{drift}\n"
            ));
        }
    }
    if in_v1 && !patch.is_empty() {
        // A real request carries its version in the URL.
        patch.insert("apiVersion", autoscaling::V1);
    }
    Ok(patch.into())
}

/// Applies a JSON merge patch (RFC 7386), sharing what it leaves alone.
pub fn merge(target: &mut Value, patch: &Value) {
    let Value::Map(patch) = patch else { return target.clone_from(patch) };
    let changes = patch.iter().map(|(key, change)| {
        let mut value = target[key].clone();
        merge(&mut value, change);
        (key.clone(), value)
    });
    let changes: Map = changes.collect();
    target.map_mut().overlay(&changes);
}

fn wrong_shape(patch_type: PatchType, patch: &Value) -> Refusal {
    if patch_type == PatchType::Merge && patch.is_null() {
        return Refusal::bad_request("Invalid JSON Patch");
    }
    let context = if patch_type == PatchType::Strategic { "" } else { "error decoding patch: " };
    let expected = if patch_type == PatchType::Json {
        "[]handlers.jsonPatchOp"
    } else {
        "map[string]interface {}"
    };
    let found = go::json_type(patch);
    Refusal::bad_request(format!(
        "{context}json: cannot unmarshal {found} into Go value of type {expected}"
    ))
}

/// What tells the items of a merged list apart: the merge key's value, or the item itself.
fn identity<'a>(item: &'a Value, merge_key: Option<&str>) -> &'a Value {
    merge_key.map_or(item, |key| &item[key])
}

/// Upstream's `ErrNoMergeKey`, if an item lacks the key.
fn require_merge_key(items: &[Value], merge_key: Option<&str>) -> Result<(), String> {
    let Some(key) = merge_key else { return Ok(()) };
    let lacking = items
        .iter()
        .find(|item| item.as_map().is_some_and(|it| !it.contains(key) && !it.contains(DIRECTIVE)));
    lacking.map_or(Ok(()), |item| {
        Err(format!("map: {} does not contain declared merge key: {key}", go::plain(item)))
    })
}

//! The three kinds of patch, and the patch that `kubectl apply` computes.

mod diff;
mod strategic;

use super::schema::Struct;
use super::{Kind, Reason, Refusal, autoscaling, with_empties};
use crate::value::{Map, Value};
use crate::{go, limits};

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
) -> Result<Value, Refusal> {
    let mut object = current.clone();
    if kind == Kind::HorizontalPodAutoscaler && patch["apiVersion"].text() == autoscaling::V1 {
        autoscaling::to_v1(&mut object);
    }
    match (patch_type, patch) {
        (PatchType::Json, Value::List(operations)) => {
            return json(&with_empties(kind, current), operations);
        }
        (PatchType::Json, _) => return Err(wrong_shape(patch_type, patch)),
        (PatchType::Merge, Value::Map(_)) => merge(&mut object, patch),
        (PatchType::Strategic, Value::Map(patch)) => {
            let root = Struct::of(kind, &object);
            strategic::merge_maps(object.map_mut(), patch, root)?;
        }
        _ => return Err(wrong_shape(patch_type, patch)),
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
    let target: &mut Map = target.map_mut();
    for (key, value) in patch.iter() {
        match value {
            Value::Null => drop(target.remove(key)),
            _ => merge(target.entry(key.clone()), value),
        }
    }
}

fn json(object: &Value, operations: &[Value]) -> Result<Value, Refusal> {
    let run = || {
        let mut document = serde_json::to_value(object).ok()?;
        let mut copied = 0;
        for operation in operations {
            let operation = &from_the_end(operation, &document);
            if operation["op"].text() == "copy" {
                copied += document.pointer(operation["from"].text())?.to_string().len();
            }
            // Each copy can double an object, and each operation can nest it further.
            if copied > limits::JSON_PATCH_COPY_BYTES
                || reach(operation, &document) > limits::YAML_DEPTH
            {
                return None;
            }
            let mut step = |operation: &Value| {
                let operation = serde_json::from_str(&operation.to_json()).ok()?;
                json_patch::patch(&mut document, &[operation]).ok()
            };
            // Unlike RFC 6902, the API server lets `replace` add a missing key.
            let as_add = || {
                let mut add = operation.clone();
                add.map_mut().insert("op", "add");
                let last = operation["path"].text().rsplit('/').next()?;
                (operation["op"].text() == "replace"
                    && last != "-"
                    && last.parse::<usize>().is_err())
                .then_some(add)
            };
            step(operation).or_else(|| step(&as_add()?))?;
        }
        Some(Value::from(document))
    };
    run().ok_or_else(|| {
        Refusal::new(
            Reason::Invalid,
            "the server rejected our request due to an error in our request",
        )
    })
}

/// How deep in the document the values lie that `operation` moves or copies.
fn reach(operation: &Value, document: &serde_json::Value) -> usize {
    fn depth(value: &serde_json::Value) -> usize {
        let items = value.as_array().into_iter().flatten();
        let fields = value.as_object().into_iter().flat_map(|map| map.values());
        items.chain(fields).map(|child| depth(child) + 1).max().unwrap_or(0)
    }
    let takes = matches!(operation["op"].text(), "copy" | "move");
    let source = document.pointer(operation["from"].text()).filter(|_| takes);
    operation["path"].text().matches('/').count() + source.map_or(0, depth)
}

/// The API server also takes a negative index, which counts from the end of the list.
fn from_the_end(operation: &Value, document: &serde_json::Value) -> Value {
    let resolve = || {
        let (parent, last) = operation["path"].text().rsplit_once('/')?;
        let back: usize = last.strip_prefix('-')?.parse().ok()?;
        let length = document.pointer(parent)?.as_array()?.len()
            + usize::from(operation["op"].text() == "add");
        Some(format!("{parent}/{}", length.checked_sub(back)?))
    };
    let mut operation = operation.clone();
    if let Some(path) = resolve() {
        operation.map_mut().insert("path", path);
    }
    operation
}

fn wrong_shape(patch_type: PatchType, patch: &Value) -> Refusal {
    let context = if patch_type == PatchType::Strategic { "" } else { "error decoding patch: " };
    let expected = if patch_type == PatchType::Json {
        "[]handlers.jsonPatchOp"
    } else {
        "map[string]interface {}"
    };
    let found = super::decode::json_type(patch);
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

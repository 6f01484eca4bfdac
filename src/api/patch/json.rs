//! Applies a JSON patch (RFC 6902), with the API server's departures from it.

use serde_json::Value as Json;

use crate::api::{Error, Reason, Refusal};
use crate::limits;
use crate::value::Value;

pub(super) fn apply(mut object: Value, operations: &[Value]) -> Result<Value, Error> {
    // The library works on a tree of its own, so it gets only the part that the patch reaches.
    let keys = keys_above(&object, operations);
    let part = object.at_mut(&keys);
    let nest = |inner, key: &&str| Json::Object([(key.to_string(), inner)].into_iter().collect());
    let document = keys.iter().rev().fold(serde_json::json!(part), nest);
    let patched = run(document, operations)?;
    *part = keys.iter().fold(patched, |mut outer, key| outer[key].take()).into();
    Ok(object)
}

fn refusal() -> Error {
    let why = "the server rejected our request due to an error in our request";
    Refusal::new(Reason::Invalid, why).into()
}

/// The keys that lead to the innermost map which has all that `operations` name inside it.
fn keys_above<'o>(object: &Value, operations: &'o [Value]) -> Vec<&'o str> {
    let pointers = operations.iter().flat_map(|it| [it["path"].as_str(), it["from"].as_str()]);
    let mut rests: Vec<&str> = pointers.flatten().collect();
    let (mut keys, mut outer) = (Vec::new(), object);
    let first_key = |rest: &'o str| Some(rest.strip_prefix('/')?.split_once('/')?.0);
    while let Some(key) = rests.first().copied().and_then(first_key)
        && !key.contains('~')
        && outer[key].as_map().is_some()
        && rests.iter().all(|rest| first_key(rest) == Some(key))
    {
        rests.iter_mut().for_each(|rest| *rest = &rest[1 + key.len()..]);
        keys.push(key);
        outer = &outer[key];
    }
    keys
}

fn run(mut document: Json, operations: &[Value]) -> Result<Json, Error> {
    let mut copied = 0;
    for operation in operations {
        let operation = &from_the_end(operation, &document);
        if operation["op"].text() == "copy" {
            copied +=
                document.pointer(operation["from"].text()).ok_or_else(refusal)?.to_string().len();
        }
        // Each copy can double an object, and each operation can nest it further.
        if copied > limits::JSON_PATCH_COPY_BYTES {
            return Err(refusal());
        }
        if reach(operation, &document) > limits::YAML_DEPTH {
            let what = format!("a patch that nests values over {} levels deep", limits::YAML_DEPTH);
            return Err(Error::Unmodelled(what));
        }
        let mut step = |operation: &Value| {
            let operation =
                serde_json::to_value(operation).and_then(serde_json::from_value).ok()?;
            json_patch::patch(&mut document, &[operation]).ok()
        };
        step(operation).or_else(|| step(&as_add(operation)?)).ok_or_else(refusal)?;
    }
    Ok(document)
}

/// The API server lets `replace` add a missing key, though not a list's item.
fn as_add(operation: &Value) -> Option<Value> {
    let last = operation["path"].text().rsplit('/').next()?;
    let is_key = last != "-" && last.parse::<usize>().is_err();
    (operation["op"].text() == "replace" && is_key).then(|| {
        let mut add = operation.clone();
        add.map_mut().insert("op", "add");
        add
    })
}

/// How deep in the document the values lie that `operation` moves or copies.
fn reach(operation: &Value, document: &Json) -> usize {
    fn depth(value: &Json) -> usize {
        let items = value.as_array().into_iter().flatten();
        let fields = value.as_object().into_iter().flat_map(|map| map.values());
        items.chain(fields).map(|child| depth(child) + 1).max().unwrap_or(0)
    }
    let takes = matches!(operation["op"].text(), "copy" | "move");
    let source = document.pointer(operation["from"].text()).filter(|_| takes);
    operation["path"].text().matches('/').count() + source.map_or(0, depth)
}

/// The API server also takes a negative index, which counts from the end of the list.
fn from_the_end(operation: &Value, document: &Json) -> Value {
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

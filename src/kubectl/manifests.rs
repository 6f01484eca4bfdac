//! What kubectl checks in a document of `-f` before it asks the server.

use super::failure::aggregate;
use crate::go::json_type;
use crate::map;
use crate::value::{Map, Value};

/// A single object as it is, and any other number of them as a `List`.
pub fn one_or_list(objects: Vec<Value>) -> Value {
    match <[Value; 1]>::try_from(objects) {
        Ok([object]) => object,
        Err(items) => {
            map! { "apiVersion" => "v1", "kind" => "List", "metadata" => map! {}, "items" => items }
                .into()
        }
    }
}

/// Whether the document may go on. Mirrors what remains of `ValidateSchema` on the client.
pub fn check_type_fields(document: &Value) -> Result<(), String> {
    const NOT_AN_OBJECT: &str = "invalid object to validate";
    let mut problems = type_problems(document.as_map().ok_or(NOT_AN_OBJECT)?);
    if problems.is_empty() && document["kind"].text() == "List" {
        let Value::List(items) = &document["items"] else { return Err(NOT_AN_OBJECT.into()) };
        for item in items.iter() {
            problems
                .extend(item.as_map().map_or_else(|| vec![NOT_AN_OBJECT.into()], type_problems));
        }
    }
    if problems.is_empty() { Ok(()) } else { Err(aggregate(&problems)) }
}

fn type_problems(object: &Map) -> Vec<String> {
    let problem = |field: &str| match &object[field] {
        Value::Null => Some(format!("{field} not set")),
        Value::Str(text) if field == "apiVersion" && text.matches('/').nth(1).is_some() => {
            Some(format!("unexpected GroupVersion string: {text}"))
        }
        Value::Str(_) => None,
        _ => Some(format!("{field} isn't string type")),
    };
    ["apiVersion", "kind"].into_iter().filter_map(problem).collect()
}

/// The objects of a document: itself, or the items of a list. The error follows
/// `unable to decode FILE: `. Mirrors `UnstructuredJSONScheme` and `metadataValidatingDecoder`.
pub fn flatten(document: &Value) -> Result<Vec<Value>, String> {
    if document.as_map().is_none() {
        let found = json_type(document);
        return Err(format!(
            "json: cannot unmarshal {found} into Go value of type unstructured.detector"
        ));
    }
    let kind = document["kind"].text();
    if kind.is_empty() {
        return Err(format!("Object 'Kind' is missing in '{document}'"));
    }
    let Some(items) = document.map().get("items") else {
        return check_metadata(&document["metadata"]).map(|()| vec![document.clone()]);
    };
    let mut objects = Vec::new();
    for mut item in items.items().iter().cloned() {
        if item["kind"].is_null() && item["apiVersion"].is_null() {
            item.map_mut().insert("kind", kind.strip_suffix("List").unwrap_or(kind));
            item.map_mut().insert("apiVersion", document["apiVersion"].clone());
        }
        if item.map().contains("items") {
            objects.append(&mut flatten(&item)?);
        } else {
            objects.push(item);
        }
    }
    Ok(objects)
}

fn check_metadata(metadata: &Value) -> Result<(), String> {
    let mismatch = |value: &Value, field: &str, wanted: &str| {
        let found = json_type(value);
        Err(format!("json: cannot unmarshal {found} into Go struct field {field} of type {wanted}"))
    };
    let is_text = |value: &Value| matches!(value, Value::Str(_) | Value::Null);
    if !matches!(metadata, Value::Map(_) | Value::Null) {
        return mismatch(metadata, "metadataOnlyObject.metadata", "v1.ObjectMeta");
    }
    for (key, value) in metadata.map().iter() {
        let wrong = match (key.as_str(), value) {
            (_, Value::Null) => None,
            ("labels" | "annotations", Value::Map(entries)) => {
                entries.iter().find(|(_, text)| !is_text(text)).map(|(_, text)| (text, "string"))
            }
            ("labels" | "annotations", _) => Some((value, "map[string]string")),
            ("finalizers", Value::List(names)) => {
                names.iter().find(|name| !is_text(name)).map(|name| (name, "string"))
            }
            ("finalizers", _) => Some((value, "[]string")),
            ("name" | "generateName" | "namespace" | "resourceVersion", _) if !is_text(value) => {
                Some((value, "string"))
            }
            _ => None,
        };
        if let Some((value, wanted)) = wrong {
            return mismatch(value, &format!("ObjectMeta.metadata.{key}"), wanted);
        }
    }
    Ok(())
}

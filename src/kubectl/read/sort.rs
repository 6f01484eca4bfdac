//! `kubectl get --sort-by`. Mirrors `SortObjects`.

use itertools::Itertools;

use super::PrintError;
use super::jsonpath::{self, JsonPath};
use crate::api::quantity;
use crate::go;
use crate::value::Value;

/// What an object is sorted by. Objects that lack the field come first.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Key<'v> {
    Missing,
    Amount(i128),
    Text(&'v str),
}

/// The places of the objects, in the order of the field at `path`. The inner error is for a path that finds
/// nothing, which a table passes over in silence; the outer one always ends the command.
pub fn order(objects: &[Value], path: &str) -> Result<Result<Vec<usize>, String>, PrintError> {
    let parsed =
        jsonpath::relaxed(path).and_then(|field| Ok((JsonPath::parse(&field, true)?, field)));
    let (path, field) = match parsed {
        Ok(parsed) => parsed,
        Err(cause) => return Ok(Err(cause)),
    };
    let mut fields = Vec::with_capacity(objects.len());
    for object in objects {
        match path.find(object) {
            Err(PrintError::Refused(cause)) => return Ok(Err(cause)),
            found => fields.push(found?.concat().first().copied()),
        }
    }
    if fields.iter().all(Option::is_none) {
        return Ok(Err(format!(
            "couldn't find any field with path {field:?} in the list of objects"
        )));
    }
    // A value's type matters only once it is compared with another.
    let compared = fields.iter().flatten().nth(1).is_some();
    let keys: Vec<_> =
        fields.into_iter().map(|value| key(value, compared, &field)).try_collect()?;
    Ok(Ok((0..keys.len()).sorted_by_key(|at| &keys[*at]).collect()))
}

fn key<'v>(value: Option<&'v Value>, compared: bool, field: &str) -> Result<Key<'v>, String> {
    match value {
        None | Some(Value::Null) => Ok(Key::Missing),
        Some(value @ (Value::Bool(_) | Value::List(_) | Value::Map(_))) if compared => {
            Err(format!(
                "Field {field} in [][][]reflect.Value is an unsortable type: interface, err: unsortable type: {}",
                go::type_name(value)
            ))
        }
        Some(value) => Ok(quantity::milli(value).map_or(Key::Text(value.text()), Key::Amount)),
    }
}

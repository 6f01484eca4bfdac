//! Decoding as the API server does it: check types and field names, and give the normal form.
//!
//! In the normal form a field is absent exactly when Go would hold its zero value, and
//! quantities are canonical, so `==` is Kubernetes' semantic equality.

use base64::Engine;
use base64::prelude::BASE64_STANDARD;

use super::path::Path;
use super::quantity::Quantity;
use super::schema::{Struct, Type};
use super::{Kind, PatchType, Reason, Refusal, autoscaling};
use crate::go::{self, json_type};
use crate::value::{Map, Str, Value};

/// What to do about unknown fields: kubectl's `--validate`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Validation {
    #[default]
    Strict,
    Warn,
    Ignore,
}

/// An object in normal form, without its status.
#[derive(Clone, Debug)]
pub struct Decoded {
    pub value: Value,
    /// What kubectl prints after `Warning: `.
    pub warnings: Vec<String>,
}

/// Decodes the body of a create or an update.
pub fn decode(kind: Kind, object: &Value, validation: Validation) -> Result<Decoded, Refusal> {
    run(kind, object, &Value::Null, validation, Decoder::default()).map_err(|why| {
        let version = object["apiVersion"].text().rsplit('/').next().filter(|it| !it.is_empty());
        let version = version.unwrap_or(kind.version());
        Refusal::bad_request(format!(
            "{kind} in version {version:?} cannot be handled as a {kind}: {why}"
        ))
    })
}

/// Decodes the result of applying `patch` to `stored`, for which the API server words its refusal
/// otherwise.
pub fn decode_patched(
    kind: Kind,
    object: &Value,
    stored: &Value,
    patch_type: PatchType,
    patch: &Value,
    validation: Validation,
) -> Result<Decoded, Refusal> {
    let converts = patch_type == PatchType::Strategic;
    run(kind, object, stored, validation, Decoder { converts, ..Decoder::default() }).map_err(
        |why| {
            let shown = if converts { go::plain(patch) } else { object.to_json() };
            Refusal::new(Reason::Invalid, format!("patch: Invalid value: {shown:?}: {why}"))
        },
    )
}

fn run(
    kind: Kind,
    object: &Value,
    stored: &Value,
    validation: Validation,
    mut decoder: Decoder,
) -> Result<Decoded, String> {
    let Some(root) = Struct::of(kind, object) else {
        return Ok(Decoded { value: object.clone(), warnings: Vec::new() });
    };
    let changed = match object {
        // Another version has other fields.
        Value::Map(map) if object["apiVersion"] == stored["apiVersion"] => {
            decoder.fields(map, stored.map(), root, &Path::Root)
        }
        _ => decoder.value(object, &Type::Struct(root), root, &Path::Root),
    };
    let mut value = changed?.unwrap_or_else(|| object.clone());
    if let Some(mismatch) = decoder.mismatch {
        return Err(mismatch);
    }
    let mut warnings = decoder.unknown;
    match validation {
        Validation::Strict if !warnings.is_empty() => {
            return Err(format!("strict decoding error: {}", warnings.join(", ")));
        }
        Validation::Ignore => warnings.clear(),
        _ => {}
    }
    value.map_mut().remove("status");
    if kind == Kind::HorizontalPodAutoscaler {
        autoscaling::to_v2(&mut value);
    }
    Ok(Decoded { value, warnings })
}

#[derive(Default)]
struct Decoder {
    /// A strategic patch's result is converted rather than read from JSON, with other messages.
    converts: bool,
    /// Go reports the first wrong type, unless a quantity or the like stops it altogether.
    mismatch: Option<String>,
    unknown: Vec<String>,
}

/// The normal form, or `None` if the value is in it already and can be shared.
type Changed = Result<Option<Value>, String>;

impl Decoder {
    fn value(&mut self, value: &Value, shape: &Type, owner: &Struct, path: &Path<'_>) -> Changed {
        match (shape, value) {
            (Type::Any, _)
            | (Type::String(_) | Type::IntOrString, Value::Str(_))
            | (Type::Bool, Value::Bool(_)) => Ok(None),
            (_, Value::Null) => Ok(Some(shape.zero())),
            (Type::Int64, Value::Int(_)) => Ok(None),
            (Type::Int32 | Type::IntOrString, Value::Int(number))
                if i32::try_from(*number).is_ok() =>
            {
                Ok(None)
            }
            (Type::Int32 | Type::Int64 | Type::IntOrString, Value::Float(number))
                if number.fract() == 0.0 && number.abs() < 9e18 =>
            {
                let whole = Value::Int(*number as i64);
                self.value(&whole, shape, owner, path).map(|_| Some(whole))
            }
            (Type::Quantity, _) => {
                let quantity = Quantity::read(value)?;
                let in_resource_list = matches!(path, Path::Key(..));
                let text = if in_resource_list { quantity.rounded_to_milli() } else { quantity }
                    .canonical();
                Ok((text != value.text()).then(|| text.into()))
            }
            (Type::Time, Value::Str(text)) => match text.parse::<jiff::Timestamp>() {
                Ok(_) => Ok(None),
                Err(_) => Err(format!(
                    "parsing time {text:?} as \"2006-01-02T15:04:05Z07:00\": cannot parse {text:?} as \"2006\""
                )),
            },
            (Type::Bytes, Value::Str(text)) => Ok(self.bytes(text)),
            (Type::Struct(inner), Value::Map(map)) => self.fields(map, &Map::new(), inner, path),
            (Type::Map(item), Value::Map(map)) => {
                rewrite(map, |key, value| self.value(value, item, owner, &Path::Key(path, key)))
            }
            (Type::List(item), Value::List(items)) => {
                let mut copy: Option<Vec<Value>> = None;
                for (index, value) in items.iter().enumerate() {
                    if let Some(normal) =
                        self.value(value, item, owner, &Path::Index(path, index))?
                    {
                        copy.get_or_insert_with(|| items.to_vec())[index] = normal;
                    }
                }
                Ok(copy.map(Value::from))
            }
            (Type::IntOrString | Type::Time, _) => Err(mismatch(value, shape, owner, path)),
            _ if self.converts => Err(unconvertible(value, shape)),
            _ => {
                self.mismatch.get_or_insert_with(|| mismatch(value, shape, owner, path));
                Ok(None)
            }
        }
    }

    /// What `map` still shares with the `stored` one is in normal form already.
    fn fields(&mut self, map: &Map, stored: &Map, owner: &Struct, path: &Path<'_>) -> Changed {
        if map.is_shared_with(stored) {
            return Ok(None);
        }
        rewrite(map, |name, value| {
            let path = Path::Field(path, name);
            let Some(field) = owner.field(name) else {
                self.unknown.push(format!("unknown field {:?}", path.to_string()));
                return Ok(Some(Value::Null));
            };
            let changed = match (&field.shape, value) {
                (_, Value::Null) => return Ok(Some(Value::Null)),
                (Type::Struct(inner), Value::Map(map)) => {
                    self.fields(map, stored[name].map(), inner, &path)?
                }
                (shape, _) => self.value(value, shape, owner, &path)?,
            };
            // Defaulting tells an empty list of scaling policies from none, and only none is filled in.
            let is_kept = field.pointer || name == "policies";
            let absent = !is_kept && is_zero(changed.as_ref().unwrap_or(value), &field.shape);
            Ok(if absent { Some(Value::Null) } else { changed })
        })
    }

    /// Go skips line breaks, and does not mind stray bits in the last character.
    fn bytes(&mut self, text: &str) -> Option<Value> {
        use base64::DecodeError::*;
        use base64::engine::{GeneralPurpose, general_purpose::PAD};
        const LENIENT: GeneralPurpose = GeneralPurpose::new(
            &base64::alphabet::STANDARD,
            PAD.with_decode_allow_trailing_bits(true),
        );
        let text = text.replace(['\r', '\n'], "");
        let at = match LENIENT.decode(&text) {
            Ok(bytes) => return Some(BASE64_STANDARD.encode(bytes).into()),
            Err(InvalidByte(at, _)) => at,
            Err(_) => text.len() - text.len() % 4,
        };
        self.mismatch.get_or_insert_with(|| format!("illegal base64 data at input byte {at}"));
        None
    }
}

/// Copies the map only if `change` replaces a value; null removes its key.
fn rewrite(map: &Map, mut change: impl FnMut(&Str, &Value) -> Changed) -> Changed {
    let mut copy: Option<Vec<(Str, Value)>> = None;
    for (index, (key, value)) in map.iter().enumerate() {
        if let Some(changed) = change(key, value)? {
            copy.get_or_insert_with(|| map.entries().to_vec())[index].1 = changed;
        }
    }
    Ok(copy.map(|mut entries| {
        entries.retain(|(_, value)| !value.is_null());
        Value::Map(entries.into())
    }))
}

fn is_zero(value: &Value, shape: &Type) -> bool {
    match value {
        Value::Str(text) if matches!(shape, Type::Quantity) => text == "0",
        Value::Str(text) => text.is_empty(),
        Value::List(items) => items.is_empty(),
        Value::Map(map) => map.is_empty(),
        other => matches!(other, Value::Bool(false) | Value::Int(0)),
    }
}

fn mismatch(value: &Value, shape: &Type, owner: &Struct, path: &Path<'_>) -> String {
    let found = match (json_type(value), shape) {
        ("number", Type::Int32 | Type::Int64 | Type::IntOrString) => format!("number {value}"),
        (found, _) => found.to_owned(),
    };
    let owner = owner.name.rsplit('.').next().unwrap_or_default();
    let place = path.field_names().join(".");
    format!("json: cannot unmarshal {found} into Go struct field {owner}.{place} of type {shape}")
}

/// The complaint of upstream's `FromUnstructured`.
fn unconvertible(value: &Value, shape: &Type) -> String {
    let found = match value {
        Value::Int(_) => "int64",
        Value::Float(_) => "float64",
        Value::List(_) => "slice",
        Value::Map(_) => "map",
        other => json_type(other),
    };
    match (shape, value) {
        (Type::Map(_), _) => format!("cannot restore map from {found}"),
        (Type::List(_) | Type::Bytes, _) => format!("cannot restore slice from {found}"),
        (Type::Struct(_), _) => format!("cannot restore struct from: {found}"),
        (Type::String(_) | Type::Int32, Value::Int(_) | Value::Float(_)) => {
            format!("cannot convert {found} to {shape}")
        }
        (Type::String(_), _) => "unrecognized type: string".to_owned(),
        _ => format!("unrecognized type: {shape}"),
    }
}

/// The object as Go writes it, with the zero values that it does not omit (`resources: {}`).
/// `status` is left as it is.
pub fn with_empties(kind: Kind, object: &Value) -> Value {
    let mut object = object.clone();
    if let Some(root) = Struct::of(kind, &object) {
        add_empties(object.map_mut(), root, "status");
    }
    object
}

fn add_empties(map: &mut Map, owner: &Struct, except: &str) {
    for field in owner.fields().iter().filter(|field| field.name != except) {
        // `omitempty` has no effect on a Go struct, which quantities and int-or-strings are.
        let is_struct = matches!(field.shape, Type::Struct(_) | Type::Quantity | Type::IntOrString);
        if (field.always_written || is_struct && !field.pointer) && !map.contains(field.name) {
            map.insert(field.name, field.shape.zero());
        }
        let Some(inner) = field.inner() else { continue };
        match map.get_mut(field.name) {
            Some(Value::Map(child)) => add_empties(child, inner, ""),
            Some(list @ Value::List(_)) => {
                list.items_mut().iter_mut().for_each(|item| add_empties(item.map_mut(), inner, ""));
            }
            _ => {}
        }
    }
}

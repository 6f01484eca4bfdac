//! Values as Go's `fmt` and `encoding/json` write them.

use itertools::Itertools;
use serde::Serialize;
use serde_json::ser::{PrettyFormatter, Serializer};

use crate::value::Value;

/// The `%v` form: `web`, `[a b]`, `map[app:web]`.
pub fn plain(value: &Value) -> String {
    match value {
        Value::Null => "<nil>".into(),
        Value::Str(text) => text.to_string(),
        Value::Float(number) => number.to_string(),
        Value::List(items) => format!("[{}]", items.iter().map(plain).format(" ")),
        Value::Map(map) => {
            let entries = map.iter().map(|(key, value)| format!("{key}:{}", plain(value)));
            format!("map[{}]", entries.format(" "))
        }
        Value::Bool(_) | Value::Int(_) => value.to_json(),
    }
}

/// The `%#v` form, where maps have keys of type `key_type`.
pub fn syntax(value: &Value, key_type: &str) -> String {
    let syntax = |inner| syntax(inner, key_type);
    match value {
        Value::Null => "interface {}(nil)".into(),
        Value::List(items) => {
            format!("[]interface {{}}{{{}}}", items.iter().map(syntax).format(", "))
        }
        Value::Map(map) => {
            let entries = map.iter().map(|(key, value)| format!("{key:?}:{}", syntax(value)));
            format!("map[{key_type}]interface {{}}{{{}}}", entries.format(", "))
        }
        _ => value.to_json(),
    }
}

/// The `%T` form.
pub fn type_name(value: &Value) -> &'static str {
    match value {
        Value::Null => "<nil>",
        Value::Bool(_) => "bool",
        Value::Int(_) => "int64",
        Value::Float(_) => "float64",
        Value::Str(_) => "string",
        Value::List(_) => "[]interface {}",
        Value::Map(_) => "map[string]interface {}",
    }
}

/// What `json.Unmarshal` calls this sort of JSON.
pub fn json_type(value: &Value) -> &'static str {
    match value {
        Value::Null => "null",
        Value::Bool(_) => "bool",
        Value::Int(_) | Value::Float(_) => "number",
        Value::Str(_) => "string",
        Value::List(_) => "array",
        Value::Map(_) => "object",
    }
}

/// `json.Marshal`.
pub fn json(value: &Value) -> String {
    escape_html(value.to_json())
}

/// `json.MarshalIndent` with four spaces, and a final newline.
pub fn indented_json(value: &impl Serialize) -> String {
    let mut serializer =
        Serializer::with_formatter(Vec::new(), PrettyFormatter::with_indent(b"    "));
    value.serialize(&mut serializer).expect("keys are strings");
    escape_html(String::from_utf8(serializer.into_inner()).expect("JSON is text")) + "\n"
}

fn escape_html(json: String) -> String {
    if json.is_ascii() && memchr::memchr3(b'<', b'>', b'&', json.as_bytes()).is_none() {
        return json;
    }
    let mut escaped = String::with_capacity(json.len() + 1);
    for letter in json.chars() {
        match letter {
            '<' | '>' | '&' | '\u{2028}' | '\u{2029}' => {
                escaped += &format!("\\u{:04x}", u32::from(letter))
            }
            _ => escaped.push(letter),
        }
    }
    escaped
}

//! What a scalar means to kubectl: YAML 1.1 as go-yaml v2 resolves it, then JSON.

use base64::Engine;

use crate::value::{Str, Value};

/// How a scalar was written, as far as that decides its type.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Style {
    /// Bare, so its spelling decides.
    Plain,
    /// Quoted, a block, or tagged as a string.
    Text,
    Null,
    Bool,
    Int,
    Float,
    Binary,
}

/// A bare scalar's type.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Resolved {
    Null,
    Bool(bool),
    Int(i64),
    Float(f64),
    Text,
}

pub(super) fn is_null(text: &str) -> bool {
    matches!(text, "" | "~" | "null" | "Null" | "NULL")
}

/// Mirrors go-yaml's `resolve`. Timestamps stay text, as they do on the way to JSON.
pub(super) fn resolve(text: &str) -> Resolved {
    match text {
        _ if is_null(text) => Resolved::Null,
        "y" | "Y" | "yes" | "Yes" | "YES" | "on" | "On" | "ON" | "true" | "True" | "TRUE" => {
            Resolved::Bool(true)
        }
        "n" | "N" | "no" | "No" | "NO" | "off" | "Off" | "OFF" | "false" | "False" | "FALSE" => {
            Resolved::Bool(false)
        }
        _ if !matches!(text.as_bytes()[0], b'0'..=b'9' | b'+' | b'-' | b'.') => Resolved::Text,
        ".nan" | ".NaN" | ".NAN" => Resolved::Float(f64::NAN),
        ".inf" | ".Inf" | ".INF" | "+.inf" | "+.Inf" | "+.INF" => Resolved::Float(f64::INFINITY),
        "-.inf" | "-.Inf" | "-.INF" => Resolved::Float(f64::NEG_INFINITY),
        _ if text.contains('_') && !text.starts_with("._") => number(&text.replace('_', "")),
        _ => number(text),
    }
}

/// The base that a prefix picks for a Go integer, and the digits after the sign and the prefix.
pub(crate) fn radix_and_digits(text: &str) -> (u32, &str) {
    let unsigned = text.strip_prefix(['+', '-']).unwrap_or(text);
    match unsigned.as_bytes() {
        [b'0', b'x' | b'X', ..] => (16, &unsigned[2..]),
        [b'0', b'o' | b'O', ..] => (8, &unsigned[2..]),
        [b'0', b'b' | b'B', ..] => (2, &unsigned[2..]),
        [b'0', ..] => (8, unsigned),
        _ => (10, unsigned),
    }
}

fn number(text: &str) -> Resolved {
    let (radix, digits) = radix_and_digits(text);
    if let Ok(size) = u64::from_str_radix(digits, radix)
        && !digits.starts_with('+')
    {
        let whole = if text.starts_with('-') { -i128::from(size) } else { size.into() };
        return i64::try_from(whole).map_or(Resolved::Float(whole as f64), Resolved::Int);
    }
    text.parse().ok().filter(|real: &f64| real.is_finite()).map_or(Resolved::Text, Resolved::Float)
}

/// A float after Go has written it as JSON and read it back: `2.0` has become the integer 2.
pub(super) fn float(real: f64) -> Value {
    let is_whole = real.fract() == 0.0 && real.abs() < i64::MAX as f64;
    if is_whole { Value::Int(real as i64) } else { Value::Float(real) }
}

fn resolve_as(text: &str, style: Style) -> Result<Resolved, String> {
    if matches!(style, Style::Text | Style::Binary) {
        return Ok(Resolved::Text);
    }
    let resolved = resolve(text);
    let found = match resolved {
        Resolved::Null => Style::Null,
        Resolved::Bool(_) => Style::Bool,
        Resolved::Int(_) => Style::Int,
        Resolved::Float(_) => Style::Float,
        Resolved::Text => Style::Text,
    };
    if style == Style::Plain || style == found || (style, found) == (Style::Float, Style::Int) {
        return Ok(resolved);
    }
    let tag = |style| match style {
        Style::Null => "null",
        Style::Bool => "bool",
        Style::Int => "int",
        Style::Float => "float",
        _ => "str",
    };
    Err(format!("yaml: cannot decode !!{} `{text}` as a !!{}", tag(found), tag(style)))
}

/// The scalar as a JSON value, or kubectl's complaint.
pub(super) fn value(text: &str, style: Style) -> Result<Value, String> {
    match resolve_as(text, style)? {
        Resolved::Text if style == Style::Binary => base64::engine::general_purpose::STANDARD
            .decode(text.replace(['\r', '\n'], ""))
            .map(|bytes| String::from_utf8_lossy(&bytes).as_ref().into())
            .map_err(|_| "yaml: !!binary value contains invalid base64 data".into()),
        Resolved::Text => Ok(text.into()),
        Resolved::Null => Ok(Value::Null),
        Resolved::Bool(flag) => Ok(flag.into()),
        Resolved::Int(whole) => Ok(whole.into()),
        Resolved::Float(real) if real.is_finite() => Ok(float(real)),
        Resolved::Float(real) => {
            Err(format!("json: unsupported value: {real:+}").replace("inf", "Inf"))
        }
    }
}

/// The scalar as a JSON key: `on` gives `"true"`, and `010` gives `"8"`.
pub(super) fn key(text: &str, style: Style) -> Result<Str, String> {
    match resolve_as(text, style)? {
        Resolved::Text => Ok(text.into()),
        Resolved::Null => Err("unsupported map key of type: %!s(<nil>), key: <nil>".into()),
        Resolved::Bool(flag) => Ok(flag.to_string().into()),
        Resolved::Int(whole) => Ok(whole.to_string().into()),
        Resolved::Float(real) if real.is_finite() => Ok(go_float(real as f32).into()),
        Resolved::Float(_) => Ok(text.trim_start_matches('+').to_lowercase().into()),
    }
}

/// A finite float in the shortest form of Go's `g` format.
pub(super) fn go_float(real: impl std::fmt::Display + std::fmt::LowerExp) -> String {
    let scientific = format!("{real:e}");
    match scientific.split_once('e').map(|(digits, power)| (digits, power.parse::<i32>())) {
        Some((digits, Ok(power))) if !(-4..6).contains(&power) => format!("{digits}e{power:+03}"),
        _ => real.to_string(),
    }
}

//! Small pieces of text that tables and descriptions share.

use itertools::Itertools;

use crate::api::Selector;
use crate::go;
use crate::value::{Map, Value};

pub const NONE: &str = "<none>";
pub const UNSET: &str = "<unset>";

/// A string, or a number that may be one; empty if absent.
pub fn scalar(value: &Value) -> String {
    if value.is_null() { String::new() } else { go::plain(value) }
}

/// A count, which Go leaves out when it is zero.
pub fn count(value: &Value) -> i64 {
    value.as_int().unwrap_or(0)
}

pub fn or(text: impl Into<String>, instead: &str) -> String {
    Some(text.into()).filter(|text| !text.is_empty()).unwrap_or_else(|| instead.into())
}

pub fn or_none(text: impl Into<String>) -> String {
    or(text, NONE)
}

/// Mirrors `printBoolPtr`.
pub fn title_case(holds: bool) -> &'static str {
    if holds { "True" } else { "False" }
}

/// A list of strings, with commas.
pub fn joined(list: &Value) -> String {
    list.items().iter().map(Value::text).join(",")
}

/// One field of each item, with commas.
pub fn each(list: &Value, field: &str) -> String {
    list.items().iter().map(|item| item[field].text()).join(",")
}

/// Mirrors `labels.FormatLabels`.
pub fn labels(labels: &Map) -> String {
    or_none(labels.texts().map(|(key, value)| format!("{key}={value}")).join(","))
}

/// Mirrors `metav1.FormatLabelSelector`.
pub fn label_selector(selector: &Value) -> String {
    if selector.is_null() {
        NONE.into()
    } else {
        or_none(Selector::from_label_selector(selector).to_string())
    }
}

/// The item of `list` whose `field` is `wanted`, or null.
pub fn find<'v>(list: &'v Value, field: &str, wanted: &str) -> &'v Value {
    list.items().iter().find(|item| item[field].text() == wanted).unwrap_or(&Value::Null)
}

/// `Deployment/web`.
pub fn reference(reference: &Value) -> String {
    format!("{}/{}", reference["kind"].text(), reference["name"].text())
}

/// `pod/web` or `deployment.apps/web`, with the type from the `apiVersion` and `kind` of `typed`.
pub fn qualified_name(typed: &Value, name: &str) -> String {
    let kind = typed["kind"].text().to_lowercase();
    match typed["apiVersion"].text().split_once('/') {
        Some((group, _)) => format!("{kind}.{group}/{name}"),
        None => format!("{kind}/{name}"),
    }
}

/// An object's reference to its controller.
pub fn controller(object: &Value) -> Option<&Value> {
    object["metadata"]["ownerReferences"].items().iter().find(|owner| owner["controller"].is_true())
}

/// The first three items, and how many more there are.
pub fn first_three(items: &[String]) -> String {
    match items.split_at_checked(3) {
        Some((first, more)) if !more.is_empty() => {
            format!("{} + {} more...", first.join(","), more.len())
        }
        _ => items.join(","),
    }
}

/// Mirrors `findNodeRoles`.
pub fn node_roles(node: &Value) -> String {
    let roles = node["metadata"]["labels"].map().texts().filter_map(|(key, value)| {
        key.strip_prefix("node-role.kubernetes.io/")
            .or((key == "kubernetes.io/role").then_some(value))
    });
    or_none(roles.filter(|role| !role.is_empty()).sorted().dedup().join(","))
}

//! What the tables and the descriptions of claims, volumes and classes both show.

use itertools::Itertools;

use crate::api::keys;
use crate::value::Value;

pub fn namespaced_name(reference: &Value) -> String {
    format!("{}/{}", reference["namespace"].text(), reference["name"].text())
}

pub fn storage_class(object: &Value) -> String {
    let annotated = object["metadata"]["annotations"][keys::STORAGE_CLASS].as_str();
    annotated.unwrap_or(object["spec"]["storageClassName"].text()).into()
}

pub fn access_modes(modes: &Value) -> String {
    let known = [
        ("ReadWriteOnce", "RWO"),
        ("ReadOnlyMany", "ROX"),
        ("ReadWriteMany", "RWX"),
        ("ReadWriteOncePod", "RWOP"),
    ];
    known
        .iter()
        .filter(|(mode, _)| modes.items().iter().any(|given| given.text() == *mode))
        .map(|(_, short)| short)
        .join(",")
}

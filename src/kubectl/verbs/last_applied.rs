//! The annotation in which `apply` remembers what it last sent.

use crate::api::keys;
use crate::go;
use crate::value::Value;

/// The annotation's text, if the object has it.
pub fn read(object: &Value) -> Option<&str> {
    object.at(&["metadata", "annotations", keys::LAST_APPLIED]).as_str()
}

/// Makes the manifest remember itself. Mirrors `CreateApplyAnnotation`.
pub fn write(manifest: &mut Value) {
    manifest.at_mut(&["metadata", "annotations"]).map_mut().remove(keys::LAST_APPLIED);
    let text = go::json(manifest) + "\n";
    *manifest.at_mut(&["metadata", "annotations", keys::LAST_APPLIED]) = text.into();
}

/// Mirrors `CreateOrUpdateAnnotation`.
pub fn refresh(manifest: &mut Value, save_config: bool) {
    if save_config || read(manifest).is_some_and(|text| !text.is_empty()) {
        write(manifest);
    }
}

//! The API server's validation, with its field paths and messages.

mod at;
mod meta;

use std::cell::RefCell;

use self::at::At;
use super::{Error, Kind, Refusal};
use crate::value::Value;

/// Checks a decoded, defaulted and prepared object. `old` is the stored one, on an update;
/// what is equal in both is not checked again.
pub fn validate(kind: Kind, new: &Value, old: Option<&Value>) -> Result<(), Error> {
    if !kind.is_modelled() {
        return Err(Error::Unmodelled(format!("the kind {}", kind.group_kind())));
    }
    let errors = RefCell::default();
    let object = At::root(new, &errors);
    meta::object_meta(kind, object.field("metadata"), old.map(|old| &old["metadata"]));
    let causes = errors.into_inner();
    if causes.is_empty() {
        return Ok(());
    }
    Err(Refusal::invalid(kind, new["metadata"]["name"].text(), causes).into())
}

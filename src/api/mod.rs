//! Kubernetes' types: kinds, selectors, quantities, decoding, defaults, validation and patches.

mod error;
mod kind;
pub mod names;
pub mod quantity;
mod selector;
mod selector_syntax;

pub use error::{Error, FieldError, Invalid, Reason, Refusal};
pub use kind::Kind;
pub use quantity::scaled;
pub use selector::{Operator, Requirement, Selector};

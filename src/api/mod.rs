//! Kubernetes' types: kinds, selectors, quantities, decoding, defaults, validation and patches.
//!
//! A write goes through `decode`, `default`, `prepare` and `validate`, in that order.

mod admission;
mod autoscaling;
pub mod containers;
pub mod cron;
mod decode;
mod defaults;
mod error;
pub mod keys;
mod kind;
pub mod names;
pub mod patch;
mod path;
mod prepare;
pub mod quantity;
mod rules;
mod schema;
mod selector;
mod selector_syntax;
mod service;
#[cfg(test)]
mod tests;
pub mod usage;
mod validate;

pub use admission::admit_pod_spec;
pub use cron::Schedule;
pub use decode::{Decoded, Validation, decode, decode_patched, with_empties};
pub use defaults::default;
pub use error::{Error, FieldError, Invalid, Reason, Refusal};
pub use kind::Kind;
pub use patch::PatchType;
pub use prepare::{TEMPLATE_GENERATION, prepare};
pub use quantity::scaled;
pub use selector::{Operator, Requirement, Selector};
pub use service::check_allocations;
pub use validate::validate;

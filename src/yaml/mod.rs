//! YAML, read with positions by kubectl's rules, and written in kubectl's style.

mod dialect;
mod manifest;
mod node;
mod parse;
mod scalar;
#[cfg(test)]
mod tests;
mod write;

pub use manifest::{Unread, manifests};
pub use node::{Content, Node};
pub use parse::{Error, documents, parse};
pub use scalar::Style;
pub(crate) use scalar::radix_and_digits;
pub use write::write;

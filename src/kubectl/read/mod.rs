//! The verbs that only read (`get`, `describe`), and the output formats of every verb.

mod align;
mod describe;
mod go;
mod jsonpath;
mod printer;
mod sort;
mod table;
mod text;
mod time;

pub use align::Layout;
pub use describe::pod_template;
pub use printer::{PrintError, PrintFlags, Printer};

// TEMPORARY: the real verbs replace these.
pub(super) fn get(_: &mut super::context::Context) -> Result<(), super::failure::Failure> {
    Err(super::failure::Failure::unmodelled("`kubectl get`"))
}
pub(super) fn describe(_: &mut super::context::Context) -> Result<(), super::failure::Failure> {
    Err(super::failure::Failure::unmodelled("`kubectl describe`"))
}
pub fn pod_template(template: &crate::value::Value) -> String {
    template.to_json()
}

//! The verbs that only read (`get`, `describe`), and the output formats of every verb.

mod align;
mod go;
mod jsonpath;
mod printer;

pub use align::Layout;
pub use printer::{PrintError, PrintFlags, Printer};

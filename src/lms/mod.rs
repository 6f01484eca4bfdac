//! The way into and out of Canvas, Moodle and Gradescope.

pub mod canvas;
mod columns;
pub mod file_names;
mod gradebook;
pub mod gradescope;
pub mod identity;
mod lateness;
pub mod moodle;
mod roster;
mod spelling;
mod table;
pub mod text_entry;

pub use gradebook::Gradebook;
pub use roster::Roster;
pub use spelling::composed;
pub use table::without_formulas;

use crate::source::Diagnostic;

/// Says that the file at `path` is of no kind that holds answers.
pub fn not_graded(path: &str) -> Diagnostic {
    Diagnostic::new(path, None, "not graded")
        .with_fix("an answer file ends in .yaml, .yml or .json")
}

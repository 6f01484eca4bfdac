//! Marks for students' predictions, against a key that is worked out once.
//!
//! [`questions`] make a [`Key`]. [`Student::grade`] marks one file, on any thread.
//! [`Class::assemble`] gives each student one file, and [`Class::adjust`] applies the
//! instructor's decisions.

mod adjustments;
mod agreement;
mod answer;
mod cell;
pub mod changes;
mod class;
mod course;
mod draft;
mod exercise;
mod families;
mod form;
mod key;
mod mark;
mod memo;
mod misconception;
mod mismatch;
mod nodes;
mod occasions;
mod question;
mod roster;
mod score;
mod secret;
mod sheet;
pub mod statistics;
mod student;
mod table;
#[cfg(test)]
mod tests;
mod traces;
mod truth;

pub use adjustments::Adjustments;
pub use agreement::Agreement;
pub use cell::Cell;
pub use class::Class;
pub use draft::{Draft, questions};
pub use exercise::Exercise;
pub use key::Key;
pub use mark::{Adjusted, Answer, Mark, Review};
pub use mismatch::Mismatch;
pub use question::Question;
pub use roster::{Enrolled, Lookup};
pub use score::Part;
pub use secret::Secret;
pub use sheet::without_paste_marks;
pub use student::{Lateness, Status, Student, Submission};
pub use truth::Truth;

use crate::cluster::lasting_digest;

/// How much a mark keeps besides its score. Each level includes the one before.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Detail {
    Scores,
    /// [`Mark::lines`], for the text report.
    Differences,
    /// [`Mark::review`], for pages and the commonest wrong answers.
    Full,
}

/// A sum of points, without the noise of binary fractions.
pub fn total(points: impl IntoIterator<Item = f64>) -> f64 {
    (points.into_iter().fold(0.0, |sum, more| sum + more) * 1e6).round() / 1e6
}

/// Adds a text to a digest that is the same on every machine and in every release.
fn fingerprint(start: u32, text: &str) -> u32 {
    lasting_digest(start, text.bytes().chain([0xff]))
}

//! A graded class as text, JSON, CSV or Gradescope's results.

mod changes;
mod csv;
pub mod gradescope;
mod json;
mod text;

pub use self::changes::changes;
pub use self::csv::Csv;
pub use self::json::Json;
pub use self::text::Text;

use crate::grade::Class;

/// One way to write a class: a start, a part for each of `class.students`, an end. The parts
/// stand alone, so that threads can share the work and nobody need hold the whole.
pub trait Form: Sync {
    fn start(&self, class: &Class) -> Vec<u8>;

    fn student(&self, class: &Class, at: usize) -> Vec<u8>;

    fn end(&self, class: &Class) -> Vec<u8>;
}

//! A graded class as text, JSON or CSV, built a student at a time so that the threads share the work.

mod changes;
mod csv;
mod json;
mod text;

pub use self::changes::changes;
pub use self::csv::Csv;
pub use self::json::Json;
pub use self::text::Text;

use crate::grade::Class;

/// One way to write a class: a start, a part for each of `class.students`, an end.
pub trait Form: Sync {
    fn start(&self, class: &Class) -> Vec<u8>;

    fn student(&self, class: &Class, at: usize) -> Vec<u8>;

    fn end(&self, class: &Class) -> Vec<u8>;
}

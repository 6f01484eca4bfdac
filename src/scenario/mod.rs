//! A scenario file as data: its cluster, its steps, and what is expected or asked after each.

mod findings;
mod prediction;
mod row;

pub use findings::Findings;
pub use prediction::{Ask, Expect, Prediction};
pub use row::{Reference, Row};

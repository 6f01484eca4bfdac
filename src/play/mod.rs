//! A kubectl prompt on the simulated cluster, and a quiz at the same prompt.

mod action;
mod comments;
mod completion;
mod document;
mod draft;
mod expectation;
mod pod_names;
mod prompt;
pub mod quiz;
mod quiz_answer;
mod script;
mod session;
mod shelf;
mod tree;
mod vocabulary;

pub use completion::Completions;
pub use expectation::Saved;
pub use prompt::{Prompt, Response};
pub use script::{Entry, Script};
pub use session::Session;

use itertools::Itertools;

use crate::source::Diagnostic;

/// What went wrong and what to do, as it is printed.
fn problem(cause: impl std::fmt::Display, fix: impl std::fmt::Display) -> String {
    format!("{cause}\n  fix: {fix}")
}

/// Findings about a typed line, whose place in the scenario made from it would mean nothing.
fn unplaced(findings: impl IntoIterator<Item = Diagnostic>) -> String {
    let told = |found: Diagnostic| match found.fix {
        Some(fix) => problem(found.cause, fix),
        None => found.cause,
    };
    findings.into_iter().map(told).join("\n")
}

/// The first word, and the rest.
fn split_word(line: &str) -> (&str, &str) {
    line.split_once(char::is_whitespace).map_or((line, ""), |(word, rest)| (word, rest.trim()))
}

/// `line` with `new` wherever `old` is a whole argument or a flag's value.
fn replace_argument(line: &str, old: &str, new: &str) -> String {
    let is_edge = |letter: char| letter.is_whitespace() || "=,'\"".contains(letter);
    let parts = line.split_inclusive(is_edge).flat_map(|part| match part.strip_prefix(old) {
        Some(edge) if edge.chars().all(is_edge) => [new, edge],
        _ => [part, ""],
    });
    parts.collect()
}

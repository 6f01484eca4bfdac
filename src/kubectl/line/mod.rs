//! From the text of a command line to its verb, flags and targets.

mod args;
pub mod duration;
mod find;
mod flags;
mod shell;
mod targets;
mod verbs;

pub use args::{Args, parse_bool};
pub(super) use targets::Targets;
pub use verbs::Verb;

use super::Invalid;

/// Whether every verb takes the flag with this long name.
pub fn is_global_flag(name: &str) -> bool {
    flags::GLOBAL.iter().any(|flag| flag.name == name)
}

/// Whether a word is `KEY=VALUE` or `KEY-`.
pub fn is_change(word: &str) -> bool {
    (word.contains('=') && !word.starts_with('=')) || (word.ends_with('-') && word != "-")
}

/// A line that runs nothing.
#[derive(Debug, PartialEq)]
pub(super) enum BadLine {
    /// The real kubectl refuses it, with this message.
    Refused(String),
    Invalid(Invalid),
}

pub(super) fn parse(line: &str) -> Result<(Verb, Args), BadLine> {
    let mut words = shell::split(line).map_err(BadLine::Invalid)?;
    if words.first().is_none_or(|program| program != "kubectl") {
        let program = words.first().map_or("", |word| word);
        let cause = format!("`run` takes a kubectl command, not `{program}`");
        return Err(BadLine::Invalid(Invalid::new(cause, "start the line with `kubectl`")));
    }
    words.remove(0);
    let usage = find::usage(&mut words)?;
    Ok((usage.verb, Args::parse(usage, words)?))
}

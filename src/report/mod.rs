//! Results as text, JSON, JUnit XML, GitHub annotations and CSV.

pub mod class;
pub mod github;
pub mod html;
pub mod json;
pub mod junit;
pub mod reasons;
pub mod text;
pub mod verify;

use std::fmt::{self, Display, Write};
use std::path::PathBuf;

use anstyle::{AnsiColor, Style};
use itertools::Itertools;
use serde::Serialize;

use crate::outcome::difference::{Line, Side};
use crate::outcome::table::printable;
use crate::source::Diagnostic;
use crate::value::Str;

/// How a scenario fared.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Status {
    /// Every expectation holds, and the snapshot agrees.
    Passed,
    /// An expectation or the snapshot differs.
    Failed,
    /// It ran, with neither an expectation nor a snapshot to hold it against.
    Unchecked,
    /// It cannot be read, needs something that is not modelled, or is past a limit.
    Invalid,
}

/// One reason why a scenario failed or is invalid.
#[derive(Debug)]
pub struct Finding {
    pub diagnostic: Diagnostic,
    /// What was expected against what happened, where there is such a thing.
    pub lines: Vec<Line>,
}

impl From<Diagnostic> for Finding {
    fn from(diagnostic: Diagnostic) -> Self {
        Finding { diagnostic, lines: Vec::new() }
    }
}

/// The verdict on one scenario.
#[derive(Debug)]
pub struct Verdict {
    pub id: Str,
    pub path: Str,
    pub status: Status,
    pub findings: Vec<Finding>,
    pub snapshot_written: bool,
}

/// All that one `kubedrill run` found.
#[derive(Debug)]
pub struct Run {
    pub verdicts: Vec<Verdict>,
    /// Snapshots whose scenario is gone.
    pub orphans: Vec<PathBuf>,
}

impl Run {
    /// How many scenarios ended with `status`.
    pub fn count(&self, status: Status) -> usize {
        self.verdicts.iter().filter(|verdict| verdict.status == status).count()
    }
}

pub(crate) const RED: Style = AnsiColor::Red.on_default();
pub(crate) const GREEN: Style = AnsiColor::Green.on_default();
pub(crate) const YELLOW: Style = AnsiColor::Yellow.on_default();
pub(crate) const BOLD: Style = Style::new().bold();

/// Whether text is coloured.
#[derive(Clone, Copy, Debug)]
pub struct Palette {
    pub coloured: bool,
}

impl Palette {
    pub const PLAIN: Palette = Palette { coloured: false };

    pub(crate) fn paint<T: Display>(self, style: Style, text: T) -> Painted<T> {
        Painted(self.coloured.then_some(style), text)
    }

    /// Appends a diff: `-` for what was predicted and did not happen, `+` for the reverse.
    pub fn write_lines(self, out: &mut String, indent: &str, lines: &[Line]) {
        for Line { side, text } in lines {
            let (sign, style) = match side {
                Side::Both => ("  ", None),
                Side::Predicted => ("- ", Some(RED)),
                Side::Actual => ("+ ", Some(GREEN)),
            };
            let text = printable(text);
            match style.filter(|_| self.coloured) {
                Some(style) => _ = writeln!(out, "{indent}{style}{sign}{text}{style:#}"),
                None => out.extend([indent, sign, &text, "\n"]),
            }
        }
    }
}

/// A diff without colour or indent.
fn plain_diff(lines: &[Line]) -> String {
    let mut out = String::new();
    Palette::PLAIN.write_lines(&mut out, "", lines);
    out
}

pub(crate) struct Painted<T>(Option<Style>, T);

impl<T: Display> Display for Painted<T> {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Painted(Some(style), text) => write!(out, "{style}{text}{style:#}"),
            Painted(None, text) => text.fmt(out),
        }
    }
}

/// Text of several lines that is safe to print, with `indent` before all but the first.
pub fn printable_lines(text: &str, indent: &str) -> String {
    // GitHub Actions obeys a line that starts with `::`, indented or not.
    let quiet = |line| match printable(line) {
        shown if shown.trim_start().starts_with("::") => shown.replacen("::", "\\::", 1).into(),
        shown => shown,
    };
    text.lines().map(quiet).join(&format!("\n{indent}"))
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_line_of_a_users_text_is_never_a_workflow_command() {
        assert_eq!(super::printable_lines("a::b\n ::error::c", ""), "a::b\n \\::error::c");
    }
}

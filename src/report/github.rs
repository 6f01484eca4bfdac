//! A run's findings as GitHub Actions annotations.

use std::fmt::Write;

use super::{Finding, Run, Status, plain_diff, printable_lines};
use crate::outcome::table::printable;
use crate::source::Span;

/// A workflow command per finding and per orphaned snapshot.
pub fn annotations(run: &Run) -> String {
    let mut out = String::new();
    for verdict in &run.verdicts {
        let title =
            if verdict.status == Status::Invalid { "Invalid scenario" } else { "Failed scenario" };
        for Finding { diagnostic, lines } in &verdict.findings {
            let mut text = format!("{}\n{}", diagnostic.cause, plain_diff(lines));
            text.extend(diagnostic.fix.iter().flat_map(|fix| ["fix: ", fix]));
            let _ = write!(out, "::error file={}", property(&diagnostic.path));
            if let Some(Span { line, column }) = diagnostic.span {
                let _ = write!(out, ",line={line},col={column}");
            }
            let _ = writeln!(out, ",title={title}::{}", message(&text));
        }
    }
    for orphan in &run.orphans {
        let file = property(&orphan.to_string_lossy());
        let _ = writeln!(out, "::warning file={file}::no scenario has this snapshot");
    }
    out
}

fn message(text: &str) -> String {
    printable_lines(text, "").replace('%', "%25").replace('\n', "%0A")
}

fn property(text: &str) -> String {
    message(&printable(text)).replace(':', "%3A").replace(',', "%2C")
}

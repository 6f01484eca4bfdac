//! A run as text for a person.

use std::fmt::Write;

use super::{BOLD, Finding, GREEN, Palette, RED, Run, Status, YELLOW, printable_lines};
use crate::outcome::table::printable;

/// A line per scenario with its findings under it, then the totals.
pub fn render(run: &Run, palette: Palette) -> String {
    let mut out = String::new();
    for verdict in &run.verdicts {
        let label = match verdict.status {
            Status::Passed => palette.paint(GREEN, "passed   "),
            Status::Failed => palette.paint(RED.bold(), "FAILED   "),
            Status::Unchecked => palette.paint(YELLOW, "unchecked"),
            Status::Invalid => palette.paint(RED.bold(), "INVALID  "),
        };
        let note = if verdict.snapshot_written { " (snapshot written)" } else { "" };
        let _ = writeln!(out, "{label} {}{note}", printable(&verdict.path));
        out.push_str(&findings(&verdict.findings, "  ", palette));
    }
    for orphan in &run.orphans {
        let (label, path) = (palette.paint(YELLOW, "orphaned "), orphan.to_string_lossy());
        let _ = writeln!(out, "{label} {}: no scenario has this snapshot", printable(&path));
    }

    let mut totals = format!("{} passed", run.count(Status::Passed));
    let written = run.verdicts.iter().filter(|verdict| verdict.snapshot_written).count();
    for (count, what) in [
        (run.count(Status::Failed), "failed"),
        (run.count(Status::Invalid), "invalid"),
        (run.count(Status::Unchecked), "unchecked"),
        (written, if written == 1 { "snapshot written" } else { "snapshots written" }),
        (run.orphans.len(), "orphaned"),
    ] {
        if count > 0 {
            let _ = write!(totals, ", {count} {what}");
        }
    }
    let _ = writeln!(out, "\n{}", palette.paint(BOLD, totals));
    out
}

/// Each finding with its place, its diff and its fix.
pub fn findings(findings: &[Finding], indent: &str, palette: Palette) -> String {
    let mut out = String::new();
    for Finding { diagnostic, lines } in findings {
        let _ = writeln!(out, "{indent}{}", printable_lines(&diagnostic.to_string(), indent));
        palette.write_lines(&mut out, &format!("{indent}  "), lines);
    }
    out
}

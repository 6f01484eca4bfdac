//! What `kubedrill verify` found, as text and as JSON.

use std::fmt::Write;

use itertools::Itertools;
use serde_json::json;

use super::{
    BOLD, GREEN, Palette, RED, Status, Verdict, YELLOW, plain_diff, printable_lines, text,
};
use crate::outcome::difference::Line;
use crate::outcome::table::printable;
use crate::value::Str;

/// One scenario against a real cluster.
#[derive(Debug)]
pub struct Verified {
    /// [`Status::Unchecked`] if it was skipped, with the reason as its finding.
    pub verdict: Verdict,
    /// Each step that was run, with its diff if it disagrees.
    pub steps: Vec<(Str, Option<Vec<Line>>)>,
}

impl Verified {
    fn causes(&self) -> String {
        self.verdict.findings.iter().map(|finding| &finding.diagnostic.cause).join("; ")
    }

    /// A line for the scenario, and one for each step or finding.
    pub fn text(&self, palette: Palette) -> String {
        let label = match self.verdict.status {
            Status::Passed => palette.paint(GREEN, "passed "),
            Status::Failed => palette.paint(RED.bold(), "FAILED "),
            Status::Unchecked => palette.paint(YELLOW, "skipped"),
            Status::Invalid => palette.paint(RED.bold(), "INVALID"),
        };
        let mut out = format!("{label} {}", printable(&self.verdict.path));
        if self.verdict.status == Status::Unchecked {
            return format!("{out}: {}\n", printable_lines(&self.causes(), "  "));
        }
        out += if self.verdict.snapshot_written { " (recorded)\n" } else { "\n" };
        for (id, difference) in &self.steps {
            let word = if difference.is_some() { "differs" } else { "agrees" };
            let _ = writeln!(out, "  step {} {word}", printable(id));
        }
        out + &text::findings(&self.verdict.findings, "  ", palette)
    }

    fn json(&self) -> serde_json::Value {
        let steps = self.steps.iter().map(|(id, difference)| {
            let diff = plain_diff(difference.as_deref().unwrap_or_default());
            json!({"id": id, "agrees": difference.is_none(), "diff": diff.lines().collect_vec()})
        });
        let Verdict { id, path, status, findings, snapshot_written } = &self.verdict;
        let is_skipped = *status == Status::Unchecked;
        let error = findings.iter().map(|finding| &finding.diagnostic).join("\n");
        json!({
            "id": id,
            "path": path,
            "status": if is_skipped { json!("skipped") } else { json!(status) },
            "reason": is_skipped.then(|| self.causes()),
            "error": (!is_skipped && !findings.is_empty()).then_some(error),
            "recorded": snapshot_written,
            "steps": steps.collect_vec(),
        })
    }
}

/// The last line of the text report.
pub fn totals(all: &[Verified], kubernetes: Option<&str>, palette: Palette) -> String {
    let count = |status| all.iter().filter(|each| each.verdict.status == status).count();
    let mut totals = format!("{} passed", count(Status::Passed));
    for (status, word) in
        [(Status::Failed, "failed"), (Status::Invalid, "invalid"), (Status::Unchecked, "skipped")]
    {
        if count(status) > 0 {
            let _ = write!(totals, ", {} {word}", count(status));
        }
    }
    if let Some(version) = kubernetes {
        let _ = write!(totals, " on Kubernetes {}", printable(version));
    }
    format!("\n{}\n", palette.paint(BOLD, totals))
}

pub fn json(all: &[Verified], kubernetes: Option<&str>) -> String {
    let scenarios = all.iter().map(Verified::json).collect_vec();
    let report = json!({"kubernetes": kubernetes, "scenarios": scenarios});
    super::json::printable(&format!("{report}\n"))
}

//! A run as JSON, built a scenario at a time so that the threads share the work.

use itertools::Itertools;
use serde::Serialize;
use serde_json::json;

use super::{Finding, Palette, Run, Status, Verdict};
use crate::outcome::Outcome;

/// A step's id and outcomes.
#[derive(Serialize)]
pub struct Step<'a> {
    pub id: &'a str,
    pub outcomes: &'a [Outcome],
}

#[derive(Serialize)]
struct Entry<'a> {
    id: &'a str,
    path: &'a str,
    status: Status,
    error: Option<String>,
    failures: Vec<Failure<'a>>,
    steps: &'a [Step<'a>],
}

#[derive(Serialize)]
struct Failure<'a> {
    line: Option<u32>,
    cause: &'a str,
    diff: String,
}

/// One item of the report's `scenarios`.
pub fn entry(verdict: &Verdict, steps: &[Step]) -> Vec<u8> {
    let Verdict { id, path, status, findings, .. } = verdict;
    let (error, failures) = match status {
        Status::Invalid => {
            (Some(findings.iter().map(|finding| &finding.diagnostic).join("\n")), Vec::new())
        }
        _ => (None, findings.iter().map(failure).collect()),
    };
    let entry = Entry { id, path, status: *status, error, failures, steps };
    serde_json::to_vec(&entry).expect("keys are strings")
}

fn failure(Finding { diagnostic, lines }: &Finding) -> Failure<'_> {
    let mut diff = String::new();
    Palette::PLAIN.write_lines(&mut diff, "", lines);
    Failure { line: diagnostic.span.map(|span| span.line), cause: &diagnostic.cause, diff }
}

/// The whole report in parts, around the scenarios' entries.
pub fn render(run: &Run, entries: Vec<Vec<u8>>) -> Vec<Vec<u8>> {
    let orphans: Vec<_> = run.orphans.iter().map(|path| path.to_string_lossy()).collect();
    let totals = json!({
        "passed": run.count(Status::Passed),
        "failed": run.count(Status::Failed),
        "unchecked": run.count(Status::Unchecked),
        "invalid": run.count(Status::Invalid),
    });
    let end = format!("\n],\"orphaned_snapshots\":{},\"totals\":{totals}}}\n", json!(orphans));
    let mut parts = vec![b"{\"scenarios\":[\n".to_vec()];
    parts.extend(Itertools::intersperse(entries.into_iter(), b",\n".to_vec()));
    parts.push(end.into());
    parts
}

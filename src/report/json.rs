//! A run as JSON, built a scenario at a time so that the threads share the work.

use std::collections::BTreeMap;

use itertools::Itertools;
use serde::Serialize;
use serde_json::json;

use super::{Finding, Run, Status, Verdict, plain_diff};
use crate::explore::StepResult;
use crate::outcome::Outcome;
use crate::outcome::table::acts;
use crate::scenario::Scenario;
use crate::value::Str;

/// A step's id and outcomes.
#[derive(Serialize)]
struct Step<'a> {
    id: &'a str,
    outcomes: &'a [Outcome],
}

#[derive(Serialize)]
struct Variant<'a> {
    parameters: BTreeMap<&'a Str, &'a Str>,
    steps: Vec<Step<'a>>,
}

#[derive(Serialize)]
struct Entry<'a> {
    id: &'a str,
    path: &'a str,
    status: Status,
    error: Option<String>,
    failures: Vec<Failure<'a>>,
    /// Those of the first variant.
    steps: &'a [Step<'a>],
    #[serde(skip_serializing_if = "<[_]>::is_empty")]
    variants: &'a [Variant<'a>],
}

#[derive(Serialize)]
struct Failure<'a> {
    line: Option<u32>,
    cause: &'a str,
    diff: String,
}

/// One item of the report's `scenarios`, from each variant that ran and its results.
pub fn entry<'a>(
    verdict: &Verdict,
    ran: impl Iterator<Item = (&'a Scenario, &'a Vec<StepResult>)>,
) -> Vec<u8> {
    let variants = ran.map(|(scenario, results)| {
        let steps = scenario.steps.iter().zip(results);
        let steps = steps.map(|(step, result)| Step { id: &step.id, outcomes: &result.outcomes });
        Variant { parameters: scenario.variant.values().collect(), steps: steps.collect() }
    });
    let variants = variants.collect_vec();
    let steps = variants.first().map_or(&[][..], |first| &first.steps);
    let has_parameters = variants.iter().any(|own| !own.parameters.is_empty());
    let variants = if has_parameters { &variants[..] } else { &[] };
    let Verdict { id, path, status, findings, .. } = verdict;
    let (error, failures) = match status {
        Status::Invalid => {
            (Some(findings.iter().map(|finding| &finding.diagnostic).join("\n")), Vec::new())
        }
        _ => (None, findings.iter().map(failure).collect()),
    };
    let entry = Entry { id, path, status: *status, error, failures, steps, variants };
    append(Vec::with_capacity(2048 * steps.len()), &entry)
}

fn failure(Finding { diagnostic, lines }: &Finding) -> Failure<'_> {
    let line = diagnostic.span.map(|span| span.line);
    Failure { line, cause: &diagnostic.cause, diff: plain_diff(lines) }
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
    let mut parts = vec![b"{\"scenarios\":[\n".to_vec()];
    parts.extend(Itertools::intersperse(entries.into_iter(), b",\n".to_vec()));
    parts.push(append("\n],\"orphaned_snapshots\":".into(), &orphans));
    parts.push(format!(",\"totals\":{totals}}}\n").into());
    parts
}

/// `out`, followed by `value` as compact JSON that is safe to print.
pub(super) fn append(mut out: Vec<u8>, value: &impl Serialize) -> Vec<u8> {
    serde_json::to_writer(&mut out, value).expect("keys are strings");
    if out.is_ascii() { out } else { printable(&String::from_utf8_lossy(&out)).into() }
}

/// The same JSON, safe to print. JSON must escape only ASCII's control characters, but a terminal
/// acts on others too.
pub fn printable(json: &str) -> String {
    let mut safe = String::with_capacity(json.len());
    for letter in json.chars() {
        match !letter.is_ascii() && acts(letter) {
            true => safe += &format!("\\u{:04x}", u32::from(letter)),
            false => safe.push(letter),
        }
    }
    safe
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_control_character_is_escaped_and_hangul_is_not() {
        assert_eq!(append(Vec::new(), &"파드\x1b\u{9b}"), r#""파드\u001b\u009b""#.as_bytes());
    }
}

//! A step's `expect`, held against every outcome.

use itertools::Itertools;
use rustc_hash::FxHashSet;

use super::difference::{self, Line, Side};
use super::group::group;
use super::matching::{Observed, pair};
use super::names::without_last_number;
use super::{Outcome, PodRow, WorkloadRow};
use crate::cluster::split_handle;
use crate::scenario::{Expect, Prediction, Row};
use crate::source::Span;
use crate::value::Str;

/// An outcome that no alternative of an `expect` allows.
#[derive(Debug)]
pub struct Unmet {
    /// The outcome's place among the step's outcomes, from 0.
    pub outcome: usize,
    /// Its difference from the nearest alternative.
    pub lines: Vec<Line>,
}

/// Whether checking `expect` needs what kubectl printed.
pub fn reads_output(expect: &Expect) -> bool {
    expect.any_of.iter().any(|one| !one.output.is_empty() || !one.message.is_empty())
}

/// The first of `outcomes` in which `expect` does not hold.
pub fn first_unmet(expect: &Expect, outcomes: &[Outcome]) -> Option<Unmet> {
    let size = |lines: &Vec<Line>| lines.iter().filter(|line| line.side != Side::Both).count();
    outcomes.iter().enumerate().find_map(|(at, outcome)| {
        let nearest = expect.any_of.iter().map(|one| differences(one, outcome)).min_by_key(size)?;
        (!nearest.is_empty()).then_some(Unmet { outcome: at, lines: nearest })
    })
}

/// No lines at all if `prediction` holds.
fn differences(prediction: &Prediction, outcome: &Outcome) -> Vec<Line> {
    let mut lines = Vec::new();
    if prediction.rejected.unwrap_or(false) != outcome.rejected {
        lines.extend(difference::refusal(outcome.rejected));
        lines.extend(printed("message", &outcome.message));
    }
    if let Some(rows) = &prediction.pods {
        // A pod that a row calls by its number is alike to no other.
        let names = rows.iter().filter_map(|row| row.name.as_ref());
        let numbered: FxHashSet<&Str> = names.filter(|name| split_handle(name).is_some()).collect();
        let groups = group(outcome.pods.iter().map(|pod| match numbered.contains(&pod.name) {
            true => pod.clone(),
            false => PodRow { name: without_last_number(&pod.name), ..pod.clone() },
        }));
        lines.extend(table_differences(rows, &groups, &outcome.workloads));
    }
    if let Some(rows) = &prediction.workloads {
        let workloads = outcome.workloads.iter().sorted_by_key(|workload| &workload.name);
        lines.extend(table_differences(rows, workloads.as_slice(), &outcome.workloads));
    }
    for (key, wanted, actual) in [
        ("output", &prediction.output, &outcome.output),
        ("message", &prediction.message, &outcome.message),
    ] {
        let before = lines.len();
        let absent = wanted.iter().filter(|text| !actual.contains(text.as_str()));
        lines.extend(
            absent.map(|text| Line { side: Side::Predicted, text: format!("{key}: {text}") }),
        );
        if lines.len() > before {
            lines.extend(printed(key, actual));
        }
    }
    lines
}

/// What kubectl printed, as the actual side of a diff.
pub fn printed<'a>(key: &'a str, text: &'a str) -> impl Iterator<Item = Line> + 'a {
    text.lines().map(move |line| Line { side: Side::Actual, text: format!("{key}: {line}") })
}

fn table_differences<T: Observed>(rows: &[Row], observed: &[T], all: &[WorkloadRow]) -> Vec<Line> {
    let pairing = pair(rows, observed, |row, at| observed[at].agrees(row, all).into());
    if pairing.is_perfect() {
        return Vec::new();
    }
    let actual = observed.iter().map(|each| each.to_row(Row::new(Span::START))).collect_vec();
    difference::table(rows, &actual, pairing.links.iter(), rows.iter())
}

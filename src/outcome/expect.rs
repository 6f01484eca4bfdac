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
        let shown = names_for(rows);
        let groups =
            group(outcome.pods.iter().map(|pod| PodRow { name: shown(&pod.name), ..pod.clone() }));
        lines.extend(table_differences(rows, &groups, &outcome.workloads));
    }
    if let Some(rows) = &prediction.workloads {
        let workloads = outcome.workloads.iter().sorted_by_key(|workload| &workload.name);
        lines.extend(table_differences(rows, workloads.as_slice(), &outcome.workloads));
    }
    if let Some(rows) = &prediction.endpoints {
        lines.extend(endpoint_differences(rows, outcome));
    }
    for row in prediction.path.iter().flatten() {
        lines.extend(path_differences(row, outcome));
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

/// What to call each pod. One that a row calls by its number is alike to no other.
fn names_for(rows: &[Row]) -> impl Fn(&Str) -> Str {
    let names = rows.iter().filter_map(|row| row.name.as_ref());
    let numbered: FxHashSet<&Str> = names.filter(|name| split_handle(name).is_some()).collect();
    move |name| if numbered.contains(name) { name.clone() } else { without_last_number(name) }
}

fn endpoint_differences(rows: &[Row], outcome: &Outcome) -> Vec<Line> {
    let real = outcome.endpoint_rows(names_for(rows));
    // A diff must show whose endpoints they are, even if no row says.
    let context = [Row { count: 0, service: Some(Str::default()), ..Row::new(Span::START) }];
    let mut lines = table_differences(&[rows, &context].concat(), &real, &[]);
    // A misspelt Service has no endpoints either.
    let services = rows.iter().filter_map(|row| row.service.as_ref()).unique();
    let absent = services.filter(|name| outcome.endpoints.iter().all(|own| own.service != **name));
    lines
        .extend(absent.map(|name| Line { side: Side::Predicted, text: format!("Service/{name}") }));
    lines
}

/// A row must be about exactly one workload, so it may go without a name where there is only one.
fn path_differences(row: &Row, outcome: &Outcome) -> Vec<Line> {
    let all = outcome.path_rows();
    let who = Row { most_pods: None, fewest_available: None, ..row.clone() };
    let is_meant = |real: &&Row| {
        real.agrees(&who, &[]) && row.name.as_ref().is_none_or(|name| name == real.name())
    };
    let meant = all.iter().filter(is_meant).cloned().collect_vec();
    let shown = if meant.is_empty() { &all } else { &meant };
    match &meant[..] {
        [real] if real.agrees(row, &[]) => Vec::new(),
        _ => difference::table(std::slice::from_ref(row), shown, [].iter(), [row].into_iter()),
    }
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

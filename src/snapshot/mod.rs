//! A scenario's outcomes as short tables that a person can review, kept in insta's `.snap` files.

mod file;
mod rows;
mod variants;

use std::fmt::Write;

use itertools::Itertools;

use crate::explore::StepResult;
use crate::outcome::Outcome;
use crate::outcome::table::{Columns, printable};
use crate::scenario::Scenario;

pub use file::{StepChange, changes, holds, with_header};
use rows::{Cells, NodeNames, Row};
pub use variants::render_variants;

/// Only a step's first line starts with this; its other lines are indented.
const STEP_HEADING: &str = "step ";

/// The snapshot of a scenario that gave these results, one per step.
pub fn render(scenario: &Scenario, results: &[StepResult]) -> String {
    let nodes = NodeNames::of(scenario);
    let mut out = String::new();
    let mut previous: Option<&StepResult> = None;
    for (step, result) in scenario.steps.iter().zip(results) {
        let outcomes = &result.outcomes;
        let heading = format!("{STEP_HEADING}{}: {}", step.id, step.action);
        let gap = if previous.is_some() { "\n" } else { "" };
        let _ = writeln!(out, "{gap}{}", printable(heading.trim_end()));
        let refusal_is_sure = outcomes.iter().map(|outcome| outcome.rejected).all_equal();
        if refusal_is_sure && outcomes.iter().any(|outcome| outcome.rejected) {
            out.push_str("  rejected\n");
        }
        if refusal_is_sure && previous.is_some_and(|previous| same_states(previous, result)) {
            out.push_str("  no change\n");
        } else {
            write_table(&mut out, result, &nodes, refusal_is_sure);
        }
        previous = Some(result);
    }
    out
}

fn same_states(before: &StepResult, after: &StepResult) -> bool {
    let same = |(a, b): (&Outcome, &Outcome)| {
        a.pods == b.pods
            && a.workloads == b.workloads
            && a.endpoints == b.endpoints
            && b.path.is_empty()
    };
    let (before, after) = (before.placements(), after.placements());
    before.clone().count() == after.clone().count() && before.zip(after).all(same)
}

/// Writes the rows that all outcomes share, then what each adds to them.
fn write_table(out: &mut String, result: &StepResult, nodes: &NodeNames, refusal_is_sure: bool) {
    let view = |outcome: &Outcome| (outcome.rejected, rows::of(outcome, nodes));
    // Sorted, so that the order in which the search found them does not show.
    let mut views: Vec<(bool, Vec<Row>)> = result.placements().map(view).sorted().dedup().collect();
    let common = take_common(&mut views);
    let all_rows = || common.iter().chain(views.iter().flat_map(|(_, rows)| rows));
    let header = rows::header(all_rows());
    let cells = |rows: &[Row]| rows.iter().map(|row| row.cells(&header)).collect::<Vec<_>>();
    let shared = cells(&common);
    let own: Vec<Vec<Cells>> = views.iter().map(|(_, rows)| cells(rows)).collect();
    let columns =
        Columns::fitting([&header].into_iter().chain(&shared).chain(own.iter().flatten()));
    let write_rows = |out: &mut String, rows: &[Cells]| {
        for row in rows {
            out.push_str("  ");
            columns.write(out, row);
            out.push('\n');
        }
    };

    if all_rows().next().is_none() {
        out.push_str("  no pods, no workloads\n");
    } else {
        write_rows(out, std::slice::from_ref(&header));
        write_rows(out, &shared);
    }
    if views.len() > 1 {
        for (at, ((rejected, _), rows)) in views.iter().zip(&own).enumerate() {
            let refusal = if *rejected && !refusal_is_sure { ", rejected" } else { "" };
            let more = if rows.is_empty() { "nothing more" } else { "also" };
            let _ = writeln!(out, "  -- outcome {} of {}{refusal}: {more}", at + 1, views.len());
            write_rows(out, rows);
        }
    }
}

/// Removes from every view, and returns, as much of each row as all of them have.
fn take_common(views: &mut [(bool, Vec<Row>)]) -> Vec<Row> {
    let mut common = match views {
        [] => return Vec::new(),
        [(_, only)] => return std::mem::take(only),
        [(_, first), ..] => first.clone(),
    };
    let find = |rows: &[Row], row: &Row| rows.binary_search_by(|other| other.what.cmp(&row.what));
    for row in &mut common {
        let counts = views.iter().map(|(_, rows)| find(rows, row).map_or(0, |at| rows[at].count));
        row.count = counts.min().unwrap_or(0);
    }
    common.retain(|row| row.count > 0);
    for (_, rows) in views {
        rows.retain_mut(|row| {
            row.count -= find(&common, row).map_or(0, |at| common[at].count);
            row.count > 0
        });
    }
    common
}

//! A prediction against what happened, as the lines of a diff.

use std::fmt::{Display, Write};

use itertools::Itertools;
use smol_str::{SmolStrBuilder, format_smolstr};

use super::pairing::Link;
use super::shown_labels;
use super::table::Columns;
use crate::scenario::Row;
use crate::value::{Map, Str};

/// Where a line of a diff is true.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Side {
    Both,
    /// Expected, answered or stored, but it did not happen.
    Predicted,
    /// It happened, but was not predicted.
    Actual,
}

/// One line of a diff.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Line {
    pub side: Side,
    pub text: String,
}

/// In a longer table, the rows that agree would bury those that do not.
const MOST_AGREEING_LINES: usize = 20;

/// The two lines for a command that was refused, or not, against the prediction.
pub fn refusal(was_rejected: bool) -> [Line; 2] {
    let line = |side, rejected: bool| Line { side, text: format!("rejected: {rejected}") };
    [line(Side::Predicted, !was_rejected), line(Side::Actual, was_rejected)]
}

/// The diff of two tables, of which `agreed` pairs the parts that are fully right.
///
/// Both sides show the name, the owner, and the fields that `shown` states.
pub fn table<'a>(
    rows: &[Row],
    observed: &[Row],
    agreed: impl Iterator<Item = &'a Link>,
    shown: impl Iterator<Item = &'a Row> + Clone,
) -> Vec<Line> {
    let mut row_agreed = vec![0; rows.len()];
    let mut group_agreed = vec![0; observed.len()];
    for link in agreed {
        row_agreed[link.row] += link.paired;
        group_agreed[link.group] += link.paired;
    }
    let fields = Fields::stated_by(shown);
    let mut lines: Vec<(Str, Side, [Str; 3])> = Vec::new();
    let mut add = |side, row: &Row, count| {
        if count > 0 {
            lines.push((row.name.clone().unwrap_or_default(), side, fields.cells(row, count)));
        }
    };
    let with_context = row_agreed.iter().filter(|&&count| count > 0).count() <= MOST_AGREEING_LINES;
    for (row, agreed) in rows.iter().zip(row_agreed) {
        add(Side::Both, row, if with_context { agreed } else { 0 });
        add(Side::Predicted, row, u64::from(row.count) - agreed);
    }
    for (row, agreed) in observed.iter().zip(group_agreed) {
        add(Side::Actual, row, u64::from(row.count) - agreed);
    }
    lines.sort_by(|a, b| (&a.0, a.1).cmp(&(&b.0, b.1)));

    let columns = Columns::fitting(lines.iter().map(|(.., cells)| cells));
    let aligned = lines.iter().map(|(_, side, cells)| {
        let mut text = String::with_capacity(80);
        columns.write(&mut text, cells);
        Line { side: *side, text }
    });
    aligned.collect()
}

/// One row as a line of text, with all that it states.
pub fn row_text(row: &Row, count: u64) -> String {
    let cells = Fields::stated_by([row].into_iter()).cells(row, count);
    cells.iter().filter(|cell| !cell.is_empty()).join("  ")
}

/// The fields that a diff shows.
struct Fields<'a> {
    label_keys: Vec<&'a Str>,
    others: Vec<Field>,
}

/// A field's key, and its text in a row that states it.
type Field = (&'static str, fn(&Row) -> Option<Str>);

const FIELDS: [Field; 10] = [
    ("service", |row| row.service.clone()),
    ("namespace", |row| row.namespace.clone()),
    ("images", |row| Some(row.images.as_ref()?.join(",").into())),
    ("status", |row| row.status.clone()),
    ("ready", |row| match (row.ready?, row.ready_column) {
        (false, Some(true)) => Some("false (its containers are)".into()),
        (ready, _) => Some(or_none(&Some(ready))),
    }),
    ("node", |row| row.node.as_ref().map(or_none)),
    ("born", |row| Some(or_none(&Some(row.born?)))),
    ("desired", |row| row.desired.as_ref().map(or_none)),
    ("most-pods", |row| Some(or_none(&Some(row.most_pods?)))),
    ("fewest-available", |row| Some(or_none(&Some(row.fewest_available?)))),
];

fn or_none(value: &Option<impl Display>) -> Str {
    value.as_ref().map_or(Str::new_static("none"), |value| format_smolstr!("{value}"))
}

impl<'a> Fields<'a> {
    fn stated_by(rows: impl Iterator<Item = &'a Row> + Clone) -> Self {
        let mut label_keys: Vec<&Str> = rows
            .clone()
            .flat_map(|row| &row.labels)
            .flat_map(Map::iter)
            .map(|(key, _)| key)
            .collect();
        label_keys.sort();
        let is_stated = |(_, text): &Field| rows.clone().any(|row| text(row).is_some());
        Fields { label_keys, others: FIELDS.into_iter().filter(is_stated).collect() }
    }

    fn cells(&self, row: &Row, count: u64) -> [Str; 3] {
        let mut name = SmolStrBuilder::new();
        row.kind.iter().flat_map(|kind| [kind.name(), "/"]).for_each(|part| name.push_str(part));
        name.push_str(row.name.as_deref().unwrap_or("(no name)"));
        if count > 1 {
            let _ = write!(name, " x{count}");
        }
        let owner = row.owner.as_ref().map(|owner| match owner {
            Some(owner) => format_smolstr!("owner: {owner}"),
            None => Str::new_static("owner: none"),
        });

        let is_shown = |key: &str| self.label_keys.binary_search_by(|own| own.as_str().cmp(key));
        let labels = shown_labels(
            row.labels.iter().flat_map(Map::texts).filter(|(key, _)| is_shown(key).is_ok()),
        );
        let labels = (!labels.is_empty()).then(|| ("labels", labels.into()));
        let mut rest = String::new();
        let others = self.others.iter().filter_map(|(key, text)| Some((*key, text(row)?)));
        for (key, text) in others.chain(labels) {
            let _ = write!(rest, "{key}: {text}  ");
        }
        [name.finish(), owner.unwrap_or_default(), rest.trim_end().into()]
    }
}

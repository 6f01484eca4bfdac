//! What one answer earned, and all that is needed to explain it.

use std::sync::Arc;

use itertools::Itertools;

use super::score::{self, Part};
use super::table::{Table, name};
use super::{Detail, Question, Truth, misconception};
use crate::cluster::Belief;
use crate::outcome::difference::{self, Line, Side};
use crate::outcome::names::covers;
use crate::scenario::{Prediction, Row};
use crate::value::Str;

/// What a file held for one question.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, serde::Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Answer {
    #[default]
    Blank,
    /// The student's `problems` say why.
    Unreadable,
    /// Not fully right; it may still earn partial credit.
    Wrong,
    Right,
}

/// The instructor's decision on a mark, with its reason.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Adjusted {
    Override(Str),
    /// The question counts for nobody, in the score or in the maximum.
    Void(Str),
}

/// What one answer earned.
#[derive(Clone, Debug, Default)]
pub struct Mark {
    /// What counts, after any adjustment.
    pub score: f64,
    /// What the formula gave.
    pub raw_score: f64,
    pub answer: Answer,
    pub adjusted: Option<Box<Adjusted>>,
    /// A digest of the answer as written, for telling whether it changed; 0 if blank.
    pub fingerprint: u32,
    /// Of a wrong answer; shared by the students who gave it.
    pub(super) fault: Option<Arc<Fault>>,
    pub(super) truth: u32,
    pub(super) variant: u32,
}

/// What is wrong with an answer, as far as the [`Detail`] wants it.
#[derive(Debug)]
pub(super) struct Fault {
    misconceptions: Vec<Belief>,
    lines: Vec<Line>,
    review: Option<Box<Review>>,
}

/// A wrong answer as it was read, and how its score came about.
#[derive(Debug)]
pub struct Review {
    /// Only what is asked, spelt as in a [`Truth`]. Its spans may be those of a classmate's file.
    pub predicted: Prediction,
    pub parts: Vec<Part>,
    /// Lines that are equal for answers that mean the same.
    pub canonical: Vec<String>,
}

impl Fault {
    fn of(question: &Question, answer: Prediction, truth: &Truth, detail: Detail) -> Fault {
        let wants_lines = detail >= Detail::Differences;
        Fault {
            misconceptions: misconception::behind(question, &answer),
            lines: if wants_lines { differences(question, &answer, truth) } else { Vec::new() },
            review: (detail == Detail::Full).then(|| {
                let parts = score::parts(&question.asked, &answer, truth);
                let canonical = canonical(question, &answer, truth);
                Box::new(Review { predicted: answer, parts, canonical })
            }),
        }
    }
}

impl Mark {
    /// Marks `answer` against the outcome that serves it best.
    pub(super) fn of(question: &Question, answer: Prediction, detail: Detail) -> Mark {
        let (at, share) = score::best(question, &answer);
        let (truth, score) = (&question.truths[at], score::points(question, share));
        let fault = (share != 1.0).then(|| Arc::new(Fault::of(question, answer, truth, detail)));
        let answer = if fault.is_some() { Answer::Wrong } else { Answer::Right };
        Mark { score, raw_score: score, answer, fault, truth: at as u32, ..Mark::default() }
    }

    /// The beliefs under which this wrong answer would be fully right.
    pub fn misconceptions(&self) -> &[Belief] {
        self.fault.as_ref().map_or(&[], |fault| &fault.misconceptions)
    }

    /// From [`Detail::Differences`] on, a wrong answer against the outcome that it was marked on.
    pub fn lines(&self) -> &[Line] {
        self.fault.as_ref().map_or(&[], |fault| &fault.lines)
    }

    /// With [`Detail::Full`], for a wrong answer.
    pub fn review(&self) -> Option<&Review> {
        self.fault.as_ref()?.review.as_deref()
    }

    /// Whether the file held a readable answer.
    pub fn is_answered(&self) -> bool {
        matches!(self.answer, Answer::Wrong | Answer::Right)
    }

    /// The place of the student's variant among those of the exercise.
    pub fn variant(&self) -> usize {
        self.variant as usize
    }

    pub fn is_void(&self) -> bool {
        matches!(self.adjusted.as_deref(), Some(Adjusted::Void(_)))
    }

    /// The place among the question's truths of [`Mark::truth`].
    pub fn truth_place(&self) -> usize {
        self.truth as usize
    }

    /// The outcome that it was marked on; without an answer, the question's first.
    pub fn truth<'q>(&self, question: &'q Question) -> &'q Truth {
        &question.as_put(self).truths[self.truth_place()]
    }
}

/// The line for a table that the answer leaves out.
fn left_out(table: &Table) -> Option<String> {
    table.stated.is_none().then(|| format!("{}: ?", table.key()))
}

fn differences(question: &Question, answer: &Prediction, truth: &Truth) -> Vec<Line> {
    let mut lines = Vec::new();
    if !score::is_right_on_refusal(answer, truth) {
        lines.extend(difference::refusal(truth.rejected));
    }
    for table in Table::all(&question.asked, answer, truth) {
        lines.extend(left_out(&table).map(|text| Line { side: Side::Predicted, text }));
        let pairing = table.pairing();
        let agreed = pairing.links.iter().filter(|link| table.is_all_right(link));
        let shown = table.real.iter().chain(table.rows());
        lines.extend(difference::table(table.rows(), table.real, agreed, shown));
    }
    lines
}

fn canonical(question: &Question, answer: &Prediction, truth: &Truth) -> Vec<String> {
    let mut lines = Vec::new();
    lines.extend((answer.rejected == Some(true)).then(|| "rejected: true".to_owned()));
    for table in Table::all(&question.asked, answer, truth) {
        lines.extend(left_out(&table));
        let rows = table.rows().iter().filter(|row| row.count > 0);
        let rows = rows.map(|row| respelt(row, &table, truth));
        let rows = rows.map(|row| (difference::row_text(&row, 1), u64::from(row.count), row));
        let sorted = rows.sorted_by(|a, b| a.0.cmp(&b.0)).collect_vec();
        for same in sorted.chunk_by(|a, b| a.0 == b.0) {
            lines.push(difference::row_text(&same[0].2, same.iter().map(|row| row.1).sum()));
        }
    }
    if lines.is_empty() {
        let first = Table::all(&question.asked, answer, truth).next();
        lines.push(first.map_or("rejected: false".into(), |table| format!("{}: []", table.key())));
    }
    lines
}

/// `row` in the key's spelling, wherever it can mean only one thing.
fn respelt(row: &Row, table: &Table, truth: &Truth) -> Row {
    let mut spelt = row.clone();
    let meant = table.candidates(row).map(|(_, real)| real);
    let meant = meant.filter(|real| row.name == real.name || covers(name(row), name(real)));
    if let Ok((name, kind)) = meant.map(|real| (&real.name, real.kind)).dedup().exactly_one() {
        (spelt.name, spelt.kind) = (name.clone(), kind);
    }
    if let Some(Some(owner)) = &mut spelt.owner {
        let meant = truth.outcome.workloads.iter().filter(|workload| {
            covers(&owner.name, &workload.name)
                && owner.kind.as_ref().is_none_or(|kind| kind == workload.kind.name())
        });
        let meant = meant.exactly_one().ok();
        if let Some(workload) = meant {
            (owner.kind, owner.name) = (Some(workload.kind.name().into()), workload.name.clone());
        }
    }
    spelt.namespace.take_if(|stated| table.home == Some(stated));
    if let Some(status) = &mut spelt.status {
        let (first, rest) = status.split_at_checked(1).unwrap_or_default();
        let mut known = table.real.iter().flat_map(|real| &real.status);
        let known = known.find(|real| real.eq_ignore_ascii_case(status)).cloned();
        *status = known.unwrap_or_else(|| (first.to_uppercase() + rest).into());
    }
    spelt
}

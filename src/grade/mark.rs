//! What one answer earned, and all that is needed to explain it.

use itertools::Itertools;

use super::key::Question;
use super::score::{self, Part};
use super::table::{Table, name};
use super::truth::Truth;
use super::{Detail, misconception};
use crate::cluster::Belief;
use crate::outcome::difference::{self, Line, Side};
use crate::outcome::names::covers;
use crate::scenario::{Prediction, Row};
use crate::value::Str;

/// What a file held for one question.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Serialize)]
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
    /// The beliefs under which this wrong answer would be fully right.
    pub misconceptions: Box<[Belief]>,
    pub adjusted: Option<Box<Adjusted>>,
    /// A digest of the answer as written, for telling whether it changed; 0 if blank.
    pub fingerprint: u32,
    /// From [`Detail::Differences`] on, a wrong answer against the outcome that it was marked on.
    pub lines: Box<[Line]>,
    /// With [`Detail::Full`], for every readable answer.
    pub review: Option<Box<Review>>,
    pub(super) truth: u32,
    pub(super) variant: u32,
}

/// An answer as it was read, and how its score came about.
#[derive(Clone, Debug)]
pub struct Review {
    /// Only what is asked, spelt as in a [`Truth`].
    pub predicted: Prediction,
    pub parts: Vec<Part>,
    /// A wrong answer as lines that are equal for answers that mean the same; else empty.
    pub canonical: Vec<String>,
}

impl Mark {
    /// Marks `answer` against the outcome that serves it best.
    pub(super) fn of(question: &Question, answer: Prediction, detail: Detail) -> Mark {
        let (at, share) = score::best(question, &answer);
        let (truth, score) = (&question.truths[at], score::points(question, share));
        let answered = if share == 1.0 { Answer::Right } else { Answer::Wrong };
        let mut mark =
            Mark { score, raw_score: score, answer: answered, truth: at as u32, ..Mark::default() };
        if answered == Answer::Wrong {
            mark.misconceptions = misconception::behind(question, &answer).into();
            if detail >= Detail::Differences {
                mark.lines = differences(question, &answer, truth).into();
            }
        }
        if detail == Detail::Full {
            mark.review = Some(Box::new(Review {
                parts: score::parts(&question.asked, &answer, truth),
                canonical: if share == 1.0 {
                    Vec::new()
                } else {
                    canonical(question, &answer, truth)
                },
                predicted: answer,
            }));
        }
        mark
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

    /// The outcome that it was marked on; without an answer, the question's first.
    pub fn truth<'q>(&self, question: &'q Question) -> &'q Truth {
        &question.as_put(self).truths[self.truth as usize]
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
    spelt.namespace.take_if(|_| table.real.iter().all(|real| real.namespace.is_none()));
    if let Some(status) = &mut spelt.status {
        let (first, rest) = status.split_at_checked(1).unwrap_or_default();
        let mut known = table.real.iter().flat_map(|real| &real.status);
        let known = known.find(|real| real.eq_ignore_ascii_case(status)).cloned();
        *status = known.unwrap_or_else(|| (first.to_uppercase() + rest).into());
    }
    spelt
}

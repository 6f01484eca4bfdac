//! The one formula that turns an answer into a score. `docs/grading.md` states it for people.

use super::table::{Table, Tally, count};
use super::{Cell, Question, Truth};
use crate::lang::Lang;
use crate::scenario::{Asked, Field, Prediction};

/// What one part of a score is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Aspect {
    Existence,
    Cell(Cell),
    Refusal,
}

/// One term of the formula. The parts' `earned` add up to the share that the answer gets before
/// rounding and all-or-nothing, and their `worth` to 1.
#[derive(Clone, Debug, PartialEq)]
pub struct Part {
    /// The table, or `Rejected`.
    section: Field,
    aspect: Aspect,
    /// Of the `real` pods or controllers, how many the answer has right in this aspect.
    pub right: u64,
    pub real: u64,
    /// How many it predicts that do not exist. They lower every part of their section.
    pub extra: u64,
    pub worth: f64,
    pub earned: f64,
}

impl Part {
    pub fn name(&self, lang: Lang) -> &'static str {
        let (english, korean) = match (self.section, self.aspect) {
            (_, Aspect::Refusal) => ("refused or not", "거부 여부"),
            (Field::Controllers, Aspect::Existence) => ("controllers", "컨트롤러"),
            (Field::Endpoints, Aspect::Existence) => ("endpoints", "엔드포인트"),
            (_, Aspect::Existence) => ("pods", "파드"),
            (Field::Controllers, Aspect::Cell(Cell::Owner)) => {
                ("controllers' owners", "컨트롤러의 소유자")
            }
            (_, Aspect::Cell(cell)) => match cell {
                Cell::Owner => ("owners", "소유자"),
                Cell::Labels => ("labels", "레이블"),
                Cell::Images => ("images", "이미지"),
                Cell::Status => ("status", "상태"),
                Cell::Ready => ("readiness", "준비 여부"),
                Cell::Node => ("nodes", "노드"),
                Cell::Born => ("survivor or new", "기존 파드인지 새 파드인지"),
                Cell::Desired => ("desired replicas", "원하는 레플리카 수"),
                Cell::MostPods => ("most pods", "최대 파드 수"),
                Cell::FewestAvailable => ("fewest available", "최소 가용 파드 수"),
            },
        };
        lang.pick(english, korean)
    }
}

/// The outcome that serves `answer` best, by its place in the question, and the share on it.
pub(super) fn best(question: &Question, answer: &Prediction) -> (usize, f64) {
    let mut best = (0, -1.0);
    for (at, truth) in question.truths.iter().enumerate() {
        match share(&question.asked, answer, truth) {
            1.0 => return (at, 1.0),
            share if share > best.1 => best = (at, share),
            _ => {}
        }
    }
    best
}

/// What a share of `question` is in points.
pub(super) fn points(question: &Question, share: f64) -> f64 {
    if share == 1.0 {
        return question.points;
    } else if question.all_or_nothing {
        return 0.0;
    }
    // Rounded down, so that only a fully right answer shows full marks. The tiny terms keep the
    // noise of binary fractions from moving a result across a hundredth.
    let hundredths = (question.points * share * 100.0 + 1e-9).floor();
    hundredths.min((question.points * 100.0 - 1e-6).floor().max(0.0)) / 100.0
}

pub(super) fn is_right(asked: &Asked, answer: &Prediction, truth: &Truth) -> bool {
    let is_as_long =
        |stated: &Option<Vec<_>>, real| stated.as_deref().map_or(0, count) == count(real);
    is_right_on_refusal(answer, truth)
        && is_as_long(&answer.pods, &truth.pods)
        && is_as_long(&answer.workloads, &truth.controllers)
        && share(asked, answer, truth) == 1.0
}

pub(super) fn is_right_on_refusal(answer: &Prediction, truth: &Truth) -> bool {
    answer.rejected.unwrap_or(false) == truth.rejected
}

/// What the refusal is worth, and what each of the other sections is.
fn weights(asked: &Asked, answer: &Prediction, truth: &Truth) -> (f64, f64) {
    let is_section = |field: &Field| !field.is_of_a_pod() && *field != Field::Rejected;
    match asked.fields().filter(is_section).count() as f64 {
        0.0 => (1.0, 0.0),
        // Most commands go through, so saying that one does earns nothing by itself.
        sections if !truth.rejected && answer.rejected != Some(true) => (0.0, 1.0 / sections),
        sections => (0.5, 0.5 / sections),
    }
}

/// The part of the points that an answer earns on one outcome: exactly 1 if it is fully right.
fn share(asked: &Asked, answer: &Prediction, truth: &Truth) -> f64 {
    let (refusal, section) = weights(asked, answer, truth);
    let mut lost = if is_right_on_refusal(answer, truth) { 0.0 } else { refusal };
    for table in Table::all(asked, answer, truth) {
        let (existence, cells) = table_shares(&table, table.tally(&table.pairing()));
        let (own, columns) = (table.existence_weight(), table.columns.len() as f64);
        lost += section * (1.0 - (own * existence + columns * cells) / (own + columns));
    }
    (1.0 - lost).max(0.0)
}

/// The shares for existence and for the cells, each from 0 to 1.
fn table_shares(table: &Table, Tally { real, paired, extra, right_cells }: Tally) -> (f64, f64) {
    if real == 0 {
        let share = f64::from(table.stated.is_some() && extra == 0);
        return (share, share);
    }
    // Each extra row cancels a right one, so listing a pod once per possibility gains nothing.
    let columns = table.columns.len() as u64;
    let cells = right_cells.saturating_sub(columns * extra) as f64 / (columns * real).max(1) as f64;
    (paired as f64 / (real + extra) as f64, cells)
}

/// The terms of [`share`], one by one.
pub(super) fn parts(asked: &Asked, answer: &Prediction, truth: &Truth) -> Vec<Part> {
    let (refusal, section) = weights(asked, answer, truth);
    let mut parts = Vec::new();
    for table in Table::all(asked, answer, truth) {
        let pairing = table.pairing();
        let tally @ Tally { real, extra, .. } = table.tally(&pairing);
        let (existence, cells) = table_shares(&table, tally);
        let columns = table.columns.len() as f64;
        let worth = section / (table.existence_weight() + columns);
        let mut add = |aspect, right, share: f64| {
            let earned = worth * share;
            parts.push(Part { section: table.field, aspect, right, real, extra, worth, earned });
        };
        if table.existence_weight() > 0.0 {
            add(Aspect::Existence, tally.paired, existence);
        }
        for &column in &table.columns {
            let links = pairing.links.iter().filter(|link| {
                table.is_right(column, &table.rows()[link.row], &table.real[link.group])
            });
            let right: u64 = links.map(|link| link.paired).sum();
            let its_part = match tally.right_cells {
                0 => 1.0,
                all => columns * right as f64 / all as f64,
            };
            add(Aspect::Cell(column), right, cells * its_part);
        }
    }
    if refusal > 0.0 {
        let right = is_right_on_refusal(answer, truth);
        parts.push(Part {
            section: Field::Rejected,
            aspect: Aspect::Refusal,
            right: right.into(),
            real: 1,
            extra: 0,
            worth: refusal,
            earned: refusal * f64::from(right),
        });
    }
    parts
}

//! What a question has a student fill in.

use itertools::Itertools;

use super::fields::{self, Field, Input, Term};
use crate::grade::Cell;
use crate::lang::Lang;
use crate::scenario::{Action, Field as Part, Scenario, Step};
use crate::value::Str;

pub struct Question {
    pub points: f64,
    pub all_or_nothing: bool,
    /// Whether the student says if the command is refused.
    pub rejected: bool,
    pub tables: Vec<Table>,
    /// The only labels that count, where the author named some.
    pub label_keys: Vec<Str>,
}

pub struct Table {
    /// Its key in an answer file.
    pub key: &'static str,
    pub label: &'static str,
    pub columns: Vec<Column>,
}

pub struct Column {
    pub term: Term,
    pub input: Input,
}

/// Each table's key, its label in English and Korean, and the columns that tell which rows exist.
#[rustfmt::skip]
const TABLES: [(Part, &str, [&str; 2], &[Field]); 4] = [
    (Part::Pods, "pods", ["Every pod that exists now", "지금 존재하는 모든 파드"], &[Field::Pod, Field::Count]),
    (Part::Controllers, "workloads", ["Every controller that exists now", "지금 존재하는 모든 컨트롤러"], &[Field::Controller]),
    (Part::Endpoints, "endpoints", ["Every endpoint of every Service", "모든 서비스의 모든 엔드포인트"], &[Field::Service, Field::Endpoint, Field::Count]),
    (Part::Path, "path", ["The extremes during this step", "이 단계가 진행되는 동안의 최댓값과 최솟값"], &[Field::Rollout]),
];

impl Question {
    pub fn new(scenario: &Scenario, step: &Step, lang: Lang) -> Option<Question> {
        let ask = step.ask.as_ref()?;
        let column =
            |field: Field| Column { term: field.term(lang), input: field.input(scenario, lang) };
        let asked = TABLES.into_iter().filter(|(part, ..)| ask.asked.has(*part));
        let tables = asked.map(|(part, key, [english, korean], first)| {
            let cells = Cell::all_in(part, &ask.asked).into_iter().map(Field::Cell);
            let columns = first.iter().copied().chain(cells).map(column).collect();
            Table { key, label: lang.pick(english, korean), columns }
        });
        let tables = tables.collect_vec();
        let is_command = matches!(step.action, Action::Run { .. } | Action::Apply { .. });
        let rejected = ask.asked.has(Part::Rejected) && (is_command || tables.is_empty());
        Some(Question {
            points: ask.points,
            all_or_nothing: ask.all_or_nothing,
            rejected,
            tables,
            label_keys: ask.asked.label_keys.clone(),
        })
    }

    /// Its points, and whether part of them can be earned.
    pub fn worth(&self, lang: Lang) -> String {
        let strict = lang.pick(", all or nothing", ", 부분 점수 없음");
        points(self.points, lang) + if self.all_or_nothing { strict } else { "" }
    }
}

impl Table {
    pub fn sample_row(&self) -> String {
        let cells = self.columns.iter().map(|own| format!("{}: {}", own.term.key, own.term.sample));
        format!("{{{}}}", cells.format(", "))
    }
}

pub fn points(points: f64, lang: Lang) -> String {
    format!("{points}{}", lang.pick(if points == 1.0 { " point" } else { " points" }, "점"))
}

/// Stands before [`Question::label_keys`].
pub fn only_labels(lang: Lang) -> &'static str {
    lang.pick("Of the labels, only these keys are asked:", "레이블은 다음 키만 적으면 됩니다:")
}

pub fn legend_heading(lang: Lang) -> &'static str {
    lang.pick("What is asked", "답에 적는 항목")
}

/// Each thing that any of the questions asks, once.
pub fn legend<'q>(questions: impl Iterator<Item = &'q Question>, lang: Lang) -> Vec<Term> {
    let terms = questions.flat_map(|question| {
        let columns = question.tables.iter().flat_map(|table| &table.columns);
        let rejected = question.rejected.then(|| fields::rejected(lang));
        rejected.into_iter().chain(columns.map(|column| column.term))
    });
    terms.unique_by(|term| term.meaning).collect()
}

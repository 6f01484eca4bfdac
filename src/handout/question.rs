//! What a question has a student fill in.

use itertools::Itertools;

use super::fields::{self, Field, Input, Term};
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

/// The columns that follow a pod's name and count, each if its part is asked.
const POD_DETAILS: [(Part, Field); 7] = [
    (Part::Owners, Field::Owner),
    (Part::Labels, Field::Labels),
    (Part::Images, Field::Images),
    (Part::Status, Field::Status),
    (Part::Ready, Field::Ready),
    (Part::Node, Field::Node),
    (Part::Born, Field::Born),
];

impl Question {
    pub fn new(scenario: &Scenario, step: &Step, lang: Lang) -> Option<Question> {
        let ask = step.ask.as_ref()?;
        let asks = |part| ask.asked.has(part);
        let column =
            |field: Field| Column { term: field.term(lang), input: field.input(scenario, lang) };
        let mut tables = Vec::new();
        if asks(Part::Pods) {
            let details = POD_DETAILS.iter().filter(|(part, _)| asks(*part)).map(|(_, own)| *own);
            let columns = [Field::Pod, Field::Count].into_iter().chain(details).map(column);
            let label = lang.pick("Every pod that exists now", "지금 존재하는 모든 파드");
            tables.push(Table { key: "pods", label, columns: columns.collect() });
        }
        if asks(Part::Controllers) {
            let columns = [Field::Controller, Field::Owner, Field::Desired].map(column);
            let label =
                lang.pick("Every controller that exists now", "지금 존재하는 모든 컨트롤러");
            tables.push(Table { key: "workloads", label, columns: columns.into() });
        }
        if asks(Part::Endpoints) {
            let columns = [Field::Service, Field::Endpoint, Field::Count].map(column);
            let label =
                lang.pick("Every endpoint of every Service", "모든 서비스의 모든 엔드포인트");
            tables.push(Table { key: "endpoints", label, columns: columns.into() });
        }
        if asks(Part::Path) {
            let columns = [Field::Rollout, Field::MostPods, Field::FewestAvailable].map(column);
            let label = lang
                .pick("The extremes during this step", "이 단계가 진행되는 동안의 최댓값과 최솟값");
            tables.push(Table { key: "path", label, columns: columns.into() });
        }
        let is_command = matches!(step.action, Action::Run { .. } | Action::Apply { .. });
        let rejected = asks(Part::Rejected) && (is_command || tables.is_empty());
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
    // A sum of decimal fractions has noise in its last digits.
    let points = (points * 1e6).round() / 1e6;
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

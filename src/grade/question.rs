//! One question, with its right answers and the wrong ones that misconceptions lead to.

use std::sync::{Arc, OnceLock};

use itertools::Itertools;
use rustc_hash::{FxHashMap, FxHashSet};

use super::memo::Memo;
use super::misconception::Mistake;
use super::{Mark, Truth};
use crate::cluster::Belief;
use crate::lang::Prose;
use crate::outcome::difference::row_text;
use crate::scenario::{Ask, Asked, Row, Scenario, Step};
use crate::value::Str;

/// A step that asks for a prediction.
#[derive(Debug)]
pub struct Question {
    pub scenario: Str,
    /// The scenario's title.
    pub title: Option<Prose>,
    pub step: Str,
    /// The step's number, from 1.
    pub number: u32,
    /// The step's action, on one line.
    pub action: Str,
    pub note: Option<Prose>,
    pub explanation: Option<Prose>,
    pub points: f64,
    pub all_or_nothing: bool,
    pub asked: Asked,
    /// Every fully right answer; never empty.
    pub truths: Vec<Truth>,
    /// The choices that it was made with, if its exercise has parameters.
    pub variant: Option<Str>,
    /// The same question in the other variants that students have, by their place.
    pub(super) other_variants: FxHashMap<usize, Question>,
    fingerprint: OnceLock<u32>,
    pub(super) mistakes: Vec<Mistake>,
    /// The names of the scenario's pods and workloads, which are never read as random.
    pub(super) real_names: Arc<FxHashSet<Str>>,
    /// Whether the exercise has used several namespaces, so that a stated one counts.
    pub(super) has_namespaces: bool,
    pub(super) memo: Memo,
}

impl Question {
    /// `scenario/step`, as reports and the adjustments file call it.
    pub fn name(&self) -> String {
        format!("{}/{}", self.scenario, self.step)
    }

    /// The wrong beliefs that lead to a wrong answer here.
    pub fn catches(&self) -> Vec<Belief> {
        let beliefs = self.mistakes.iter().flat_map(|mistake| &mistake.beliefs);
        beliefs.copied().sorted().dedup().collect()
    }

    /// The question as it was put to the student who has `mark`.
    pub fn as_put(&self, mark: &Mark) -> &Question {
        self.other_variants.get(&mark.variant()).unwrap_or(self)
    }

    /// The question in each variant that is ready for marking, with the variant's place.
    pub fn variants(&self) -> impl Iterator<Item = (usize, &Question)> {
        std::iter::once((0, self)).chain(self.other_variants.iter().map(|(at, own)| (*at, own)))
    }

    /// A digest of what is asked and of the right answers, for telling whether either changed.
    pub fn fingerprint(&self) -> u32 {
        *self.fingerprint.get_or_init(|| {
            let truths = self.answer_texts();
            let asked = self.asked.fields().map(|field| -> &str { field.name() });
            let texts = asked.chain(self.asked.label_keys.iter().map(Str::as_str));
            let texts = texts.chain(truths.iter().map(String::as_str));
            texts.fold(1 + u32::from(self.all_or_nothing), super::fingerprint)
        })
    }

    /// Each right answer as a text, sorted.
    pub fn answer_texts(&self) -> Vec<String> {
        self.written(|row| row_text(row, row.count.into()))
    }

    /// As [`Question::answer_texts`], without names, labels and images.
    pub fn answer_shapes(&self) -> Vec<String> {
        self.written(|row| {
            let mut bare = Row { name: None, namespace: None, service: None, ..row.clone() };
            (bare.labels, bare.images) = Default::default();
            bare.owner.iter_mut().flatten().for_each(|owner| owner.name = Str::default());
            row_text(&bare, row.count.into())
        })
    }

    fn written(&self, write: impl Fn(&Row) -> String) -> Vec<String> {
        let text = |truth: &Truth| {
            let mut rows = truth.tables().into_iter().flatten().map(&write).sorted();
            format!("{} {}", truth.rejected, rows.join("\n"))
        };
        self.truths.iter().map(text).sorted().collect()
    }

    pub(super) fn new(scenario: &Scenario, step: &Step, ask: &Ask) -> Question {
        Question {
            scenario: scenario.id.clone(),
            title: scenario.title.clone(),
            step: step.id.clone(),
            number: step.number,
            action: step.action.to_string().into(),
            note: step.note.clone(),
            explanation: step.explanation.clone(),
            points: ask.points,
            all_or_nothing: ask.all_or_nothing,
            asked: ask.asked.clone(),
            truths: Vec::new(),
            variant: scenario.has_parameters().then(|| scenario.variant.to_string().into()),
            other_variants: FxHashMap::default(),
            fingerprint: OnceLock::new(),
            mistakes: Vec::new(),
            real_names: Arc::default(),
            has_namespaces: false,
            memo: Memo::default(),
        }
    }
}

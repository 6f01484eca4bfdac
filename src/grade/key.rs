//! The answer key: every question with its possible outcomes, made ready for marking.

use std::sync::{Arc, OnceLock};

use itertools::Itertools;
use rustc_hash::{FxHashMap, FxHashSet};

use super::misconception::{self, Mistake};
use super::nodes::AlikeNodes;
use super::truth::{Family, Truth, large_families};
use super::{Exercise, Mark, Secret};
use crate::api::Kind;
use crate::cluster::Belief;
use crate::explore::{Exploration, Options, StepResult};
use crate::lang::Prose;
use crate::outcome::Outcome;
use crate::outcome::difference::row_text;
use crate::scenario::{Ask, Asked, Field, Row, Scenario, Step};
use crate::source::Diagnostic;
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
    other_variants: FxHashMap<usize, Question>,
    fingerprint: OnceLock<u32>,
    pub(super) mistakes: Vec<Mistake>,
    /// The names of the scenario's pods and workloads, which are never read as random.
    pub(super) real_names: Arc<FxHashSet<Str>>,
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
        }
    }
}

/// One run of a scenario, as it really goes or under a belief, that gives each step's answers.
pub(super) struct Course<'a> {
    pub exploration: Exploration<'a>,
    nodes: AlikeNodes<'a>,
    large_families: Vec<Family>,
}

impl<'a> Course<'a> {
    pub fn start(scenario: &'a Scenario, options: Options) -> Result<Self, Diagnostic> {
        let exploration = Exploration::start(scenario, options)?;
        Ok(Course { exploration, nodes: AlikeNodes::of(scenario), large_families: Vec::new() })
    }

    /// Does the next step. Its result is for [`Course::truths`].
    pub fn step(&mut self, step: &Step) -> Result<StepResult, Diagnostic> {
        let result = self.exploration.step(step)?;
        self.nodes.watch(&self.exploration);
        let (first, others) = result.outcomes.split_first().expect("a step has an outcome");
        for family in large_families(first) {
            let is_sure = |other| large_families(other).contains(&family);
            if !self.large_families.contains(&family) && others.iter().all(is_sure) {
                self.large_families.push(family);
            }
        }
        Ok(result)
    }

    /// The distinct answers to `question` that the last step's `result` makes right.
    pub fn truths(&self, question: &Question, result: StepResult) -> Result<Vec<Truth>, String> {
        let mut reasons = result.reasons.into_iter();
        let truth = |outcome| Truth {
            reasons: reasons.next().unwrap_or_default().into(),
            ..Truth::of(outcome, &question.asked, question.number, &self.large_families)
        };
        let truths = result.outcomes.into_iter().map(truth).unique_by(Truth::answer).collect();
        match question.asked.has(Field::Node) {
            true => self.nodes.with_swaps(truths),
            false => Ok(truths),
        }
    }
}

/// The questions of a scenario, or why it cannot be marked fairly. It is run once as it really
/// goes, and once under each wrong belief.
pub fn questions(scenario: &Scenario) -> Result<Vec<Question>, Diagnostic> {
    let mut questions = true_questions(scenario)?;
    if !questions.is_empty() {
        misconception::predict(scenario, &mut questions);
    }
    Ok(questions)
}

/// As [`questions`], without the wrong beliefs.
pub(super) fn true_questions(scenario: &Scenario) -> Result<Vec<Question>, Diagnostic> {
    let Some(last) = scenario.steps.iter().rposition(|step| step.ask.is_some()) else {
        return Ok(Vec::new());
    };
    let mut course = Course::start(scenario, Options { trace: true, ..Options::default() })?;
    let initial = course.exploration.clusters().flat_map(|cluster| cluster.objects());
    let initial =
        initial.filter(|object| object.kind() == Kind::Pod || object.as_workload().is_some());
    let mut real_names: FxHashSet<Str> = initial.map(|object| object.meta.name.clone()).collect();
    let mut questions = Vec::new();
    for step in &scenario.steps[..=last] {
        let result = course.step(step)?;
        for Outcome { pods, workloads, .. } in &result.outcomes {
            let names = pods.iter().map(|pod| &pod.name).chain(workloads.iter().map(|w| &w.name));
            real_names.extend(names.filter(|name| !name.contains('#')).cloned());
        }
        let Some(ask) = &step.ask else { continue };
        let mut question = Question::new(scenario, step, ask);
        if ask.asked.has(Field::Labels) {
            question.asked.hashed_label_keys = hashed_label_keys(&result.outcomes);
        }
        question.truths = course.truths(&question, result).map_err(|why| {
            Diagnostic::new(&scenario.path, ask.span, format!("`node` cannot be asked: {why}"))
                .with_fix("leave `node` out of `fields`, or use fewer nodes that are alike")
        })?;
        if ask.asked.has(Field::Path) && question.truths.iter().any(|truth| truth.path.is_empty()) {
            let cause = "`path` cannot be asked: no Deployment, StatefulSet or DaemonSet is left";
            return Err(Diagnostic::new(&scenario.path, ask.span, cause)
                .with_fix("leave `path` out of `fields`"));
        }
        questions.push(question);
    }
    let real_names = Arc::new(real_names);
    questions.iter_mut().for_each(|question| question.real_names = real_names.clone());
    Ok(questions)
}

/// The labels that `kubectl rolling-update` adds, whose key is the user's choice.
fn hashed_label_keys(outcomes: &[Outcome]) -> Vec<Str> {
    let is_hash = |value: &str| {
        let value = value.strip_suffix("-orig").unwrap_or(value);
        value.len() == 32 && value.bytes().all(|byte| byte.is_ascii_hexdigit())
    };
    let labels = outcomes.iter().flat_map(|each| &each.pods).flat_map(|pod| pod.labels.texts());
    labels.filter(|(_, value)| is_hash(value)).map(|(key, _)| key.into()).unique().collect()
}

/// Every question of a set of exercises.
#[derive(Debug)]
pub struct Key {
    questions: Vec<Question>,
    exercises: Vec<Exercise>,
    pub(super) exercise_places: FxHashMap<Str, usize>,
    /// Scenario id, then step id, to the place in `questions`.
    pub(super) places: FxHashMap<Str, FxHashMap<Str, usize>>,
}

impl Key {
    /// The key to `questions`, whose scenario ids name one scenario each.
    pub fn new(questions: Vec<Question>) -> Key {
        let mut places: FxHashMap<Str, FxHashMap<Str, usize>> = FxHashMap::default();
        for (at, question) in questions.iter().enumerate() {
            places.entry(question.scenario.clone()).or_default().insert(question.step.clone(), at);
        }
        Key { questions, places, exercises: Vec::new(), exercise_places: FxHashMap::default() }
    }

    /// The key to whole exercises, each with the questions of its first variant.
    pub fn of_exercises(all: Vec<(Exercise, Vec<Question>)>) -> Key {
        let (mut exercises, mut questions) = (Vec::new(), Vec::new());
        for (mut exercise, own) in all {
            exercise.places = questions.len()..questions.len() + own.len();
            exercises.push(exercise);
            questions.extend(own);
        }
        let exercise_places = exercises.iter().map(|own| own.id.clone()).zip(0..).collect();
        Key { exercises, exercise_places, ..Key::new(questions) }
    }

    pub fn exercises(&self) -> &[Exercise] {
        &self.exercises
    }

    /// The place of `student`'s variant of each exercise.
    pub fn variants_of(&self, secret: &Secret, student: &str) -> Vec<usize> {
        let place = |own: &Exercise| {
            own.variants.first().map_or(0, |any| secret.variant(student, &own.id, &any.variant))
        };
        self.exercises.iter().map(place).collect()
    }

    /// Makes a further variant of the exercise at `exercise` ready for marking.
    pub fn add_variant(&mut self, exercise: usize, variant: usize, questions: Vec<Question>) {
        let firsts = &mut self.questions[self.exercises[exercise].places.clone()];
        for (first, question) in firsts.iter_mut().zip(questions) {
            first.other_variants.insert(variant, question);
        }
    }

    /// A blank mark for each question. `variants` has a place per exercise, or none for the first.
    pub(super) fn blank_marks(&self, variants: &[usize]) -> Vec<Mark> {
        let mut marks = vec![Mark::default(); self.questions.len()];
        for (exercise, &variant) in self.exercises.iter().zip(variants) {
            let own = &mut marks[exercise.places.clone()];
            own.iter_mut().for_each(|mark| mark.variant = variant as u32);
        }
        marks
    }

    /// Those of each exercise's first variant; [`Question::as_put`] gives a student's own.
    pub fn questions(&self) -> &[Question] {
        &self.questions
    }

    /// The score of a fully right answer file, before any question is voided.
    pub fn max(&self) -> f64 {
        super::total(self.questions.iter().map(|question| question.points))
    }
}

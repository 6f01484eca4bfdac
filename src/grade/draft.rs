//! Makes a scenario's questions from a run of it.

use std::sync::Arc;

use itertools::Itertools;
use rustc_hash::FxHashSet;

use super::course::Course;
use super::occasions::Occasions;
use super::{Question, misconception};
use crate::api::Kind;
use crate::cluster::Belief;
use crate::explore::{Exploration, Options, StepResult};
use crate::outcome::Outcome;
use crate::scenario::{Ask, Field, Scenario, Step};
use crate::source::Diagnostic;
use crate::value::Str;

/// The questions of a scenario, or why it cannot be marked fairly.
pub fn questions(scenario: &Scenario) -> Result<Vec<Question>, Diagnostic> {
    Draft::of(scenario)?.finish()
}

/// The questions so far of a scenario that is being run with [`Options::trace`].
pub struct Draft<'a> {
    scenario: &'a Scenario,
    /// The number of the last step that is a question, or 0.
    last: u32,
    course: Course<'a>,
    occasions: Occasions,
    real_names: FxHashSet<Str>,
    /// Those that have held a pod, a workload or a Service.
    namespaces: FxHashSet<Str>,
    questions: Vec<Question>,
    /// The first question that cannot be marked fairly.
    fault: Option<Diagnostic>,
}

impl<'a> Draft<'a> {
    /// Runs `scenario` up to its last question.
    pub fn of(scenario: &'a Scenario) -> Result<Self, Diagnostic> {
        let options = Options { trace: true, ..Options::default() };
        let mut exploration = Exploration::start(scenario, options)?;
        let mut draft = Draft::new(scenario, &exploration);
        for step in &scenario.steps[..draft.last as usize] {
            let result = exploration.step(step)?;
            draft.note(step, &exploration, &result);
        }
        Ok(draft)
    }

    /// `exploration` has done no step yet.
    pub fn new(scenario: &'a Scenario, exploration: &Exploration) -> Self {
        let initial = exploration.clusters().flat_map(|cluster| cluster.objects());
        let initial = initial
            .filter(|object| object.kind() == Kind::Pod || object.as_workload().is_some())
            .collect_vec();
        let mut occasions = Occasions::default();
        occasions.note_states(exploration, 0);
        let last = scenario.steps.iter().rfind(|step| step.ask.is_some());
        Draft {
            scenario,
            last: last.map_or(0, |step| step.number),
            course: Course::of(scenario),
            occasions,
            real_names: initial.iter().map(|object| object.meta.name.clone()).collect(),
            namespaces: initial.iter().map(|object| object.meta.namespace.clone()).collect(),
            questions: Vec::new(),
            fault: None,
        }
    }

    /// Takes in the `step` that `exploration` has just done.
    pub fn note(&mut self, step: &Step, exploration: &Exploration, result: &StepResult) {
        if step.number > self.last || self.fault.is_some() {
            return;
        }
        self.course.watch(result);
        self.occasions.note_action(&step.action);
        self.occasions.note_states(exploration, step.number);
        for Outcome { pods, workloads, endpoints, .. } in &result.outcomes {
            let names = pods.iter().map(|pod| &pod.name).chain(workloads.iter().map(|w| &w.name));
            self.real_names.extend(names.filter(|name| !name.contains('#')).cloned());
            let homes =
                pods.iter().map(|pod| &pod.namespace).chain(workloads.iter().map(|w| &w.namespace));
            let homes = homes.chain(endpoints.iter().map(|service| &service.namespace));
            self.namespaces.extend(homes.dedup().cloned());
        }
        let Some(ask) = &step.ask else { return };
        match self.question(step, ask, result) {
            Ok(question) => self.questions.push(question),
            Err(fault) => self.fault = Some(fault),
        }
    }

    fn question(
        &self,
        step: &Step,
        ask: &Ask,
        result: &StepResult,
    ) -> Result<Question, Diagnostic> {
        let fault =
            |cause, fix| Diagnostic::new(&self.scenario.path, ask.span, cause).with_fix(fix);
        let mut question = Question::new(self.scenario, step, ask);
        question.has_namespaces = self.namespaces.len() > 1;
        if ask.asked.has(Field::Labels) {
            question.asked.hashed_label_keys = hashed_label_keys(&result.outcomes);
        }
        question.truths = self.course.truths(&question, result.clone()).map_err(|why| {
            let fix = "leave `node` out of `fields`, or use fewer nodes that are alike";
            fault(format!("`node` cannot be asked: {why}"), fix)
        })?;
        if ask.asked.has(Field::Path) && question.truths.iter().any(|truth| truth.path.is_empty()) {
            let cause = "`path` cannot be asked: no Deployment, StatefulSet or DaemonSet is left";
            return Err(fault(cause.into(), "leave `path` out of `fields`"));
        }
        Ok(question)
    }

    /// The questions, after a run under each wrong belief that the scenario gives an occasion.
    pub fn finish(self) -> Result<Vec<Question>, Diagnostic> {
        let beliefs = self.occasions.beliefs();
        self.finish_under(&beliefs)
    }

    /// The questions, with the wrong answers of just these `beliefs`.
    pub fn finish_under(self, beliefs: &[Belief]) -> Result<Vec<Question>, Diagnostic> {
        self.fault.map_or(Ok(()), Err)?;
        let (mut questions, real_names) = (self.questions, Arc::new(self.real_names));
        questions.iter_mut().for_each(|question| question.real_names = real_names.clone());
        if !questions.is_empty() {
            misconception::predict(self.scenario, beliefs, &mut questions);
        }
        Ok(questions)
    }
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

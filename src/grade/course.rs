//! Turns the outcomes of a run, as it really goes or under a belief, into each step's answers.

use itertools::Itertools;

use super::Question;
use super::families::Families;
use super::nodes::with_swaps;
use super::truth::Truth;
use crate::explore::StepResult;
use crate::scenario::{Field, Scenario};

/// What the steps so far mean for how an answer is written.
pub(super) struct Course<'a> {
    scenario: &'a Scenario,
    families: Families,
}

impl<'a> Course<'a> {
    pub fn of(scenario: &'a Scenario) -> Self {
        Course { scenario, families: Families::default() }
    }

    /// Takes in the `result` of the next step.
    pub fn watch(&mut self, result: &StepResult) {
        self.families.watch(&result.outcomes);
    }

    /// The distinct answers to `question` that the last step's `result` makes right.
    pub fn truths(&self, question: &Question, result: StepResult) -> Result<Vec<Truth>, String> {
        let mut reasons = result.reasons.into_iter();
        let truth = |outcome| Truth {
            reasons: reasons.next().unwrap_or_default().into(),
            ..Truth::of(outcome, &question.asked, question.number, &self.families)
        };
        let mut truths = result.outcomes.into_iter().map(truth).collect_vec();
        if truths.len() > 1 {
            truths = truths.into_iter().unique_by(Truth::answer).collect();
        }
        match question.asked.has(Field::Node) {
            true => with_swaps(self.scenario, truths),
            false => Ok(truths),
        }
    }
}

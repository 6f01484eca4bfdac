//! Turns the outcomes of a run, as it really goes or under a belief, into each step's answers.

use itertools::Itertools;

use super::Question;
use super::nodes::with_swaps;
use super::truth::{Family, Truth, large_families};
use crate::explore::StepResult;
use crate::scenario::{Field, Scenario};

/// What the steps so far mean for how an answer is written.
pub(super) struct Course<'a> {
    scenario: &'a Scenario,
    large_families: Vec<Family>,
}

impl<'a> Course<'a> {
    pub fn of(scenario: &'a Scenario) -> Self {
        Course { scenario, large_families: Vec::new() }
    }

    /// Takes in the `result` of the next step.
    pub fn watch(&mut self, result: &StepResult) {
        let (first, others) = result.outcomes.split_first().expect("a step has an outcome");
        for family in large_families(first) {
            let is_sure = |other| large_families(other).contains(&family);
            if !self.large_families.contains(&family) && others.iter().all(is_sure) {
                self.large_families.push(family);
            }
        }
    }

    /// The distinct answers to `question` that the last step's `result` makes right.
    pub fn truths(&self, question: &Question, result: StepResult) -> Result<Vec<Truth>, String> {
        let mut reasons = result.reasons.into_iter();
        let truth = |outcome| Truth {
            reasons: reasons.next().unwrap_or_default().into(),
            ..Truth::of(outcome, &question.asked, question.number, &self.large_families)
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

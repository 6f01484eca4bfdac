//! Which wrong beliefs explain a wrong answer.

use itertools::{Itertools, izip};
use rustc_hash::FxHashMap;

use super::course::Course;
use super::{Question, Truth, score};
use crate::cluster::Belief;
use crate::explore::{Exploration, Options};
use crate::scenario::{Prediction, Scenario};

/// An answer that no real outcome makes right, and the beliefs under which one would.
#[derive(Debug)]
pub(super) struct Mistake {
    pub truth: Truth,
    pub beliefs: Vec<Belief>,
}

/// Gives each of a scenario's questions the wrong answers that `beliefs` lead to.
pub(super) fn predict(scenario: &Scenario, beliefs: &[Belief], questions: &mut [Question]) {
    // Per question, each known answer with its place among the mistakes; a right one has none.
    let right = |question: &Question| -> FxHashMap<_, Option<usize>> {
        question.truths.iter().map(|truth| (truth.answer(), None)).collect()
    };
    let mut known = questions.iter().map(right).collect_vec();
    for &belief in beliefs {
        let believed = truths_under(belief, scenario, questions);
        for (question, known, mut truths) in izip!(&mut *questions, &mut known, believed) {
            truths.retain(|truth| known.get(&truth.answer()) != Some(&None));
            for truth in with_real_refusals(truths, question) {
                let place = *known.entry(truth.answer()).or_insert_with(|| {
                    question.mistakes.push(Mistake { truth, beliefs: Vec::new() });
                    Some(question.mistakes.len() - 1)
                });
                let beliefs = place.map(|place| &mut question.mistakes[place].beliefs);
                if let Some(beliefs) = beliefs.filter(|all| all.last() != Some(&belief)) {
                    beliefs.push(belief);
                }
            }
        }
    }
}

/// A belief can take away the pod that a later command names. Its holder need not conclude that
/// the command fails, so each answer also comes with the refusal as it really is.
fn with_real_refusals(mut truths: Vec<Truth>, question: &Question) -> Vec<Truth> {
    let can_be = |rejected| question.truths.iter().any(|real| real.rejected == rejected);
    let turned = truths.iter().filter(|truth| can_be(!truth.rejected));
    let turned = turned.map(|truth| Truth { rejected: !truth.rejected, ..truth.clone() });
    truths.extend(turned.collect_vec());
    truths
}

/// Per question, the answers that `belief` gives. It gives none once a step cannot be run under it.
fn truths_under(belief: Belief, scenario: &Scenario, questions: &[Question]) -> Vec<Vec<Truth>> {
    let options = Options { belief: Some(belief), ..Options::default() };
    let Ok(mut exploration) = Exploration::start(scenario, options) else { return Vec::new() };
    let (mut course, mut steps) = (Course::of(scenario), scenario.steps.iter());
    let truths = |question: &Question| loop {
        let step = steps.next()?;
        let result = exploration.step(step).ok()?;
        course.watch(&result);
        if step.number == question.number {
            return Some(course.truths(question, result).unwrap_or_default());
        }
    };
    questions.iter().map_while(truths).collect()
}

/// The beliefs under which a wrong `answer` is fully right.
pub(super) fn behind(question: &Question, answer: &Prediction) -> Vec<Belief> {
    let fits = |mistake: &&Mistake| score::is_right(&question.asked, answer, &mistake.truth);
    let fitting = question.mistakes.iter().filter(fits);
    let mut beliefs = fitting.flat_map(|mistake| &mistake.beliefs).copied().collect_vec();
    beliefs.sort();
    beliefs.dedup();
    beliefs
}

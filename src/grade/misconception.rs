//! Which wrong beliefs explain a wrong answer.

use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::key::{Course, Question};
use super::score;
use super::truth::Truth;
use crate::api::Kind;
use crate::cluster::Belief;
use crate::explore::{Exploration, Options};
use crate::scenario::{Action, Prediction, Scenario};

/// An answer that no real outcome makes right, and the beliefs under which one would.
#[derive(Debug)]
pub(super) struct Mistake {
    pub truth: Truth,
    pub beliefs: Vec<Belief>,
}

/// Gives each of a scenario's questions the wrong answers that the beliefs lead to.
pub(super) fn predict(scenario: &Scenario, questions: &mut [Question]) {
    // Per question, each known answer with its place among the mistakes; a right one has none.
    let right = |question: &Question| -> FxHashMap<_, Option<usize>> {
        question.truths.iter().map(|truth| (truth.answer(), None)).collect()
    };
    let mut known = questions.iter().map(right).collect_vec();
    for belief in worth_running(scenario) {
        let believed = truths_under(belief, scenario, questions);
        for ((question, known), truths) in questions.iter_mut().zip(&mut known).zip(believed) {
            // A belief can take away the pod that a later command names. Its holder need not
            // conclude that the command fails.
            let refusals =
                question.truths.iter().map(|truth| truth.rejected).unique().collect_vec();
            for truth in truths {
                for &rejected in refusals.iter().chain([&truth.rejected]) {
                    let truth = Truth { rejected, ..truth.clone() };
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
}

/// All beliefs but those about something that the scenario never has.
fn worth_running(scenario: &Scenario) -> Vec<Belief> {
    let Ok(mut exploration) = Exploration::start(scenario, Options::default()) else {
        return Vec::new();
    };
    let (mut has_deployment, mut has_stateful_set, mut has_taint) = (false, false, false);
    let mut steps = scenario.steps.iter();
    loop {
        for cluster in exploration.clusters() {
            has_deployment |= cluster.all(Kind::Deployment).next().is_some();
            has_stateful_set |= cluster.all(Kind::StatefulSet).next().is_some();
            has_taint |= cluster.all(Kind::Node).any(|node| !node.taints().is_empty());
        }
        if steps.next().is_none_or(|step| exploration.step(step).is_err()) {
            break;
        }
    }
    let mut actions = scenario.steps.iter().map(|step| &step.action);
    let has_unready = actions.clone().any(|action| matches!(action, Action::Unready(_)));
    let has_dead_node = actions.any(|action| matches!(action, Action::NodeDown(_)));
    let has_occasion = |belief: &Belief| match belief {
        Belief::DeploymentOwnsPods
        | Belief::OldReplicaSetIsDeleted
        | Belief::FailedRolloutRollsBack => has_deployment,
        Belief::StatefulSetPodGetsNewName => has_stateful_set,
        Belief::CordonEvicts | Belief::NoScheduleEvicts => has_taint,
        Belief::UnreadyPodIsReplaced => has_unready,
        Belief::DeadNodeIsEmptiedAtOnce => has_dead_node,
        _ => true,
    };
    Belief::ALL.iter().copied().filter(has_occasion).collect()
}

/// Per question, the answers that `belief` gives. It gives none once a step cannot be run under it.
fn truths_under(belief: Belief, scenario: &Scenario, questions: &[Question]) -> Vec<Vec<Truth>> {
    let options = Options { belief: Some(belief), ..Options::default() };
    let Ok(mut course) = Course::start(scenario, options) else { return Vec::new() };
    let mut steps = scenario.steps.iter();
    let truths = |question: &Question| loop {
        let step = steps.next()?;
        let result = course.step(step).ok()?;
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

//! The answer key: every question with its possible outcomes, made ready for marking.

use itertools::Itertools;
use rustc_hash::{FxHashMap, FxHashSet};

use crate::cluster::split_handle;
use crate::explore::StepResult;
use crate::outcome::group::{Group, group};
use crate::outcome::names::without_last_number;
use crate::outcome::{Outcome, PodRow, WorkloadRow};
use crate::scenario::Scenario;
use crate::value::Str;

/// A step that asks for a prediction.
#[derive(Debug)]
pub struct Question {
    pub scenario: Str,
    pub step: Str,
    pub points: f64,
    pub(super) truths: Vec<Truth>,
}

/// One possible outcome, reduced to what is asked.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) struct Truth {
    pub rejected: bool,
    pub groups: Vec<Group>,
    /// Per group, whether a `*` in the name of its owner could also mean another.
    pub owner_needs_number: Vec<bool>,
    /// Whether the pods lie in several namespaces, so that a stated one tells them apart.
    pub spans_namespaces: bool,
    pub workloads: Vec<WorkloadRow>,
}

/// The namespace, kind and prefix of generated workloads, such as a Deployment's ReplicaSets.
type Family<'a> = (&'a str, &'a str, &'a str);

/// The families of which `outcome` shows that they have had a second member.
fn large_families(outcome: &Outcome) -> FxHashSet<Family<'_>> {
    let families = outcome.workloads.iter().filter_map(|workload| {
        let (prefix, _) = split_handle(&workload.name).filter(|(_, number)| *number > 1)?;
        Some((workload.namespace.as_str(), workload.kind.name(), prefix))
    });
    families.collect()
}

impl Truth {
    /// `earlier` holds the families that surely had a second member in an earlier step.
    fn of(outcome: &Outcome, earlier: &FxHashSet<Family>) -> Truth {
        let groups = group(outcome.pods.iter().map(|pod| PodRow {
            name: without_last_number(&pod.name),
            namespace: pod.namespace.clone(),
            owner: pod.owner.clone(),
            ..PodRow::default()
        }));
        let now = large_families(outcome);
        let needs_number = |Group { pod, .. }: &Group| {
            let owner = pod.owner.as_ref()?;
            let (prefix, number) = split_handle(&owner.name)?;
            let family = (pod.namespace.as_str(), owner.kind.as_str(), prefix);
            Some(number > 1 || now.contains(&family) || earlier.contains(&family))
        };
        Truth {
            rejected: outcome.rejected,
            owner_needs_number: groups
                .iter()
                .map(|pods| needs_number(pods) == Some(true))
                .collect(),
            spans_namespaces: !groups.iter().map(|pods| &pods.pod.namespace).all_equal(),
            groups,
            workloads: outcome.workloads.clone(),
        }
    }
}

/// The questions of a scenario that gave these results, one per step.
pub fn questions(scenario: &Scenario, results: &[StepResult]) -> Vec<Question> {
    let mut earlier = FxHashSet::default();
    let mut questions = Vec::new();
    for (step, StepResult { outcomes, .. }) in scenario.steps.iter().zip(results) {
        if let Some(ask) = &step.ask {
            let truths = outcomes.iter().map(|outcome| Truth::of(outcome, &earlier));
            questions.push(Question {
                scenario: scenario.id.clone(),
                step: step.id.clone(),
                points: ask.points,
                truths: truths.unique().collect(),
            });
        }
        let in_every_outcome = outcomes.iter().map(large_families).reduce(|a, b| &a & &b);
        earlier.extend(in_every_outcome.unwrap_or_default());
    }
    questions
}

/// Every question of a set of exercises.
#[derive(Debug)]
pub struct Key {
    questions: Vec<Question>,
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
        Key { questions, places }
    }

    pub fn questions(&self) -> &[Question] {
        &self.questions
    }

    /// The score of a fully right answer file.
    pub fn max(&self) -> f64 {
        super::total(self.questions.iter().map(|question| question.points))
    }
}

//! Reviews exercises before students see them, and the form of a student's answer file.

pub mod answers;
pub mod expectations;
mod handles;
mod questions;
pub mod render;
mod several_answers;
pub mod unused;
mod variants;

use itertools::Itertools;
use rayon::prelude::*;

use crate::cluster::Belief;
use crate::explore::{Exploration, Options, StepResult};
use crate::grade::Draft;
use crate::handout;
use crate::report::Finding;
use crate::scenario::{Code, Scenario, Step};
use crate::source::Diagnostic;
use crate::value::Str;
use crate::yaml::{self, Node};
use handles::Handles;
use variants::{RightAnswers, Spread};

/// One finding, with its code.
#[derive(Debug)]
pub struct Remark {
    pub code: Code,
    /// The id of the step that it is about.
    pub step: Option<Str>,
    pub finding: Finding,
}

impl Remark {
    pub fn new(code: Code, step: Option<&Step>, finding: impl Into<Finding>) -> Remark {
        Remark { code, step: step.map(|step| step.id.clone()), finding: finding.into() }
    }
}

/// What one question tests.
#[derive(Clone, Debug)]
pub struct Coverage {
    pub step: Str,
    pub line: u32,
    /// How many answers are fully right.
    pub answers: usize,
    pub catches: Vec<Belief>,
    /// Where the exercise has parameters.
    pub spread: Option<Spread>,
    /// Only of a variant, for comparing with the others.
    right: RightAnswers,
}

/// All that was found in one file.
#[derive(Debug, Default)]
pub struct Review {
    pub path: Str,
    /// `None` for a file that is no scenario.
    pub id: Option<Str>,
    pub remarks: Vec<Remark>,
    /// How many warnings an `allow:` accepts.
    pub allowed: usize,
    pub questions: Vec<Coverage>,
}

impl Review {
    /// Reviews a scenario that could be read from `text`.
    pub fn of(scenario: &Scenario, text: &str) -> Review {
        if !scenario.has_parameters() {
            return Review::of_variant(scenario, text);
        }
        let all = scenario.variants().collect_vec();
        variants::merge(scenario, all.par_iter().map(|own| Review::of_variant(own, text)).collect())
    }

    fn of_variant(scenario: &Scenario, text: &str) -> Review {
        let (path, id) = (scenario.path.clone(), Some(scenario.id.clone()));
        let mut review = Review { path, id, ..Review::default() };
        let (results, draft) = review.run(scenario);
        for (step, finding) in expectations::unmet(scenario, &results) {
            review.add(scenario, Code::FailedExpect, Some(step), finding);
        }
        for (step, finding) in expectations::unexpected_refusals(scenario, &results) {
            // A missing handle is the reason for its step's refusal.
            let is_told = |remark: &Remark| {
                remark.code != Code::FailedExpect && remark.step.as_ref() == Some(&step.id)
            };
            if !review.remarks.iter().any(is_told) {
                review.add(scenario, Code::UnexpectedRefusal, Some(step), finding);
            }
        }
        for (step, result) in scenario.steps.iter().zip(&results) {
            for found in deprecations(scenario, step, result) {
                review.add(scenario, Code::Deprecated, Some(step), found);
            }
        }
        for found in handout::giveaways(scenario, &results) {
            let diagnostic = found.diagnostic(&scenario.path);
            review.add(scenario, Code::Giveaway, Some(found.step), diagnostic);
        }
        questions::review(&mut review, scenario, &results, draft);
        unused::review(&mut review, scenario, text);
        review.remarks.sort_by_key(|remark| (remark.finding.diagnostic.span, remark.code));
        review
    }

    /// The review of a file that could not be read.
    pub fn invalid(path: &str, id: Option<Str>, faults: Vec<Diagnostic>) -> Review {
        let remarks = faults.into_iter().map(|fault| Remark::new(Code::Invalid, None, fault));
        Review { path: path.into(), id, remarks: remarks.collect(), ..Review::default() }
    }

    /// Notes a finding, unless the author allows it.
    fn add(
        &mut self,
        scenario: &Scenario,
        code: Code,
        step: Option<&Step>,
        finding: impl Into<Finding>,
    ) {
        match scenario.allows(code, step) {
            true => self.allowed += 1,
            false => self.remarks.push(Remark::new(code, step, finding)),
        }
    }

    /// The results of the steps and the questions among them, as far as they can be run.
    fn run<'s>(&mut self, scenario: &'s Scenario) -> (Vec<StepResult>, Option<Draft<'s>>) {
        let options = Options { output: true, trace: true, ..Options::default() };
        let mut results = Vec::new();
        let mut exploration = match Exploration::start(scenario, options) {
            Ok(exploration) => exploration,
            Err(fault) => {
                self.add(scenario, Code::Invalid, None, fault);
                return (results, None);
            }
        };
        let mut handles = Handles::default();
        let mut draft = Draft::new(scenario, &exploration);
        for step in &scenario.steps {
            let doubts = handles.doubts(step, &exploration);
            let result = exploration.step(step);
            let faults = doubts.iter().filter_map(|it| it.fault(scenario, step, result.as_ref()));
            let mut faults = faults.collect_vec();
            if faults.is_empty() {
                faults.extend(result.as_ref().err().map(|fault| (Code::Invalid, fault.clone())));
            }
            for (code, fault) in faults {
                self.add(scenario, code, Some(step), fault);
            }
            let Ok(result) = result else { break };
            draft.note(step, &exploration, &result);
            results.push(result);
        }
        (results, Some(draft))
    }
}

/// The document of a file that is read, for finding places in it.
fn first_document(text: &str) -> Option<Node<'_>> {
    yaml::documents(text).flatten().find(|document| !document.is_null())
}

/// What kubectl itself calls deprecated in a step.
fn deprecations(scenario: &Scenario, step: &Step, result: &StepResult) -> Vec<Diagnostic> {
    const BETTER: [(&str, &str); 3] = [
        ("rolling-update", "use a Deployment and `kubectl set image`"),
        ("--record", "set the annotation kubernetes.io/change-cause instead"),
        ("v1 Endpoints", "use `endpointslices`"),
    ];
    let lines = result.outcomes.iter().flat_map(|outcome| outcome.message.lines());
    let says_so = |line: &&str| line.contains(" is deprecated") || line.contains("been deprecated");
    let found = lines.filter(says_so).unique().map(|line| {
        let better = BETTER.iter().find(|(old, _)| line.contains(old));
        let fix = better.map_or("write it as kubectl's message says", |(_, better)| better);
        let cause = format!("in step {}, kubectl says: {line}", step.id);
        Diagnostic::new(&scenario.path, step.span, cause).with_fix(fix)
    });
    found.collect()
}

/// The misconceptions that no question of `reviews` catches.
fn untested(reviews: &[Review]) -> Vec<Belief> {
    let questions = || reviews.iter().flat_map(|review| &review.questions);
    let is_caught = |belief| questions().any(|question| question.catches.contains(belief));
    Belief::ALL.iter().filter(|belief| !is_caught(*belief)).copied().collect()
}

//! What each question tests, and whether it is a fair one.

use super::variants::RightAnswers;
use super::{Coverage, Review, several_answers};
use crate::explore::StepResult;
use crate::grade::Draft;
use crate::scenario::{Code, Scenario, Step};
use crate::source::{Diagnostic, Span};

/// `results` and `draft` are those of the steps that could be run.
pub(super) fn review(
    review: &mut Review,
    scenario: &Scenario,
    results: &[StepResult],
    draft: Option<Draft>,
) {
    let asking = || scenario.steps.iter().filter(|step| step.ask.is_some());
    let at = |step: &Step, cause: String| Diagnostic::new(&scenario.path, step.span, cause);
    if asking().next().is_none() {
        let cause = "no step is a question, so `handout` and `grade` pass over this file";
        let found = Diagnostic::new(&scenario.path, Span::START, cause);
        review.add(scenario, Code::NoQuestion, None, found.with_fix("add `ask: true` to a step"));
    }
    // Only a lone gap looks like an oversight.
    let bare: Vec<_> = asking().filter(|step| step.explanation.is_none()).collect();
    if let (&[step], 3..) = (&bare[..], asking().count()) {
        let found =
            at(step, format!("step {} is the only question without an explanation", step.id));
        let fix = "add `explanation:`, which students read after grading";
        review.add(scenario, Code::NoExplanation, Some(step), found.with_fix(fix));
    }

    let Some(draft) = draft else { return };
    let questions = draft.finish().unwrap_or_else(|fault| {
        review.add(scenario, Code::Invalid, None, fault);
        Vec::new()
    });
    for (question, step) in questions.iter().zip(asking()) {
        let (answers, catches) = (question.truths.len(), question.catches());
        if answers > 1 {
            let found = several_answers::diagnose(scenario, step, question, results);
            review.add(scenario, Code::SeveralAnswers, Some(step), found);
        }
        if catches.is_empty() {
            let found = at(step, format!("no misconception gets step {} wrong", step.id));
            let fix = "ask more `fields`, such as `born` or `images`, or ask at another step";
            review.add(scenario, Code::CatchesNothing, Some(step), found.with_fix(fix));
        }
        review.questions.push(Coverage {
            step: step.id.clone(),
            line: step.span.line,
            answers,
            catches,
            spread: None,
            right: question
                .variant
                .as_ref()
                .map(|_| RightAnswers::of(question))
                .unwrap_or_default(),
        });
    }
}

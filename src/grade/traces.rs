//! Reads from an answer file which handout it answers: by its stamps, or else by its answers.

use super::answer::Marker;
use super::mismatch::Trace;
use super::{Answer, Detail, Exercise, Key, Mark, Question};
use crate::scenario::Findings;
use crate::yaml::Node;

/// One trace per exercise of the key, or none at all where there is nothing to tell.
pub(super) fn stamps(findings: &mut Findings, key: &Key, stamps: Option<&Node>) -> Vec<Trace> {
    let Some(stamps) = stamps else { return Vec::new() };
    let mut traces = vec![Trace::Nothing; key.exercises().len()];
    for (id, _, stamp) in findings.entries(stamps, "`stamps`") {
        let Some(&at) = key.exercise_places.get(id) else { continue };
        let read = stamp.text().and_then(|text| u32::from_str_radix(text.trim(), 16).ok());
        let read =
            read.or_else(|| findings.mistyped(stamp, "a stamp", "it as your handout has it"));
        traces[at] = read.map_or(Trace::Nothing, Trace::Stamp);
    }
    traces
}

/// What the `marks` of an exercise with parameters tell, whose answers stand under `steps`.
pub(super) fn fit(exercise: &Exercise, marks: &[Mark], steps: &Node) -> Trace {
    let is_right = |mark: &Mark| mark.answer == Answer::Right;
    // A misconception explains a wrong answer better than a wrong variant does.
    let is_unexplained =
        |mark: &Mark| mark.answer == Answer::Wrong && mark.misconceptions().is_empty();
    let fits_better = |questions: &[Question]| {
        let fits = |question: &Question| {
            let mark = |answer| Marker::new("", Detail::Scores).mark(question, answer);
            steps.get(&question.step).is_some_and(|answer| is_right(&mark(answer)))
        };
        let pairs = || marks.iter().zip(questions);
        pairs().any(|(mark, question)| is_unexplained(mark) && fits(question))
            && pairs().all(|(mark, question)| !is_right(mark) || fits(question))
    };
    if marks.iter().any(is_unexplained) && exercise.right_answers().any(fits_better) {
        Trace::FitsOther
    } else if marks.iter().any(|mark| is_right(mark) || !mark.misconceptions().is_empty()) {
        Trace::FitsOwn
    } else {
        Trace::Nothing
    }
}

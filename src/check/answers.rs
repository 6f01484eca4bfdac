//! The form of a student's answer file. No scenario is run, so nothing of a key can show.

use itertools::Itertools;

use super::{Remark, Review};
use crate::grade::{Answer, Detail, Key, Student, Submission};
use crate::scenario::{Asked, Code, Field, Prediction, Row, Scenario};
use crate::source::{Diagnostic, Span};
use crate::yaml;

/// Reads the file as `grade` would. Without `exercises`, any question may be asked.
pub fn review(
    path: &str,
    text: Result<&str, Diagnostic>,
    exercises: Option<&[Scenario]>,
) -> Review {
    let written = text.as_deref().unwrap_or_default().to_owned();
    let key = exercises.map_or_else(|| Key::named_in(&written), Key::without_answers);
    let student = Student::grade(&key, Submission::new(path, text), Detail::Full);
    let root = yaml::documents(&written).flatten().find(|document| !document.is_null());
    let answers = root.as_ref().and_then(|root| root.get("answers"));

    let mut review = Review::invalid(path, None, student.problems);
    let mut warn = |code, span: Span, cause: String, fix: &str| {
        let found = Diagnostic::new(path, span, cause).with_fix(fix);
        review.remarks.push(Remark::new(code, None, found));
    };
    if student.claimed_id.is_none() && answers.is_some() {
        let fix = "write your id after `student:`, in quotes";
        warn(Code::NoStudent, Span::START, "the file does not say whose it is".into(), fix);
    }
    for (question, mark) in key.questions().iter().zip(&student.marks) {
        if mark.answer == Answer::Blank && answers.is_some() {
            let exercise = answers.and_then(|answers| answers.get(&question.scenario));
            let place = exercise.and_then(|steps| steps.get(&question.step)).or(exercise);
            let span = place.map_or(Span::START, |node| node.span);
            let fix = "fill it in; `pods: []` says that there are no pods";
            warn(Code::Unanswered, span, format!("{} is not answered", question.name()), fix);
        }
        let Some(read) = mark.review.as_ref().filter(|_| exercises.is_some()) else { continue };
        let missing = left_out(&question.asked, &read.predicted);
        if !missing.is_empty() {
            let missing = missing.iter().map(|key| format!("`{key}`")).join(", ");
            let cause = format!("{} also asks for {missing}", question.name());
            warn(
                Code::Incomplete,
                read.predicted.span,
                cause,
                "add it, in every row that has none",
            );
        }
    }
    review.remarks.sort_by_key(|remark| remark.finding.diagnostic.span);
    review
}

/// The keys that are asked for, and that the answer or one of its pods lacks.
fn left_out(asked: &Asked, answer: &Prediction) -> Vec<&'static str> {
    let pod_lacks = |lacks: fn(&Row) -> bool| answer.pods.iter().flatten().any(lacks);
    let key = |field| match field {
        Field::Pods => answer.pods.is_none().then_some("pods"),
        Field::Owners => pod_lacks(|row| row.owner.is_none()).then_some("owner"),
        Field::Labels => pod_lacks(|row| row.labels.is_none()).then_some("labels"),
        Field::Images => pod_lacks(|row| row.images.is_none()).then_some("image"),
        Field::Status => pod_lacks(|row| row.status.is_none()).then_some("status"),
        Field::Ready => pod_lacks(|row| row.ready.is_none()).then_some("ready"),
        Field::Node => pod_lacks(|row| row.node.is_none()).then_some("node"),
        Field::Born => pod_lacks(|row| row.born.is_none()).then_some("born"),
        Field::Controllers => answer.workloads.is_none().then_some("workloads"),
        Field::Endpoints => answer.endpoints.is_none().then_some("endpoints"),
        Field::Path => answer.path.is_none().then_some("path"),
        // Left out, it says that the command is not refused.
        Field::Rejected => None,
    };
    asked.fields().filter_map(key).collect()
}

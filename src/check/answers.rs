//! The form of a student's answer file. No scenario is run, so nothing of a key can show.

use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::{Remark, Review, first_document};
use crate::grade::{Answer, Detail, Key, Student, Submission, without_paste_marks};
use crate::scenario::{Asked, Code, Field, Findings, Prediction, Row, Scenario};
use crate::source::{Diagnostic, Span};
use crate::yaml::Node;

/// Reads the file as `grade` would. Without `exercises`, any question may be asked.
pub fn review(
    path: &str,
    text: Result<&str, Diagnostic>,
    exercises: Option<&[Scenario]>,
) -> Review {
    let written = without_paste_marks(text.as_deref().unwrap_or_default()).into_owned();
    let root = first_document(&written);
    let answers = root.as_ref().and_then(|root| root.get("answers"));
    let key = exercises.map_or_else(|| Key::named_in(answers), Key::without_answers);
    let student = Student::grade(&key, Submission::new(path, text), Detail::Full);

    let mut review = Review::invalid(path, None, student.problems);
    let Some(places) = answers.map(places) else { return review };
    let mut warn = |code, span: Span, cause: String, fix: &str| {
        let found = Diagnostic::new(path, span, cause).with_fix(fix);
        review.remarks.push(Remark::new(code, None, found));
    };
    if student.claimed_id.is_none() {
        let fix = "write your id after `student:`, in quotes";
        warn(Code::NoStudent, Span::START, "the file does not say whose it is".into(), fix);
    }
    for (question, mark) in key.questions().iter().zip(&student.marks) {
        let place = |step| places.get(&(question.scenario.as_str(), step)).copied();
        let span = place(Some(question.step.as_str())).or(place(None)).unwrap_or(Span::START);
        if mark.answer == Answer::Blank {
            let fix = "fill it in; `pods: []` says that there are no pods";
            warn(Code::Unanswered, span, format!("{} is not answered", question.name()), fix);
        }
        let Some(read) = mark.review().filter(|_| exercises.is_some()) else { continue };
        let missing = left_out(&question.asked, &read.predicted);
        if !missing.is_empty() {
            let missing = missing.iter().map(|key| format!("`{key}`")).join(", ");
            let cause = format!("{} also asks for {missing}", question.name());
            warn(Code::Incomplete, span, cause, "add it, in every row that has none");
        }
    }
    review.remarks.sort_by_key(|remark| remark.finding.diagnostic.span);
    review
}

/// Where the file has each exercise, and each step of one.
fn places<'n>(answers: &'n Node) -> FxHashMap<(&'n str, Option<&'n str>), Span> {
    let (mut findings, mut places) = (Findings::new(""), FxHashMap::default());
    for (exercise, _, steps) in findings.entries(answers, "") {
        places.insert((exercise, None), steps.span);
        let steps = findings.entries(steps, "").into_iter();
        places.extend(steps.map(|(step, _, answer)| ((exercise, Some(step)), answer.span)));
    }
    places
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

//! A class as one JSON object, with a line per student.

use itertools::Itertools;
use serde::Serialize;

use super::Form;
use crate::grade::{Adjusted, Answer, Class, Status, Student};
use crate::report::json;

pub struct Json;

#[derive(Serialize)]
struct JsonStudent<'a> {
    id: &'a str,
    name: Option<&'a str>,
    file: &'a str,
    status: Status,
    score: f64,
    max: f64,
    raw_score: f64,
    late_penalty: f64,
    #[serde(skip_serializing_if = "Option::is_none")]
    reason: Option<&'a str>,
    problems: Vec<String>,
    questions: Vec<JsonMark<'a>>,
}

#[derive(Serialize)]
struct JsonMark<'a> {
    scenario: &'a str,
    step: &'a str,
    score: f64,
    max: f64,
    answer: Answer,
    misconceptions: Vec<&'static str>,
    fingerprint: u32,
    #[serde(skip_serializing_if = "Option::is_none")]
    variant: Option<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    key_fingerprint: Option<u32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    adjusted: Option<JsonAdjusted<'a>>,
}

#[derive(Serialize)]
struct JsonAdjusted<'a> {
    raw_score: f64,
    void: bool,
    reason: &'a str,
}

#[derive(Serialize)]
struct JsonQuestion<'a> {
    scenario: &'a str,
    step: &'a str,
    points: f64,
    fingerprint: u32,
}

#[derive(Serialize)]
struct JsonRest<'a> {
    questions: Vec<JsonQuestion<'a>>,
    missing: Vec<&'a str>,
    duplicates: Vec<JsonStudent<'a>>,
    unmatched: Vec<JsonStudent<'a>>,
    skipped: Vec<String>,
}

fn entry<'a>(class: &'a Class, student: &'a Student) -> JsonStudent<'a> {
    let marks = class.key.questions().iter().zip(&student.marks);
    let questions = marks.map(|(question, mark)| (question.as_put(mark), mark));
    let questions = questions.map(|(question, mark)| JsonMark {
        scenario: &question.scenario,
        step: &question.step,
        score: mark.score,
        max: if mark.is_void() { 0.0 } else { question.points },
        answer: mark.answer,
        misconceptions: mark.misconceptions().iter().map(|belief| belief.id()).collect(),
        fingerprint: mark.fingerprint,
        variant: question.variant.as_deref(),
        key_fingerprint: question.variant.as_ref().map(|_| question.fingerprint()),
        adjusted: mark.adjusted.as_deref().map(
            |(Adjusted::Override(reason) | Adjusted::Void(reason))| JsonAdjusted {
                raw_score: mark.raw_score,
                void: mark.is_void(),
                reason,
            },
        ),
    });
    JsonStudent {
        id: &student.id,
        name: student.name.as_deref(),
        file: &student.file,
        status: student.status,
        score: student.score,
        max: student.max,
        raw_score: student.raw_score,
        late_penalty: student.late_penalty,
        reason: student.reason.as_deref(),
        problems: student.all_problems().map(ToString::to_string).collect(),
        questions: questions.collect(),
    }
}

impl Form for Json {
    fn start(&self, _: &Class) -> Vec<u8> {
        b"{\"students\":[".into()
    }

    fn student(&self, class: &Class, at: usize) -> Vec<u8> {
        let student = &class.students[at];
        let mut out = Vec::with_capacity(160 * (student.marks.len() + 2));
        out.extend_from_slice(if at == 0 { b"\n" } else { b",\n" });
        json::append(out, &entry(class, student))
    }

    fn end(&self, class: &Class) -> Vec<u8> {
        let questions = class.key.questions().iter().map(|question| JsonQuestion {
            scenario: &question.scenario,
            step: &question.step,
            points: question.points,
            fingerprint: question.fingerprint(),
        });
        let rest = JsonRest {
            questions: questions.collect(),
            missing: class.with_status(Status::Missing).map(|student| &*student.id).collect(),
            duplicates: class.duplicates.iter().map(|file| entry(class, file)).collect(),
            unmatched: class.unmatched.iter().map(|file| entry(class, file)).collect(),
            skipped: class.skipped.iter().map(ToString::to_string).collect_vec(),
        };
        // Its fields go on in the object that `start` opened.
        let fields = json::append(Vec::new(), &rest);
        [b"\n],", &fields[1..], b"\n"].concat()
    }
}

//! One answer file, and the student whose marks it gives.

use std::path::Path;

use jiff::civil::DateTime;

use super::mismatch::Trace;
use super::{Detail, Key, Mark, answers};
use crate::source::Diagnostic;
use crate::value::Str;

/// An answer file as it was handed in.
#[derive(Clone, Debug)]
pub struct Submission<'a> {
    /// As messages show it.
    pub path: &'a str,
    /// Its text, or why it has none.
    pub text: Result<&'a str, Diagnostic>,
    /// Whose it is, by the LMS. This wins over what the file says.
    pub lms_id: Option<Str>,
    /// The student's name by the LMS, for want of a roster.
    pub name: Option<Str>,
    pub lateness: Lateness,
    /// Greater for a later upload, such as Canvas's attachment id; 0 if unknown.
    pub upload: u64,
}

impl<'a> Submission<'a> {
    /// A file of which nothing else is known.
    pub fn new(path: &'a str, text: Result<&'a str, Diagnostic>) -> Self {
        Submission { path, text, lms_id: None, name: None, lateness: Lateness::OnTime, upload: 0 }
    }
}

/// What the LMS says about when a file came.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Lateness {
    /// On time, or nothing is known.
    #[default]
    OnTime,
    /// Late, by an unknown time.
    Late,
    /// By a worksheet: how many seconds late, and the time on the LMS's clock, each if it is known.
    Recorded { by: Option<u64>, at: Option<DateTime> },
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Status {
    #[default]
    Graded,
    /// On the roster, with no file.
    Missing,
    Excused,
}

/// One student's marks.
#[derive(Clone, Debug, Default)]
pub struct Student {
    /// The roster's id, or else the LMS's, the file's `student`, or the file's stem.
    pub id: Str,
    pub name: Option<Str>,
    /// The student's place in the roster that [`super::Class::assemble`] was given.
    pub roster_index: Option<usize>,
    pub lms_id: Option<Str>,
    /// The file's own `student`.
    pub claimed_id: Option<Str>,
    /// Empty if there is none.
    pub file: Str,
    pub upload: u64,
    pub lateness: Lateness,
    pub status: Status,
    /// One per question of the key, in its order.
    pub marks: Vec<Mark>,
    /// What could not be read, and where. Safe to show to this student.
    pub problems: Vec<Diagnostic>,
    /// Doubts about whose file this is. They may name other students, so only staff see them.
    pub flags: Vec<Diagnostic>,
    /// What the formula gave, on all questions.
    pub raw_score: f64,
    /// What counts: after overrides, voided questions and the late penalty.
    pub score: f64,
    /// Without voided questions.
    pub max: f64,
    /// The points taken off for lateness.
    pub late_penalty: f64,
    /// Why the student is excused, or why the whole score was overridden.
    pub reason: Option<Str>,
    /// Whether a stamp shows that the student had other questions, so that the score means little.
    pub mismatched: bool,
    /// What the file tells of its handout, per exercise of the key; empty if nothing.
    pub traces: Vec<Trace>,
}

impl Student {
    /// Grades one file. One that could not be read earns nothing, and says why.
    pub fn grade(key: &Key, submission: Submission, detail: Detail) -> Student {
        let Submission { path, text, lms_id, name, lateness, upload } = submission;
        let sheet = answers::mark(key, path, text, &[], detail);
        let score = super::total(sheet.marks.iter().map(|mark| mark.score));
        Student {
            id: lms_id.clone().or_else(|| sheet.student.clone()).unwrap_or_else(|| stem(path)),
            name,
            lms_id,
            claimed_id: sheet.student,
            file: path.into(),
            upload,
            lateness,
            marks: sheet.marks,
            problems: sheet.problems,
            traces: sheet.traces,
            raw_score: score,
            score,
            max: key.max(),
            ..Student::default()
        }
    }

    /// The student marked again on `variants`, one per exercise. `text` is that of their file, if
    /// they have one. Without `variants`, no exercise with parameters can be marked.
    pub fn on_variants(
        &self,
        key: &Key,
        text: Option<Result<&str, Diagnostic>>,
        variants: Option<&[usize]>,
        detail: Detail,
    ) -> Student {
        let places = variants.unwrap_or_default();
        let Some(text) = text else {
            return Student { marks: key.blank_marks(places), ..self.clone() };
        };
        let answers::Sheet { mut marks, problems, traces, .. } =
            answers::mark(key, &self.file, text, places, detail);
        if variants.is_none() {
            let varied = key.exercises().iter().filter(|own| !own.variants.is_empty());
            varied.for_each(|own| marks[own.places.clone()].fill(Mark::default()));
        }
        let score = super::total(marks.iter().map(|mark| mark.score));
        Student { marks, problems, traces, raw_score: score, score, ..self.clone() }
    }

    /// Whether the score is kept out of the LMS: it rests on other questions, and nobody overrode it.
    pub fn is_withheld(&self) -> bool {
        self.mismatched && self.reason.is_none()
    }

    /// The problems, then the flags: all that staff should look at.
    pub fn all_problems(&self) -> impl Iterator<Item = &Diagnostic> {
        self.problems.iter().chain(&self.flags)
    }
}

/// A file's name without its ending.
pub(super) fn stem(path: &str) -> Str {
    Path::new(path).file_stem().unwrap_or_default().to_string_lossy().into()
}

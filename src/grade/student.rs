//! One answer file, and the student whose marks it gives.

use std::path::Path;

use jiff::civil::DateTime;

use super::mismatch::Trace;
use super::sheet::Sheet;
use super::{Detail, Key, Mark};
use crate::source::Diagnostic;
use crate::value::Str;

/// An answer file as it was handed in.
#[derive(Clone, Debug)]
pub struct Submission<'a> {
    /// As messages show it.
    pub path: &'a str,
    /// Its text, or why it has none.
    pub text: Result<&'a str, Diagnostic>,
}

impl<'a> Submission<'a> {
    pub fn new(path: &'a str, text: Result<&'a str, Diagnostic>) -> Self {
        Submission { path, text }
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
    /// Whose the file is, by the LMS. This wins over what the file says.
    pub lms_id: Option<Str>,
    /// The file's own `student`.
    pub claimed_id: Option<Str>,
    /// Empty if there is none.
    pub file: Str,
    /// Greater for a later upload, such as Canvas's attachment id; 0 if unknown.
    pub upload: u64,
    pub lateness: Lateness,
    pub status: Status,
    /// The place of the variant that each exercise is marked on; empty if they are not known.
    pub variants: Vec<usize>,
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
        Student::grade_on(key, submission, |_| Vec::new(), detail)
    }

    /// As [`Student::grade`], on the [`Student::variants`] that `deal` gives the file's `student`.
    pub fn grade_on(
        key: &Key,
        submission: Submission,
        deal: impl Fn(Option<&str>) -> Vec<usize>,
        detail: Detail,
    ) -> Student {
        let path = submission.path;
        let sheet = Sheet::read(key, submission, deal, detail);
        let id = sheet.student.clone().unwrap_or_else(|| stem(path));
        let claimed_id = sheet.student.clone();
        Student { id, claimed_id, file: path.into(), max: key.max(), ..Student::default() }
            .with(sheet)
    }

    /// The student marked again on `variants`. `text` is that of their file, if they have one.
    /// Without `variants`, no exercise with parameters can be marked.
    pub fn on_variants(
        &self,
        key: &Key,
        text: Option<Result<&str, Diagnostic>>,
        variants: &[usize],
        detail: Detail,
    ) -> Student {
        let Some(text) = text else {
            let marks = key.blank_marks(variants);
            return Student { marks, variants: variants.into(), ..self.clone() };
        };
        let submission = Submission::new(&self.file, text);
        let mut sheet = Sheet::read(key, submission, |_| variants.into(), detail);
        if variants.is_empty() {
            let varied = key.exercises().iter().filter(|own| !own.variants.is_empty());
            varied.for_each(|own| sheet.marks[own.places.clone()].fill(Mark::default()));
        }
        self.clone().with(sheet)
    }

    fn with(self, Sheet { variants, marks, problems, traces, .. }: Sheet) -> Student {
        let score = super::total(marks.iter().map(|mark| mark.score));
        Student { variants, marks, problems, traces, raw_score: score, score, ..self }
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

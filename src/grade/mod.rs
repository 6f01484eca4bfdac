//! Marks for students' predictions, against a key that is worked out once.

mod answers;
mod key;
mod score;
#[cfg(test)]
mod tests;

use std::path::Path;

use itertools::Itertools;

use crate::outcome::difference::Line;
use crate::source::Diagnostic;
use crate::value::Str;

pub use key::{Key, Question, questions};

/// What one answer earned.
#[derive(Clone, Debug, Default)]
pub struct Mark {
    pub score: f64,
    /// Whether the file held a readable answer.
    pub answered: bool,
    /// The answer against the outcome that it was marked on. Empty if right, or not asked for.
    pub lines: Vec<Line>,
}

/// One graded answer file.
#[derive(Clone, Debug)]
pub struct Student {
    pub id: Str,
    pub file: Str,
    /// One per question of the key, in its order.
    pub marks: Vec<Mark>,
    /// What could not be read, and where.
    pub problems: Vec<Diagnostic>,
}

/// Whether marks carry their diffs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Detail {
    Scores,
    Differences,
}

impl Student {
    /// Grades the file at `path`. One that could not be read earns nothing, and says why.
    pub fn grade(key: &Key, path: &str, text: Result<&str, Diagnostic>, detail: Detail) -> Student {
        let sheet = answers::read(key, path, text);
        let mut marks = vec![Mark::default(); key.questions().len()];
        for (at, answer) in sheet.answers {
            marks[at] = score::mark(&key.questions()[at], &answer, detail);
        }
        let stem = || Path::new(path).file_stem().unwrap_or_default().to_string_lossy().into();
        Student {
            id: sheet.student.unwrap_or_else(stem),
            file: path.into(),
            marks,
            problems: sheet.problems,
        }
    }

    /// The sum of the marks.
    pub fn score(&self) -> f64 {
        total(self.marks.iter().map(|mark| mark.score))
    }
}

/// A sum of points, without the noise of binary fractions.
fn total(points: impl Iterator<Item = f64>) -> f64 {
    (points.fold(0.0, |sum, more| sum + more) * 1e6).round() / 1e6
}

/// Sorts a class by id, and notes on each of two files with one id that the other exists.
pub fn sort_and_flag_duplicates(students: &mut [Student]) {
    students.sort_by(|a, b| (&a.id, &a.file).cmp(&(&b.id, &b.file)));
    for same in students.chunk_by_mut(|a, b| a.id == b.id).filter(|same| same.len() > 1) {
        let files = same.iter().map(|student| student.file.clone()).collect_vec();
        for (student, other) in same.iter_mut().zip(files.iter().cycle().skip(1)) {
            let cause = format!("{other} has the same student id, {}", student.id);
            let problem = Diagnostic::new(&student.file, None, cause);
            student
                .problems
                .push(problem.with_fix("each file is graded; keep the one that counts"));
        }
    }
}

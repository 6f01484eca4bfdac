//! `kubedrill grade` as a function, for a caller in Rust.

use std::path::Path;

use super::{Format, shown};
use crate::cli::library::Error;
use crate::cli::submissions::Submissions;
use crate::grade::{Class, Student};

/// The marks of a class.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Grades {
    /// Sorted by id.
    pub students: Vec<Grade>,
    /// What the command would print on standard error, such as a file that was not graded.
    pub warnings: Vec<String>,
}

/// One student's marks.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Grade {
    /// The student's id.
    pub student: String,
    /// The points earned.
    pub score: f64,
    /// The points that all questions are worth.
    pub max: f64,
    /// What could not be read, and where.
    pub problems: Vec<String>,
    /// A mark for every question, answered or not.
    pub questions: Vec<QuestionGrade>,
}

/// One student's mark on one question.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct QuestionGrade {
    /// The exercise's id and the step's, such as `stray-pod/create`.
    pub question: String,
    /// The points earned.
    pub score: f64,
    /// The points that it is worth.
    pub max: f64,
    /// The ids of the wrong beliefs that predict the answer.
    pub misconceptions: Vec<&'static str>,
}

/// Marks the answer files in `submissions` on `exercises`. Each is a file or a folder.
///
/// # Errors
///
/// Where the command exits with 2, as for an exercise that fails its `expect`.
/// Exercises with parameters need a roster, and so the command.
pub fn grade(exercises: impl AsRef<Path>, submissions: impl AsRef<Path>) -> Result<Grades, Error> {
    let command = super::Grade {
        paths: vec![exercises.as_ref().to_owned()],
        submissions: submissions.as_ref().to_owned(),
        format: Format::Json,
        ..Default::default()
    };
    grades(&command).map_err(Error)
}

fn grades(command: &super::Grade) -> Result<Grades, String> {
    let submissions = Submissions::open(&command.submissions).map_err(shown)?;
    let mut key = command.key()?;
    let dealt = command.deal(&mut key, None)?;
    let mut class = command.class(&key, &submissions, None, &dealt)?;
    let mismatches = command.check_handouts(&mut class)?;
    let students = class.students.iter().map(|student| grade_of(&class, student)).collect();
    Ok(Grades { students, warnings: command.warnings(&class, &mismatches) })
}

fn grade_of(class: &Class, student: &Student) -> Grade {
    let marks = class.key.questions().iter().zip(&student.marks);
    let questions = marks.map(|(question, mark)| QuestionGrade {
        question: question.name(),
        score: mark.score,
        max: question.points,
        misconceptions: mark.misconceptions().iter().map(|belief| belief.id()).collect(),
    });
    Grade {
        student: student.id.to_string(),
        score: student.score,
        max: student.max,
        problems: student.all_problems().map(ToString::to_string).collect(),
        questions: questions.collect(),
    }
}

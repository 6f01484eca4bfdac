//! Whether students answered the questions that they are marked on.

use itertools::Itertools;

use super::{Class, Exercise, Mark, Status, Student};
use crate::scenario::quoted;
use crate::source::Diagnostic;
use crate::value::Str;

/// What an answer file tells of one exercise's handout.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Trace {
    #[default]
    Nothing,
    Stamp(u32),
    /// No stamp, and some answer is right or shows a misconception.
    FitsOwn,
    /// No stamp, and more answers are right in another variant.
    FitsOther,
}

/// How a student's handout differs from the key.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
enum Fault {
    OtherVariant,
    Changed,
    LikelyOtherVariant,
    NotHandedOut,
}

impl Fault {
    fn is_sure(self) -> bool {
        matches!(self, Fault::OtherVariant | Fault::Changed)
    }

    /// What is said of the file, and what to do.
    fn words(self) -> (&'static str, &'static str) {
        const SECRET: &str = "give the secret and the roster that `handout` had; \
                              if they are the same, this is another student's handout";
        match self {
            Fault::OtherVariant => ("the handout is of another variant than the student's", SECRET),
            Fault::LikelyOtherVariant => {
                ("without a stamp, the answers fit another variant than the student's", SECRET)
            }
            Fault::Changed => (
                "the questions have changed since the handout",
                "grade against the exercise as it was handed out",
            ),
            Fault::NotHandedOut => (
                "it was not in the handout, and earns nothing",
                "give only the exercises that were handed out",
            ),
        }
    }
}

/// The students whose handouts of one exercise differ from the key in one way.
#[derive(Debug)]
pub struct Mismatch {
    exercise: Str,
    fault: Fault,
    students: Vec<Str>,
    /// How many files tell anything of this exercise's handout.
    of: usize,
    /// Whether so many differ that the cause must lie with the key, not with a student.
    pub is_class_wide: bool,
}

impl std::fmt::Display for Mismatch {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        const NAMED: usize = 10;
        let Mismatch { exercise, students, of, .. } = self;
        let (count, (cause, fix)) = (students.len(), self.fault.words());
        let named =
            students.iter().take(NAMED).join(", ") + if count > NAMED { ", …" } else { "" };
        let exercise = quoted(exercise);
        write!(out, "{exercise}, in {count} of {of} files ({named}): {cause}\n  fix: {fix}")
    }
}

/// `None` if the file tells nothing of the exercise at `at`.
fn compare(student: &Student, at: usize, exercise: &Exercise) -> Option<Result<(), Fault>> {
    let marks = &student.marks[exercise.places.clone()];
    let has_stamps = || student.traces.iter().any(|trace| matches!(trace, Trace::Stamp(_)));
    Some(match *student.traces.get(at)? {
        Trace::Stamp(stamp) if stamp == exercise.stamps[marks.first()?.variant()] => Ok(()),
        Trace::Stamp(stamp) if exercise.stamps.contains(&stamp) => Err(Fault::OtherVariant),
        Trace::Stamp(_) => Err(Fault::Changed),
        Trace::FitsOwn => Ok(()),
        Trace::FitsOther => Err(Fault::LikelyOtherVariant),
        Trace::Nothing if !marks.iter().any(Mark::is_answered) && has_stamps() => {
            Err(Fault::NotHandedOut)
        }
        Trace::Nothing => return None,
    })
}

impl Class<'_> {
    /// Every mismatch, by exercise. Where a stamp proves one, the student's file is flagged and
    /// marked as [`Student::mismatched`].
    pub fn find_mismatches(&mut self) -> Vec<Mismatch> {
        let mut found = Vec::new();
        for (at, exercise) in self.key.exercises().iter().enumerate() {
            let (mut faults, mut of) = (Vec::new(), 0);
            for student in self.students.iter_mut().filter(|one| one.status == Status::Graded) {
                let Some(compared) = compare(student, at, exercise) else { continue };
                of += 1;
                let Err(fault) = compared else { continue };
                faults.push((fault, student.id.clone()));
                if fault.is_sure() {
                    let cause = format!("{}: {}", quoted(&exercise.id), fault.words().0);
                    student.flags.push(Diagnostic::new(&student.file, None, cause));
                    student.mismatched = true;
                }
            }
            // With two variants, a wrong secret still gives half of a class the right one.
            let differing =
                faults.iter().filter(|(fault, _)| *fault != Fault::NotHandedOut).count();
            let is_common = differing >= 2 && differing * 3 >= of;
            for (fault, students) in faults.into_iter().into_group_map().into_iter().sorted() {
                let is_class_wide = is_common && fault != Fault::NotHandedOut;
                found.push(Mismatch {
                    exercise: exercise.id.clone(),
                    fault,
                    students,
                    of,
                    is_class_wide,
                });
            }
        }
        found
    }
}

//! Applies the adjustments to a class.

use itertools::Itertools;
use rustc_hash::FxHashSet;

use super::{Adjustments, Late, Name, Override, Penalty};
use crate::grade::roster::Ids;
use crate::grade::{Adjusted, Class, Lateness, Question, Status, Student, total};
use crate::scenario::{Findings, quoted};
use crate::source::Diagnostic;
use crate::value::Str;

const DAY: u64 = 24 * 3600;

/// Finds what the file names, and notes what it cannot.
struct Names<'p> {
    findings: Findings<'p>,
    ids: Ids,
    questions: Vec<String>,
}

impl Names<'_> {
    fn student(&mut self, (id, span): &Name) -> Option<usize> {
        self.ids.find(id).or_else(|| {
            let fix = "use an id from the report; a student without a file is known by --roster";
            self.findings.add(*span, format!("unknown student: {}", quoted(id)), fix);
            None
        })
    }

    fn students(&mut self, names: &[Name]) -> FxHashSet<usize> {
        names.iter().filter_map(|name| self.student(name)).collect()
    }

    fn question(&mut self, (name, span): &Name) -> Option<usize> {
        self.questions.iter().position(|known| known == name).or_else(|| {
            let known = self.questions.iter().map(String::as_str).collect_vec();
            self.findings.unknown(*span, "question", name, &known);
            None
        })
    }
}

impl Class<'_> {
    /// Voids questions, overrides marks, takes the late penalty, overrides whole scores and
    /// excuses, in that order. After an error the class must not be used.
    pub fn adjust(&mut self, all: &Adjustments) -> Result<(), Vec<Diagnostic>> {
        let questions = self.key.questions();
        let mut names = Names {
            findings: Findings::new(&all.path),
            ids: self.students.iter().map(|student| &student.id).enumerate().collect(),
            questions: questions.iter().map(Question::name).collect(),
        };
        for (question, reason) in &all.void {
            let Some(at) = names.question(question) else { continue };
            self.voided[at] = Some(reason.clone());
        }
        let counted = questions.iter().zip(&self.voided).filter(|(_, void)| void.is_none());
        self.max = total(counted.map(|(question, _)| question.points));

        let totals = self.override_marks(&all.overrides, &mut names);

        let others = self.duplicates.iter_mut().chain(&mut self.unmatched);
        for student in self.students.iter_mut().chain(others) {
            for (mark, void) in student.marks.iter_mut().zip(&self.voided) {
                let Some(reason) = void else { continue };
                (mark.score, mark.adjusted) = (0.0, Some(Box::new(Adjusted::Void(reason.clone()))));
            }
            student.score = total(student.marks.iter().map(|mark| mark.score));
            student.max = self.max;
        }
        if let Some(late) = &all.late {
            late.apply(&mut self.students, &mut names);
        }
        for (at, score, reason) in totals {
            let student = &mut self.students[at];
            (student.score, student.late_penalty) = (score, 0.0);
            student.reason = Some(reason.clone());
        }
        for (student, reason) in &all.excused {
            let Some(at) = names.student(student) else { continue };
            self.students[at].status = Status::Excused;
            self.students[at].reason = Some(reason.clone()).filter(|reason| !reason.is_empty());
        }
        names.findings.finish(())
    }

    /// Returns the overrides of whole scores, each with its student's place, which apply later.
    fn override_marks<'a>(
        &mut self,
        overrides: &'a [Override],
        names: &mut Names,
    ) -> Vec<(usize, f64, &'a Str)> {
        let questions = self.key.questions();
        let mut totals = Vec::new();
        let mut seen = FxHashSet::default();
        for Override { student: named, question, score, reason } in overrides {
            let question = question.as_ref().map(|question| names.question(question));
            let (Some(at), None | Some(Some(_))) = (names.student(named), question) else {
                continue;
            };
            let (student, question) = (&mut self.students[at], question.flatten());
            let most = question.map_or(self.max, |question| questions[question].points);
            if !seen.insert((at, question)) {
                names.findings.add(named.1, "a second override of one score", "keep one of them");
            } else if *score > most {
                let cause = format!("the score {score} is over the maximum of {most}");
                names.findings.add(named.1, cause, "lower it");
            }
            student.status = Status::Graded;
            match question.map(|question| &mut student.marks[question]) {
                Some(mark) => {
                    mark.score = *score;
                    mark.adjusted = Some(Box::new(Adjusted::Override(reason.clone())));
                }
                None => totals.push((at, *score, reason)),
            }
        }
        totals
    }
}

impl Late {
    fn apply(&self, students: &mut [Student], names: &mut Names) {
        let (late, on_time) = (names.students(&self.students), names.students(&self.except));
        for (at, student) in students.iter_mut().enumerate() {
            let days = match (student.lateness, self.due) {
                _ if on_time.contains(&at) => continue,
                (Lateness::OnTime, _) => 0,
                (Lateness::Late, _) => 1,
                (Lateness::Recorded { at: Some(time), .. }, Some(due)) => {
                    u64::try_from(time.duration_since(due).as_secs()).unwrap_or(0).div_ceil(DAY)
                }
                (Lateness::Recorded { by: Some(seconds), .. }, _) => seconds.div_ceil(DAY),
                // The instructor has said who is late.
                (_, due) if late.contains(&at) || (due.is_none() && !late.is_empty()) => 0,
                (Lateness::Recorded { at: Some(_), .. }, None) => {
                    let cause = "the LMS tells when each file came, but not whether that was late";
                    return names.findings.add(self.span, cause, "add `due: 2027-03-15 23:59`");
                }
                (Lateness::Recorded { .. }, _) => {
                    let cause = format!("nothing tells whether {} was late", quoted(&student.id));
                    let fix = "give --roster the Moodle worksheet in English, or list the student \
                               under `students` or `except`";
                    return names.findings.add(self.span, cause, fix);
                }
            };
            let days = days.max(late.contains(&at).into());
            let times = if self.per_day { days } else { days.min(1) } as f64;
            let penalty = times
                * match self.penalty {
                    Penalty::Percent(percent) => student.score * percent / 100.0,
                    Penalty::Points(points) => points,
                };
            // Rounded to a hundredth in the student's favour.
            student.late_penalty = ((penalty * 100.0 + 1e-6).floor() / 100.0).min(student.score);
            student.score = total([student.score, -student.late_penalty]);
        }
    }
}

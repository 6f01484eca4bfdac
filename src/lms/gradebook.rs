//! What goes into the gradebook for each person on the roster.

use itertools::{Itertools, chain};
use rustc_hash::FxHashMap;

use crate::grade::{Class, Status, Student};

/// One person's mark.
pub(super) struct Entry<'a> {
    /// The part of the maximum that was earned, or `None` if excused.
    pub share: Option<f64>,
    /// The student, if the mark is that of their answers.
    pub graded: Option<&'a Student>,
}

impl Entry<'_> {
    /// The points in an assignment that is worth `worth`, to the two decimals that an LMS keeps.
    pub fn out_of(&self, worth: f64) -> Option<String> {
        let share = self.share?;
        let points = (share * worth * 100.0).round() / 100.0;
        // Rounding must neither give full marks for less, nor pass the maximum.
        let most = if share < 1.0 { (worth * 100.0).round() / 100.0 - 0.01 } else { worth };
        let text = format!("{:.2}", points.min(most).max(0.0));
        Some(text.trim_end_matches('0').trim_end_matches('.').into())
    }
}

pub struct Gradebook<'a> {
    class: &'a Class<'a>,
    by_person: FxHashMap<usize, &'a Student>,
    /// Whether a missing student without a score gets 0.
    zero_missing: bool,
}

impl<'a> Gradebook<'a> {
    pub fn new(class: &'a Class<'a>, zero_missing: bool) -> Self {
        let listed = class.students.iter().filter_map(|one| Some((one.roster_index?, one)));
        Gradebook { class, by_person: listed.collect(), zero_missing }
    }

    /// What replaces the `existing` cell of the roster's `person`, if anything does.
    pub(super) fn entry(&self, person: usize, existing: &str) -> Option<Entry<'a>> {
        let student = self.by_person.get(&person)?;
        let bare = |share| Entry { share, graded: None };
        match student.status {
            Status::Excused => Some(bare(None)),
            Status::Missing => {
                (self.zero_missing && matches!(existing, "" | "-")).then(|| bare(Some(0.0)))
            }
            Status::Graded if student.is_withheld() => None,
            Status::Graded => {
                let share = if student.max > 0.0 { student.score / student.max } else { 0.0 };
                Some(Entry { share: Some(share), graded: Some(student) })
            }
        }
    }

    /// The score, any late penalty, then each question that cost points.
    pub(super) fn comment(&self, student: &Student) -> String {
        let marks = self.class.key.questions().iter().zip(&student.marks);
        let lost = marks.filter(|(question, mark)| !mark.is_void() && mark.score < question.points);
        let lost = lost.map(|(question, mark)| {
            format!("{} {}/{}", question.name(), mark.score, question.points)
        });
        let late = (student.late_penalty > 0.0).then(|| format!("late -{}", student.late_penalty));
        let score = format!("{}/{}", student.score, student.max);
        chain!([score], late, lost).join("; ")
    }
}

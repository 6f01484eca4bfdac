//! Gives each student one file, and lists every file and student that is left over.

use std::cmp::Reverse;

use itertools::Itertools;

use super::roster::{Enrolled, Lookup};
use super::student::stem;
use super::{Key, Mark, Status, Student};
use crate::scenario::quoted;
use crate::source::Diagnostic;
use crate::value::Str;

/// All that one `kubedrill grade` found.
#[derive(Debug)]
pub struct Class<'a> {
    pub key: &'a Key,
    /// Each student once, by id, the missing and the excused included.
    pub students: Vec<Student>,
    /// Graded files that do not count, because another file of that student does.
    pub duplicates: Vec<Student>,
    /// Graded files that belong to nobody on the roster.
    pub unmatched: Vec<Student>,
    /// What lay among the submissions but is no answer file.
    pub skipped: Vec<Diagnostic>,
    /// Per question, why it is void, if it is.
    pub voided: Vec<Option<Str>>,
    /// The score of a fully right answer file, without voided questions.
    pub max: f64,
}

impl<'a> Class<'a> {
    /// The class that handed in `files`. Without a roster, each id among them is a student.
    pub fn assemble(
        key: &'a Key,
        mut files: Vec<Student>,
        roster: Option<&[Enrolled]>,
        skipped: Vec<Diagnostic>,
    ) -> Class<'a> {
        let mut unmatched = Vec::new();
        if let Some(roster) = roster {
            let lookup = Lookup::new(roster);
            files.iter_mut().for_each(|file| identify(file, roster, &lookup));
            unmatched.extend(files.extract_if(.., |file| file.roster_index.is_none()));
            unmatched.sort_by(|a, b| a.file.cmp(&b.file));
            let mut has_file = vec![false; roster.len()];
            files.iter().flat_map(|file| file.roster_index).for_each(|at| has_file[at] = true);
            let missing = roster.iter().enumerate().filter(|(at, _)| !has_file[*at]);
            files.extend(missing.map(|(at, entry)| Student {
                id: entry.id.clone(),
                name: entry.name.clone(),
                lms_id: entry.lms_id.clone(),
                roster_index: Some(at),
                status: Status::Missing,
                marks: vec![Mark::default(); key.questions().len()],
                max: key.max(),
                ..Student::default()
            }));
        } else {
            for file in &mut files {
                if file.claimed_id.as_ref().is_some_and(|claimed| *claimed != file.id) {
                    flag_claim(file, "if both ids are this student's, give --roster");
                }
            }
        }
        let (students, duplicates) = one_file_each(files);
        let voided = vec![None; key.questions().len()];
        Class { key, students, duplicates, unmatched, skipped, voided, max: key.max() }
    }

    pub fn with_status(&self, status: Status) -> impl Iterator<Item = &Student> + Clone {
        self.students.iter().filter(move |student| student.status == status)
    }
}

/// Finds a file's student on the roster: by the LMS's word if there is one, else by the file's own,
/// else by the file's name.
fn identify(file: &mut Student, roster: &[Enrolled], lookup: &Lookup) {
    let claimed = file.claimed_id.as_ref().and_then(|id| lookup.typed(id));
    let named = || lookup.typed(&stem(&file.file));
    let found = match &file.lms_id {
        Some(id) => lookup.by_lms(id),
        None => claimed.or_else(named),
    };
    let Some(at) = found else {
        let cause = format!("the id {} is not on the roster", quoted(&file.id));
        let fix = "correct the id, or add the student to the roster";
        return file.flags.push(Diagnostic::new(&file.file, None, cause).with_fix(fix));
    };
    let entry = &roster[at];
    let is_named_for_another = file.lms_id.is_none() && named().is_some_and(|named| named != at);
    file.roster_index = Some(at);
    file.id = entry.id.clone();
    file.name = entry.name.clone().or(file.name.take());
    // A roster with the LMS's ids alone cannot say whether a student number is right.
    let can_tell = claimed.is_some() || entry.lms_id.as_ref() != Some(&entry.id);
    let is_own = claimed == Some(at) || file.claimed_id == entry.lms_id;
    if file.claimed_id.is_some() && !is_own && can_tell {
        flag_claim(file, "check whether it was copied, or the id mistyped");
    } else if is_named_for_another {
        let cause = format!("the file is named after another student than {}", quoted(&file.id));
        let fix = "its `student` counts; correct that if it is wrong";
        file.flags.push(Diagnostic::new(&file.file, None, cause).with_fix(fix));
    }
}

fn flag_claim(file: &mut Student, fix: &str) {
    let source = if file.lms_id.is_some() { "the LMS" } else { "its name" };
    let cause = format!(
        "the file claims the id {}, but by {source} it is from {}, which counts",
        quoted(file.claimed_id.as_deref().unwrap_or_default()),
        quoted(&file.id),
    );
    file.flags.push(Diagnostic::new(&file.file, None, cause).with_fix(fix));
}

/// The file that counts for each student, and the others. The score plays no part in the choice,
/// or handing in several guesses would pay.
fn one_file_each(mut files: Vec<Student>) -> (Vec<Student>, Vec<Student>) {
    let rank = |file: &Student| {
        let named = stem(&file.file);
        let is_surely_theirs =
            file.lms_id.is_some() || named.split([' ', '_', '(']).any(|word| word == file.id);
        let has_answers = file.marks.iter().any(Mark::is_answered);
        // A shorter name first, so that `a (2)` and `a-10` come after `a` and `a-9`.
        Reverse((is_surely_theirs, has_answers, file.upload, file.file.len(), file.file.clone()))
    };
    let who = |file: &Student| (file.id.clone(), file.roster_index);
    files.sort_by(|a, b| who(a).cmp(&who(b)).then_with(|| rank(a).cmp(&rank(b))));
    let (mut students, mut duplicates) = (Vec::<Student>::with_capacity(files.len()), Vec::new());
    for (_, mut same) in &files.into_iter().chunk_by(who) {
        let Some(mut counted) = same.next() else { continue };
        for other in same {
            let cause = format!(
                "duplicate submission: {} has the same student id, {}, and does not count",
                other.file, other.id
            );
            let fix = "to count that one instead, remove this one";
            counted.flags.push(Diagnostic::new(&counted.file, None, cause).with_fix(fix));
            duplicates.push(other);
        }
        students.push(counted);
    }
    (students, duplicates)
}

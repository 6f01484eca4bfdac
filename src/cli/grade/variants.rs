//! Marks each student on their own variants, and stops where the key is not the handout's.

use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::{Format, Grade, shown};
use crate::cli::disk;
use crate::cli::submissions::Submissions;
use crate::grade::{self, Class, Key, Lookup, Mismatch};
use crate::lms::file_names::split_ending;
use crate::lms::{Roster, gradescope};

/// For each student, the place of their variant of each exercise.
pub enum Dealt {
    /// No exercise has parameters.
    Alike,
    /// In the roster's order, which the lookup gives.
    ToRoster(Vec<Vec<usize>>, Box<Lookup>),
    /// Gradescope's one student.
    ToSubmitter(Vec<usize>),
    /// Gradescope's student is not on the roster.
    ToNobody,
}

impl Dealt {
    /// The variants of the student at `place` on the roster; empty if there are none.
    fn to(&self, place: Option<usize>) -> &[usize] {
        match (self, place) {
            (Dealt::ToRoster(hands, _), Some(at)) => &hands[at],
            (Dealt::ToSubmitter(hand), _) => hand,
            _ => &[],
        }
    }

    /// The variants of the student whom the file at `path` names. Mostly it is theirs.
    pub fn likely(&self, claimed: Option<&str>, path: &str) -> &[usize] {
        self.to(match self {
            Dealt::ToRoster(_, lookup) => lookup.typed(claimed.unwrap_or(split_ending(path).0)),
            _ => None,
        })
    }
}

impl Grade {
    /// Finds who has which variant, and adds each that occurs to `key`.
    pub(super) fn deal(&self, key: &mut Key, roster: Option<&Roster>) -> Result<Dealt, String> {
        let Some(varied) = key.exercises().iter().find(|own| !own.variants.is_empty()) else {
            return Ok(Dealt::Alike);
        };
        let (secret, roster) = self.secret.require(&varied.id, roster)?;
        let people = match self.format {
            Format::Gradescope => {
                self.submitter(roster)?.map_or(&[][..], |at| &roster.people[at..=at])
            }
            _ => &roster.people,
        };
        let mut hands =
            self.terminal.each(people, |one| key.variants_of(&secret, one.lasting_id()))?;
        let occurring = hands.iter().flat_map(|hand| hand.iter().copied().enumerate());
        // The key has the first variant already.
        let wanted = occurring.filter(|(_, variant)| *variant > 0).unique().collect_vec();
        let questions = self.terminal.each(&wanted, |&(exercise, variant)| {
            let scenario = &key.exercises()[exercise].variants[variant];
            grade::questions(scenario).map_err(|problem| scenario.in_variant(problem))
        })?;
        for ((exercise, variant), questions) in wanted.into_iter().zip(questions) {
            key.add_variant(exercise, variant, questions.map_err(shown)?);
        }
        Ok(match self.format {
            Format::Gradescope => hands.pop().map_or(Dealt::ToNobody, Dealt::ToSubmitter),
            _ => Dealt::ToRoster(hands, Lookup::new(&roster.enrolled(&[])).into()),
        })
    }

    /// By Gradescope's word. The file's own `student` would let anyone pick a classmate's variant.
    fn submitter(&self, roster: &Roster) -> Result<Option<usize>, String> {
        let path = self.gradescope_metadata.as_ref().ok_or(
            "a variant depends on who handed in\n  \
             fix: give --gradescope-metadata, or build the zip with `kubedrill autograder`",
        )?;
        let text = disk::read_text(path).map_err(shown)?;
        gradescope::submitter(&path.to_string_lossy(), &text, roster).map_err(shown)
    }

    /// Whose a file is shows only once all are read. One on the wrong variants is marked again.
    pub(super) fn mark_variants(
        &self,
        class: &mut Class,
        dealt: &Dealt,
        submissions: &Submissions,
    ) -> Result<(), String> {
        if matches!(dealt, Dealt::Alike) {
            return Ok(());
        }
        let files: FxHashMap<_, _> =
            submissions.files.iter().map(|own| (&*own.path, own)).collect();
        let (key, detail) = (class.key, self.detail());
        for students in [&mut class.students, &mut class.duplicates, &mut class.unmatched] {
            let again = self.terminal.each(students, |student| {
                let hand = dealt.to(student.roster_index);
                (hand.is_empty() || hand != student.variants).then(|| {
                    let text = files.get(&*student.file).map(|file| submissions.read(file));
                    let text = text.as_ref().map(|text| text.as_deref().map_err(Clone::clone));
                    student.on_variants(key, text, hand, detail)
                })
            })?;
            for (student, again) in students.iter_mut().zip(again) {
                if let Some(again) = again {
                    *student = again;
                }
            }
        }
        Ok(())
    }

    /// The mismatches to warn of, unless one shows that the marks would be wrong for the class.
    pub(super) fn check_handouts(&self, class: &mut Class) -> Result<Vec<Mismatch>, String> {
        let found = class.find_mismatches();
        if self.accept_mismatch {
            class.students.iter_mut().for_each(|student| student.mismatched = false);
        } else if found.iter().any(|mismatch| mismatch.is_class_wide) {
            return Err(format!(
                "nothing was graded: the students were shown other questions than the key's\n{}\n\
                 To mark them against this key all the same, give --accept-mismatch.",
                found.iter().join("\n")
            ));
        }
        Ok(found)
    }
}

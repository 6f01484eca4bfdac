//! Whose each file is, by the LMS. What is in doubt matches nobody.

use clap::ValueEnum;
use itertools::Itertools;
use rustc_hash::FxHashSet;

use super::Roster;
use super::file_names::{self, Content, Owner, System};
use super::spelling::{letters, name_orders};
use crate::grade::{Lateness, Student};
use crate::source::Diagnostic;
use crate::value::Str;

/// How the submissions are named.
#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
pub enum Layout {
    Canvas,
    Moodle,
    Plain,
    /// All are one student's.
    #[value(skip)]
    OneStudent,
}

impl Layout {
    pub fn of(files: &[Student], zipped: bool, roster: Option<&Roster>) -> Layout {
        let named = files.iter().map(|one| (&*one.file, one.claimed_id.as_deref())).collect_vec();
        if file_names::is_canvas_download(&named, zipped, roster) {
            Layout::Canvas
        } else if files.iter().any(|one| file_names::moodle(&one.file).is_some()) {
            Layout::Moodle
        } else {
            Layout::Plain
        }
    }

    fn owner<'a>(self, path: &'a str, roster: Option<&Roster>) -> Option<Owner<'a>> {
        match self {
            Layout::Canvas => file_names::canvas(path, roster),
            Layout::Moodle => file_names::moodle(path),
            Layout::Plain | Layout::OneStudent => None,
        }
    }
}

/// Notes on each graded file what its name says. Files that are no submission are listed instead.
pub fn attribute(
    files: Vec<Student>,
    layout: Layout,
    roster: Option<&Roster>,
) -> (Vec<Student>, Vec<Diagnostic>) {
    let paths = files.iter().map(|one| one.file.clone()).collect_vec();
    let owners = paths.iter().map(|path| layout.owner(path, roster)).collect_vec();
    let names = owners.iter().flatten().unique_by(|owner| owner.id).counts_by(|owner| owner.name);
    let holds_answers = |one: &Student| {
        file_names::split_ending(&one.file).1 == Content::Answers
            || one.marks.iter().any(|mark| mark.is_answered())
    };
    let answering = files.iter().zip(&owners).filter(|(one, _)| holds_answers(one));
    let mut represented: FxHashSet<_> =
        answering.map(|(_, owner)| owner.as_ref().map(|owner| owner.id)).collect();

    let (mut kept, mut skipped) = (Vec::with_capacity(files.len()), Vec::new());
    for ((mut one, owner), path) in files.into_iter().zip(&owners).zip(&paths) {
        // A student who handed in only an essay has still handed something in.
        let is_someones = owner.is_some() || layout == Layout::OneStudent;
        if !(holds_answers(&one)
            || (is_someones && represented.insert(owner.as_ref().map(|owner| owner.id))))
        {
            skipped.push(super::not_graded(path));
            continue;
        }
        let (stem, content) = file_names::split_ending(path);
        if is_someones {
            let place =
                file_names::copy_number(path).saturating_add((content == Content::Answers).into());
            one.upload = owner.as_ref().and_then(|owner| owner.upload).unwrap_or(place);
        }
        match owner {
            Some(owner) => note_owner(&mut one, owner, roster, names.get(&owner.name) > Some(&1)),
            None if is_someones => (one.id, one.claimed_id) = ("student".into(), None),
            // The name has two endings, as in `.yaml.txt`.
            None if one.claimed_id.is_none() && one.id != stem => {
                (one.id, one.claimed_id) = (stem.into(), Some(stem.into()));
            }
            None => {}
        }
        kept.push(one);
    }
    (kept, skipped)
}

fn note_owner(file: &mut Student, owner: &Owner, roster: Option<&Roster>, has_namesake: bool) {
    if owner.late {
        file.lateness = Lateness::Late;
    } else if matches!(owner.system, System::Moodle) {
        // Only the worksheet tells.
        file.lateness = Lateness::Recorded { by: None, at: None };
    }
    let Some(name) = owner.name else {
        // In anonymous grading, only the file itself can say who is on the roster.
        if roster.is_none() || file.claimed_id.is_none() {
            (file.id, file.claimed_id) = (format!("anon_{}", owner.id).into(), None);
        }
        return;
    };
    (file.id, file.name) = (owner.id.into(), Some(name.into()));
    let listed = |roster: &Roster| {
        match on_roster(roster, owner, name, file.claimed_id.as_ref(), has_namesake) {
            Some(at) => roster.people[at].lms_id.as_ref().unwrap_or(&roster.people[at].id).clone(),
            // The bare number could be another student's on this roster.
            None => format!("{name}_{}", owner.id).into(),
        }
    };
    file.lms_id = Some(roster.map_or_else(|| owner.id.into(), listed));
}

/// The person whom the LMS means by `owner`.
fn on_roster(
    roster: &Roster,
    owner: &Owner,
    name: &str,
    claim: Option<&Str>,
    has_namesake: bool,
) -> Option<usize> {
    let numbered = roster.by_lms_id(owner.id);
    match owner.system {
        System::Canvas if roster.is_canvas() => numbered,
        // Groups and other assignments number their participants alike, so the name must fit too.
        System::Moodle if roster.is_moodle() => numbered.filter(|&at| {
            let (person, name) = (&roster.people[at], letters(name));
            // In blind marking, a file is named after the identifier.
            let identifier = person.row.cell(roster.columns.lms_id.unwrap_or(0));
            person.name.is_empty()
                || letters(identifier).starts_with(&name)
                || name_orders(&person.name).iter().any(|order| name.contains(order))
        }),
        System::Canvas if numbered.is_some() && !roster.is_moodle() => numbered,
        _ => match roster.by_name(name) {
            [only] if !has_namesake => Some(*only),
            namesakes => namesakes.iter().copied().find(|&at| Some(&roster.people[at].id) == claim),
        },
    }
}

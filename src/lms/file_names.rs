//! What the names in a Canvas or Moodle download say of whose each file is.

use itertools::Itertools;

use super::Roster;
use super::spelling::is_number;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum System {
    Canvas,
    Moodle,
}

/// The student to whom the LMS says that a file belongs.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Owner<'a> {
    pub system: System,
    pub id: &'a str,
    /// `None` in anonymous grading, where the id is on no roster.
    pub name: Option<&'a str>,
    pub late: bool,
    /// Canvas numbers uploads in the order in which they came.
    pub upload: Option<u64>,
}

/// Names with fewer digits are likelier to count weeks or teams than users.
const USER_ID_DIGITS: usize = 3;

fn base_name(path: &str) -> &str {
    path.rsplit(['/', '\\']).next().unwrap_or(path)
}

fn is_serial(text: &str) -> bool {
    is_number(text) && !text.starts_with('0')
}

fn strip_late(name: &str) -> Option<&str> {
    name.strip_suffix("_LATE").or_else(|| name.strip_suffix("_late"))
}

/// `<name>[_LATE]_<user>_<upload>_<file>`, or `text.html` or `link.html` after the user.
pub fn canvas<'a>(path: &'a str, roster: Option<&Roster>) -> Option<Owner<'a>> {
    let file = base_name(path);
    let after_user = |rest: &str| match rest {
        "text.html" | "link.html" => Some(None),
        _ => rest.split_once('_').filter(|(upload, _)| is_serial(upload))?.0.parse().ok().map(Some),
    };
    let on_time = file.strip_prefix("LATE_").unwrap_or(file);
    if let Some((id, rest)) = on_time.strip_prefix("anon_").and_then(|rest| rest.split_once('_')) {
        let late = on_time != file;
        return Some(Owner {
            system: System::Canvas,
            id,
            name: None,
            late,
            upload: after_user(rest)?,
        });
    }
    let mut readings = file.match_indices('_').filter_map(|(at, _)| {
        let (id, rest) = file[at + 1..].split_once('_').filter(|(id, _)| is_serial(id))?;
        let name = strip_late(&file[..at]).unwrap_or(&file[..at]);
        let is_canvas_name = !name.contains(|c: char| c.is_ascii_uppercase() || c == ' ')
            && !name.contains("_assignsubmission_");
        let (late, upload) = (name.len() < at, after_user(rest)?);
        is_canvas_name.then_some(Owner {
            system: System::Canvas,
            id,
            name: Some(name),
            late,
            upload,
        })
    });
    let is_user = |owner: &Owner| match roster.filter(|roster| roster.is_canvas()) {
        Some(roster) => roster.by_lms_id(owner.id).is_some(),
        None => owner.id.len() >= USER_ID_DIGITS,
    };
    // A name may end in a number, as `team_2` does. Anything later is the student's own choice.
    let first = readings.next()?;
    let shifted = readings.next().filter(|next| next.id.parse().ok() == first.upload);
    Some(shifted.filter(|next| !is_user(&first) && is_user(next)).unwrap_or(first))
}

/// `<name>_<participant>_assignsubmission_…`, as a folder or as the start of a file's name.
pub fn moodle(path: &str) -> Option<Owner<'_>> {
    let (before, _) = path.split_once("_assignsubmission_")?;
    let (name, id) = base_name(before).rsplit_once('_').filter(|(_, id)| is_number(id))?;
    Some(Owner { system: System::Moodle, id, name: Some(name), late: false, upload: None })
}

/// What a file holds, going by its name.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Content {
    Answers,
    /// Answers typed into the LMS's editor.
    TextEntry,
    /// A text file, which is read only where the LMS says that a student handed it in.
    Text,
    Other,
}

/// The name without the endings of an answer file, and what they say. Notepad adds `.txt`.
pub fn split_ending(path: &str) -> (&str, Content) {
    fn strip<'a>(name: &'a str, endings: &[&str]) -> Option<&'a str> {
        let (stem, own) = name.rsplit_once('.')?;
        endings.iter().any(|ending| own.eq_ignore_ascii_case(ending)).then_some(stem)
    }
    let name = base_name(path);
    let text = strip(name, &["txt"]);
    let is_entry = name.ends_with("_text.html") || name.ends_with("onlinetext.html");
    match (strip(text.unwrap_or(name), &["yaml", "yml", "json"]), text) {
        (Some(stem), _) => (strip(stem, &["yaml", "yml"]).unwrap_or(stem), Content::Answers),
        (None, Some(stem)) => (stem, Content::Text),
        (None, None) => (name, if is_entry { Content::TextEntry } else { Content::Other }),
    }
}

/// The 2 of `answers-2.yaml` and of `answers (2).yaml`, as an LMS or a browser numbers copies.
pub fn copy_number(path: &str) -> u64 {
    let stem = split_ending(path).0.trim_end_matches(')');
    stem.rsplit_once(['-', '(']).and_then(|(_, number)| number.parse().ok()).unwrap_or(0)
}

/// Whether the file belongs to an operating system or an editor.
pub fn is_litter(path: &str) -> bool {
    const NAMES: [&str; 3] = ["__MACOSX", "Thumbs.db", "desktop.ini"];
    let is_hidden = |part: &str| part.starts_with('.') && !matches!(part, "." | "..");
    path.split(['/', '\\']).any(|part| is_hidden(part) || NAMES.contains(&part))
}

/// Whether these files, each with the id that it states, are Canvas's and not merely named alike.
pub fn is_canvas_download(
    files: &[(&str, Option<&str>)],
    zipped: bool,
    roster: Option<&Roster>,
) -> bool {
    let owned = files.iter().filter_map(|&(path, claim)| Some((canvas(path, roster)?, claim)));
    let (owners, claims): (Vec<_>, Vec<_>) = owned.unzip();
    let is_listed =
        |roster: &Roster| owners.iter().any(|owner| roster.by_lms_id(owner.id).is_some());
    if roster.is_some_and(|roster| roster.is_canvas() && is_listed(roster)) {
        return true;
    }
    let is_stray =
        |path: &str| split_ending(path).1 == Content::Answers && canvas(path, roster).is_none();
    let is_one_for_all =
        owners.iter().map(|owner| owner.id).all_equal() && !claims.iter().flatten().all_equal();
    let has_real_numbers = owners.iter().all(|owner| owner.id.len() >= USER_ID_DIGITS)
        && owners.iter().filter_map(|owner| owner.upload).all_unique();
    owners.len() > files.iter().filter(|(path, _)| is_stray(path)).count()
        && owners.iter().map(|owner| (owner.id, owner.name)).unique().map(|(id, _)| id).all_unique()
        && !is_one_for_all
        && (zipped || has_real_numbers)
}

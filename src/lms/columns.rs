//! Which column of a roster holds what.

use itertools::Itertools;

use super::spelling::{is_number, letters};
use super::table::{self, Row};

/// Headers of what a student may give as an id, the one to show first.
const IDS: [&str; 21] = [
    "학번",
    "studentid",
    "studentnumber",
    "studentno",
    "sid",
    "sisuserid",
    "idnumber",
    "id번호",
    "학생번호",
    "학생id",
    "id",
    "아이디",
    "userid",
    "sisloginid",
    "username",
    "login",
    "loginid",
    "email",
    "emailaddress",
    "이메일",
    "이메일주소",
];
const NAMES: [&str; 8] =
    ["name", "fullname", "studentname", "이름", "성명", "학생명", "학생이름", "전체이름"];
const GIVEN_NAMES: [&str; 3] = ["firstname", "givenname", "이름"];
const FAMILY_NAMES: [&str; 4] = ["lastname", "surname", "familyname", "성"];
/// The header of a Moodle worksheet's times of submission.
pub const SUBMITTED: &str = "lastmodifiedsubmission";

/// Where a Moodle worksheet keeps what is filled in.
#[derive(Clone, Copy, Debug)]
pub struct MoodleColumns {
    identifier: usize,
    pub grade: usize,
    /// Absent where the assignment is graded on a scale.
    pub maximum: Option<usize>,
    pub comments: Option<usize>,
    /// The time of the submission, which stands before that of the grade.
    pub submitted: Option<usize>,
}

#[derive(Clone, Copy, Debug)]
pub enum Origin {
    Plain,
    Canvas,
    Moodle(MoodleColumns),
}

#[derive(Debug)]
pub struct Columns {
    pub origin: Origin,
    /// The number that the LMS puts in the names of downloaded files.
    pub lms_id: Option<usize>,
    pub ids: Vec<usize>,
    /// Joined by a space, they give the name.
    pub names: Vec<usize>,
}

/// The first of `titles` that `header` has.
pub fn find(header: &Row, titles: &[&str]) -> Option<usize> {
    find_among(&header.texts().map(letters).collect_vec(), titles)
}

fn find_among(headings: &[String], titles: &[&str]) -> Option<usize> {
    titles.iter().find_map(|title| headings.iter().position(|own| own == title))
}

/// The number in a Moodle identifier, such as `Participant 123` or `참가자123`.
pub fn participant(identifier: &str) -> Option<&str> {
    let word = identifier.trim_end_matches(|c: char| c.is_ascii_digit());
    Some(&identifier[word.len()..]).filter(|number| !word.is_empty() && is_number(number))
}

impl Columns {
    /// What `header` says of the rows `below`, if it is a roster's header.
    pub fn of(header: &Row, below: &[Row]) -> Option<Columns> {
        let headings = header.texts().map(letters).collect_vec();
        let find = |titles: &[&str]| find_among(&headings, titles);
        let mut ids = IDS.iter().filter_map(|title| find(&[title])).collect_vec();
        let student = find(&["student", "학생"]);
        let mut names = match (find(&GIVEN_NAMES), find(&FAMILY_NAMES)) {
            (Some(given), Some(family)) => vec![given.min(family), given.max(family)],
            _ => find(&NAMES).into_iter().collect(),
        };
        if let Some(moodle) = MoodleColumns::of(header, below) {
            ids.retain(|&column| column != moodle.identifier);
            let is_email =
                |&column: &usize| below.iter().take(3).any(|row| row.cell(column).contains('@'));
            ids.extend((1..moodle.grade).find(is_email).filter(|email| !ids.contains(email)));
            // The name follows the identifier, except in blind marking, where the status does.
            let is_named = moodle.grade > 2 && find(&["status", "상태"]) != Some(1);
            let names = if names.is_empty() && is_named { vec![1] } else { names };
            return Some(Columns {
                origin: Origin::Moodle(moodle),
                lms_id: Some(moodle.identifier),
                ids,
                names,
            });
        }
        // `student` is the name beside an id, and the id beside a name or on its own.
        match names.is_empty() && !ids.is_empty() {
            true => names.extend(student),
            false => ids.extend(student),
        }
        let canvas_id = find(&["id"]);
        let is_canvas = canvas_id.is_some()
            && find(&["student", "lastname"]).is_some()
            && (find(&["sisuserid", "sisloginid"]).is_some()
                || below.iter().take(3).any(super::canvas::is_points_row)
                || (student.is_some() && find(&["section"]).is_some()));
        let (origin, lms_id) = match is_canvas {
            true => (Origin::Canvas, canvas_id),
            false => (Origin::Plain, find(&["canvasid", "canvasuserid", "id"])),
        };
        (!ids.is_empty()).then_some(Columns { origin, lms_id, ids, names })
    }

    /// How sure it is that the row was a header, and not a title.
    pub fn recognised(&self) -> usize {
        self.ids.len() + self.names.len() + usize::from(self.lms_id.is_some())
    }
}

impl MoodleColumns {
    /// Headers are translated, so a column whose header is unknown is found by its place.
    fn of(header: &Row, below: &[Row]) -> Option<MoodleColumns> {
        let named = find(header, &["identifier", "식별자"]);
        let identifier = named.unwrap_or(0);
        let is_participant = |row: &&Row| participant(row.cell(identifier)).is_some();
        // A row of notes may stand under the header.
        let first = below.iter().take(3).find(is_participant)?;
        let is_dated = |column: &usize| header.cell(*column).ends_with([')', '）']);
        let last_modified = (0..header.cells.len()).rfind(is_dated);
        let is_constant = |&column: &usize| {
            table::number(first.cell(column)).is_some_and(|most| most > 0.0)
                && below
                    .iter()
                    .filter(is_participant)
                    .all(|row| row.cell(column) == first.cell(column))
        };
        let grade = find(header, &["grade", "성적"]);
        let maximum = find(header, &["maximumgrade", "최고성적", "최대성적"]);
        // Other rosters have ids with a prefix too, but not both of Moodle's dates.
        let has_dates = (0..header.cells.len()).filter(is_dated).count() >= 2;
        if !has_dates && named.and(grade).is_none() {
            return None;
        }
        let after_grade = grade.map_or(2, |grade| grade + 1);
        let maximum = maximum.or_else(|| (after_grade..last_modified?).rfind(is_constant));
        let after_dates = last_modified.map(|column| column + 1);
        Some(MoodleColumns {
            identifier,
            grade: grade.or(maximum.and_then(|column| column.checked_sub(1)))?,
            maximum,
            submitted: find(header, &[SUBMITTED]).or_else(|| (0..last_modified?).rfind(is_dated)),
            comments: find(header, &["feedbackcomments"])
                .or(after_dates.filter(|&column| !header.cell(column).is_empty())),
        })
    }
}

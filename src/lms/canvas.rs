//! The file that Canvas's gradebook imports.

use itertools::Itertools;

use super::columns::find;
use super::spelling::{composed, is_number, letters};
use super::table::{self, Row};
use super::{Gradebook, Roster};
use crate::source::Diagnostic;

/// Canvas needs these in this order.
const STUDENT_COLUMNS: [&str; 5] = ["Student", "ID", "SIS User ID", "SIS Login ID", "Section"];

pub(super) fn is_points_row(row: &Row) -> bool {
    row.texts().any(|cell| letters(cell) == "pointspossible")
}

/// Whether Canvas takes a column with this header for one of its totals, and ignores it.
fn is_total(header: &str) -> bool {
    let mut totals = ["Current", "Final"]
        .into_iter()
        .cartesian_product(["Score", "Points", "Grade"])
        .chain([("Override", "Score"), ("Override", "Grade")]);
    totals.any(|(when, what)| header.contains(&format!("{when} {what}")))
}

/// The title and the id in `Title (12345)`.
fn assignment(header: &str) -> Option<(&str, &str)> {
    let (title, id) = header.strip_suffix([')', '）'])?.rsplit_once(['(', '（'])?;
    is_number(id).then_some((title.trim(), id))
}

/// `header` as Canvas imports it, if it can. `exists` tells that the export has this column.
fn importable(header: &str, exists: bool) -> Option<String> {
    let is_unfit = is_total(header)
        || table::as_text(header) != header
        || STUDENT_COLUMNS.iter().any(|own| own.eq_ignore_ascii_case(header));
    match assignment(header) {
        // Canvas goes by the id, so a title that it would drop, or a spreadsheet run, can be left out.
        Some((_, id)) if is_unfit => Some(format!("Assignment ({id})")),
        Some((title, id)) if exists => Some(format!("{title} ({id})")),
        _ => (!is_unfit).then(|| header.into()),
    }
}

/// The gradebook's column for the marks.
pub struct Column<'a> {
    roster: &'a Roster,
    header: String,
    /// Its place in the export, if the assignment exists.
    place: Option<usize>,
}

impl<'a> Column<'a> {
    /// The column whose header, title or id is `wanted`, or else a new one.
    pub fn find(roster: &'a Roster, wanted: Option<&str>) -> Result<Self, Diagnostic> {
        let problem = |cause: String| roster.at(&roster.header, cause);
        let Some(wanted) = wanted.map(|name| composed(name.trim())).filter(|name| !name.is_empty())
        else {
            let problem = problem("the Canvas file needs the name of the assignment".into());
            return Err(problem.with_fix(Column::choices(roster)));
        };
        let fits = |header: &str| {
            let is_same = |text: &str| composed(text).to_lowercase() == wanted.to_lowercase();
            is_same(header)
                || assignment(header).is_some_and(|(title, id)| is_same(title) || id == wanted)
        };
        let places = roster.header.texts().positions(|header| roster.is_canvas() && fits(header));
        let Ok(place) = places.at_most_one() else {
            let problem = problem(format!("several assignments are named {wanted}"));
            return Err(problem.with_fix(Column::choices(roster)));
        };
        let header = place.map_or(wanted, |place| roster.header.cell(place).into());
        let Some(header) = importable(&header, place.is_some()) else {
            let problem = problem(format!("Canvas would not import a column named {header}"));
            return Err(problem.with_fix("choose another name for --assignment"));
        };
        if let Some((place, row)) = place.zip(roster.points.as_ref())
            && !row.cell(place).is_empty()
            && table::number(row.cell(place)).is_none()
        {
            let cause = format!("the points of {header} are not a number: {}", row.cell(place));
            return Err(roster.at(row, cause).with_fix("export the gradebook again"));
        }
        Ok(Column { roster, header, place })
    }

    fn choices(roster: &Roster) -> String {
        let own = roster.header.texts().filter(|header| assignment(header).is_some());
        match own.map(|header| format!("\"{header}\"")).join(", ") {
            own if own.is_empty() => "give --assignment NAME".into(),
            own => format!("give --assignment with one of {own}"),
        }
    }

    /// The import file, and what to know before uploading it. `max` is what the exercises are worth.
    pub fn fill(&self, gradebook: &Gradebook, max: f64) -> (Vec<u8>, Vec<Diagnostic>) {
        let (roster, mut notes) = (self.roster, Vec::new());
        let stated = self.place.zip(roster.points.as_ref()).map(|(place, row)| row.cell(place));
        let stated = stated.and_then(table::number);
        let worth = stated.filter(|worth| *worth > 0.0).unwrap_or(max);
        if self.place.is_none() && roster.is_canvas() {
            let cause = format!("no column is {}, so Canvas will offer to create it", self.header);
            notes.push(roster.at(&roster.header, cause).with_fix(Column::choices(roster)));
        }
        let row = |student: [&str; 5], mark: &str| {
            student.into_iter().chain([mark]).map(|cell| table::as_text(cell).into()).collect()
        };
        let mut rows = vec![row(STUDENT_COLUMNS, &self.header)];
        if self.place.is_none() || stated.is_some() {
            rows.push(row(["Points Possible", "", "", "", ""], &stated.unwrap_or(max).to_string()));
        }
        let places = STUDENT_COLUMNS.map(|title| find(&roster.header, &[&letters(title)]));
        for (at, person) in roster.people.iter().enumerate() {
            let existing = self.place.map_or("", |place| person.row.cell(place));
            // An empty cell would erase a score, so a student without a mark gets no row.
            let Some(entry) = gradebook.entry(at, existing) else { continue };
            if existing.eq_ignore_ascii_case("EX") && entry.share.is_some() {
                let cause = format!("{} is excused in Canvas, and stays so", person.id);
                let fix = "lift the excusal there and export again";
                notes.push(roster.at(&person.row, cause).with_fix(fix));
                continue;
            }
            let [_, id, sis, login, section] =
                places.map(|place| place.map_or("", |place| person.row.cell(place)));
            let student = match roster.is_canvas() {
                true => {
                    [&*person.name, person.lms_id.as_deref().unwrap_or(id), sis, login, section]
                }
                false => [&*person.name, "", &person.id, login, section],
            };
            rows.push(row(student, &entry.out_of(worth).unwrap_or("EX".into())));
        }
        (table::write(rows), notes)
    }
}

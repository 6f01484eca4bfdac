//! Moodle's offline grading worksheet, filled in.

use super::columns::{MoodleColumns, Origin};
use super::{Gradebook, Roster, table};
use crate::source::Diagnostic;

/// Opens our comments, so that a regrade replaces them and leaves the instructor's own.
const SIGNATURE: &str = "kubedrill: ";

pub struct Worksheet<'a> {
    roster: &'a Roster,
    columns: MoodleColumns,
    worth: f64,
}

impl<'a> Worksheet<'a> {
    pub fn of(roster: &'a Roster) -> Result<Self, Diagnostic> {
        let Origin::Moodle(columns) = roster.columns.origin else {
            let problem = roster.at(&roster.header, "this is not a Moodle grading worksheet");
            return Err(problem.with_fix("in the assignment, choose Download grading worksheet"));
        };
        let worth = columns.maximum.and_then(|at| table::number(roster.people[0].row.cell(at)));
        let worth = worth.filter(|worth| *worth > 0.0).ok_or_else(|| {
            let problem = roster.at(&roster.header, "the worksheet states no maximum grade");
            problem.with_fix("set the assignment's grade type to Point, and download it again")
        })?;
        Ok(Worksheet { roster, columns, worth })
    }

    /// The sheet to upload, and what to know before doing so.
    pub fn fill(&self, gradebook: &Gradebook) -> (Vec<u8>, Vec<Diagnostic>) {
        let (roster, MoodleColumns { grade, comments, .. }) = (self.roster, self.columns);
        let (mut rows, mut notes) = (vec![roster.header.cells.clone()], Vec::new());
        for (at, person) in roster.people.iter().enumerate() {
            // Moodle would import a changed comment, and ignores the cells that students wrote.
            let kept = |(column, cell): (usize, &String)| match Some(column) == comments {
                true => cell.clone(),
                false => table::as_text(cell).into(),
            };
            let mut cells: Vec<_> = person.row.cells.iter().enumerate().map(kept).collect();
            cells.resize(cells.len().max(roster.header.cells.len()), String::new());
            if let Some(entry) = gradebook.entry(at, person.row.cell(grade)) {
                match entry.out_of(self.worth) {
                    Some(points) => cells[grade] = points,
                    None => {
                        let cause =
                            format!("{} is excused, which a worksheet cannot say", person.id);
                        let fix = "exclude the grade in Moodle's gradebook";
                        notes.push(roster.at(&person.row, cause).with_fix(fix));
                    }
                }
                let is_ours = |text: &str| text.is_empty() || text.starts_with(SIGNATURE);
                let place = comments.filter(|&column| is_ours(person.row.cell(column)));
                if let Some((column, student)) = place.zip(entry.graded) {
                    let comment = gradebook.comment(student);
                    let comment = table::without_codes(&comment);
                    cells[column] = format!("{SIGNATURE}{}", html_escape::encode_text(&comment));
                }
            }
            rows.push(cells);
        }
        (table::write(rows), notes)
    }
}

//! Who is in the class: a plain list, a Canvas gradebook export or a Moodle worksheet.

use std::cmp::Reverse;

use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::columns::{Columns, Origin, participant};
use super::spelling::{composed, is_number, is_rounded, name_orders, plain_id};
use super::table::{self, Row};
use crate::grade::{Enrolled, Student};
use crate::limits;
use crate::source::{Diagnostic, Span};
use crate::value::Str;

#[derive(Debug)]
pub struct Person {
    /// The id that reports show.
    pub id: Str,
    pub name: Str,
    /// The number in the names of files that the LMS hands out.
    pub lms_id: Option<Str>,
    /// Every id that the student may go by, `id` first.
    aliases: Vec<Str>,
    /// Whether `lms_id` is a Moodle participant's number.
    is_participant: bool,
    pub(super) row: Row,
}

impl Person {
    /// The id that decides the student's variants. A participant's number comes last, since
    /// it differs from one assignment to the next.
    pub fn lasting_id(&self) -> &str {
        let is_made_up = |id: &&Str| self.is_participant && Some(*id) == self.lms_id.as_ref();
        self.aliases.iter().find(|id| !is_made_up(id)).unwrap_or(&self.id)
    }
}

#[derive(Debug)]
pub struct Roster {
    pub path: Str,
    pub people: Vec<Person>,
    /// Rows that were passed over although they may be students.
    pub problems: Vec<Diagnostic>,
    pub(super) header: Row,
    pub(super) columns: Columns,
    /// Canvas's row of maxima.
    pub(super) points: Option<Row>,
    index: FxHashMap<(Spelling, String), Vec<usize>>,
}

/// The ways to refer to a person.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Spelling {
    Id,
    LmsId,
    Name,
}

/// The header, what it means, and the rows below, by the separator that makes most sense of them.
fn find_table(text: &str) -> Option<(Row, Columns, Vec<Row>)> {
    let headers = table::SEPARATORS.iter().flat_map(|&separator| {
        let top = table::rows(text, separator).take(limits::ROSTER_TITLE_ROWS).collect_vec();
        (0..top.len()).filter_map(move |at| {
            let columns = Columns::of(&top[at], &top[at + 1..])?;
            Some((separator, at, columns))
        })
    });
    let (separator, at, columns) =
        headers.min_by_key(|(.., columns)| Reverse(columns.recognised()))?;
    let mut rows = table::rows(text, separator).skip(at);
    Some((rows.next()?, columns, rows.take(limits::ROSTER_ROWS + 1).collect()))
}

impl Roster {
    pub fn read(path: &str, text: &str) -> Result<Roster, Diagnostic> {
        let (header, columns, rows) = find_table(text).ok_or_else(|| {
            let searched = limits::ROSTER_TITLE_ROWS;
            if table::rows(text, table::SEPARATORS[0]).nth(searched).is_some() {
                let cause = format!(
                    "no row names a column of student ids, within the limit of the first {searched} rows"
                );
                let fix = "delete the rows above the header, or put one such as `id,name` or \
                           `학번,이름` above the students";
                return Diagnostic::new(path, None, cause).with_fix(fix);
            }
            Diagnostic::new(path, None, "no row names a column of student ids").with_fix(
                "put a header such as `id,name` or `학번,이름` above the students, \
                 or give the Canvas gradebook export or the Moodle grading worksheet",
            )
        })?;
        let mut roster = Roster {
            path: path.into(),
            people: Vec::new(),
            problems: Vec::new(),
            header,
            columns,
            points: None,
            index: FxHashMap::default(),
        };
        roster.check_size(&rows)?;
        for row in rows {
            roster.add(row)?;
        }
        if roster.people.is_empty() {
            return Err(roster.at(&roster.header, "no student stands below this header"));
        }
        Ok(roster)
    }

    fn check_size(&self, rows: &[Row]) -> Result<(), Diagnostic> {
        let is_wide = |row: &&Row| row.cells.len() > limits::ROSTER_COLUMNS;
        let wide = [&self.header].into_iter().chain(rows).find(is_wide);
        let (row, limit, unit) = match (wide, rows.get(limits::ROSTER_ROWS)) {
            (Some(row), _) => (row, limits::ROSTER_COLUMNS, "columns"),
            (_, Some(row)) => (row, limits::ROSTER_ROWS, "rows"),
            _ => return Ok(()),
        };
        let cause = format!("the roster is over the limit of {limit} {unit}");
        Err(self.at(row, cause).with_fix(format!("delete the {unit} that are not needed")))
    }

    pub(super) fn at(&self, row: &Row, cause: impl Into<String>) -> Diagnostic {
        Diagnostic::new(&self.path, Span { line: row.line, column: 1 }, cause)
    }

    fn add(&mut self, row: Row) -> Result<(), Diagnostic> {
        if self.is_canvas() && super::canvas::is_points_row(&row) {
            self.points = Some(row);
            return Ok(());
        }
        if row.texts().eq(self.header.texts()) {
            return Ok(());
        }
        let names = self.columns.names.iter().map(|&column| row.cell(column));
        let name = Str::from(composed(names.format(" ").to_string().trim()));
        let lms_id = self.columns.lms_id.and_then(|column| match self.columns.origin {
            Origin::Moodle(_) => participant(row.cell(column)).map(Str::from),
            _ => Some(Str::from(plain_id(row.cell(column)))).filter(|id| !id.is_empty()),
        });
        let ids = self.columns.ids.iter().map(|&column| Str::from(plain_id(row.cell(column))));
        let mut aliases =
            ids.chain(lms_id.clone()).filter(|id| !id.is_empty()).unique().collect_vec();
        if self.is_moodle() {
            aliases.sort_by_key(|id| id.contains('@'));
        }
        if let Some(rounded) = aliases.iter().find(|id| is_rounded(id)) {
            let cause =
                format!("a spreadsheet has rounded the id {rounded}, and its digits are lost");
            let fix = "download the roster again, or format the column as text before saving";
            return Err(self.at(&row, cause).with_fix(fix));
        }
        let is_student = lms_id.is_some() || matches!(self.columns.origin, Origin::Plain);
        let Some(id) = aliases.first().filter(|_| is_student).cloned() else {
            if !name.is_empty() {
                let problem = self.at(&row, format!("{name} has no id, so the row is passed over"));
                self.problems.push(problem.with_fix("fill in the id if this is a student"));
            }
            return Ok(());
        };
        if let [other, ..] = *self.look_up(Spelling::Id, &id) {
            let other = &self.people[other];
            if other.name == name && other.lms_id == lms_id {
                return Ok(());
            }
            let cause = format!("the id {id} is also on line {}", other.row.line);
            return Err(self.at(&row, cause).with_fix("give each student an id of their own"));
        }
        self.enter(Person { id, name, lms_id, aliases, is_participant: self.is_moodle(), row });
        Ok(())
    }

    fn enter(&mut self, person: Person) {
        let mut keys = vec![(Spelling::Id, person.id.to_string())];
        keys.extend(person.lms_id.iter().map(|id| (Spelling::LmsId, id.to_string())));
        keys.extend(name_orders(&person.name).into_iter().map(|name| (Spelling::Name, name)));
        for key in keys.into_iter().map(|(way, text)| (way, text.to_lowercase())).unique() {
            self.index.entry(key).or_default().push(self.people.len());
        }
        self.people.push(person);
    }

    fn look_up(&self, way: Spelling, text: &str) -> &[usize] {
        self.index.get(&(way, text.to_lowercase())).map_or(&[], Vec::as_slice)
    }

    /// The class list. Ids get back the leading zeros that a spreadsheet dropped and `files` have.
    pub fn enrolled(&self, files: &[Student]) -> Vec<Enrolled> {
        let kept_zeros = self.people.iter().any(|person| person.id.starts_with('0'));
        let typed = files.iter().map(|file| file.claimed_id.as_ref().unwrap_or(&file.id));
        let padded = typed.filter(|id| !kept_zeros && id.starts_with('0') && is_number(id));
        let padded: FxHashMap<_, _> = padded.map(|id| (id.trim_start_matches('0'), id)).collect();
        let all = self.people.iter().map(|person| {
            let logins = person.aliases.iter().filter_map(|id| Some(id.split_once('@')?.0.into()));
            Enrolled {
                id: padded.get(&*person.id).copied().unwrap_or(&person.id).clone(),
                name: Some(person.name.clone()).filter(|name| !name.is_empty()),
                lms_id: person.lms_id.clone(),
                aliases: person.aliases.iter().cloned().chain(logins).collect(),
            }
        });
        all.collect()
    }

    pub(super) fn by_lms_id(&self, id: &str) -> Option<usize> {
        self.look_up(Spelling::LmsId, id).iter().copied().exactly_one().ok()
    }

    /// Everyone with this name.
    pub(super) fn by_name(&self, name: &str) -> &[usize] {
        self.look_up(Spelling::Name, &super::spelling::letters(name))
    }

    pub fn is_canvas(&self) -> bool {
        matches!(self.columns.origin, Origin::Canvas)
    }

    pub fn is_moodle(&self) -> bool {
        matches!(self.columns.origin, Origin::Moodle(_))
    }
}

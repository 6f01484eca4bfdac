//! A row per student and a column per question, as Excel opens it.

use itertools::{Itertools, chain};

use super::Form;
use crate::grade::{Class, Status, Student};
use crate::lms::without_formulas;
use crate::outcome::table::printable;

/// Files that belong to nobody on the roster follow the students.
pub struct Csv;

impl Csv {
    fn record(mut out: Vec<u8>, cells: impl IntoIterator<Item = String>) -> Vec<u8> {
        let mut format = csv::WriterBuilder::new();
        format.terminator(csv::Terminator::CRLF).buffer_capacity(512);
        format.from_writer(&mut out).write_record(cells).expect("memory takes every write");
        out
    }

    /// Text that a spreadsheet will not run as a formula.
    fn inert(text: &str) -> String {
        without_formulas(printable(text), |_| false).into_owned()
    }

    fn row(out: Vec<u8>, student: &Student, status: &str) -> Vec<u8> {
        // An empty cell is left out of a spreadsheet's average, where a zero is not.
        let number = |number: f64, counts: bool| {
            let counts = counts && student.status == Status::Graded;
            if counts { number.to_string() } else { String::new() }
        };
        let name = student.name.as_deref().unwrap_or_default();
        let first = [Csv::inert(&student.id), Csv::inert(name), number(student.score, true)];
        let marks = student.marks.iter().map(|mark| number(mark.score, !mark.is_void()));
        let problems = student.all_problems().join(" | ").replace("\n ", ";");
        let last = [
            number(student.late_penalty, student.late_penalty > 0.0),
            status.into(),
            Csv::inert(&student.file),
            Csv::inert(&problems),
        ];
        Csv::record(out, chain!(first, [student.max.to_string()], marks, last))
    }
}

impl Form for Csv {
    fn start(&self, class: &Class) -> Vec<u8> {
        let questions = class.key.questions().iter().map(|question| Csv::inert(&question.name()));
        let cells = ["student", "name", "score", "max"].map(String::from).into_iter();
        let last = ["late penalty", "status", "file", "problems"].map(String::from);
        // Without the byte order mark, Excel misreads every name that is not ASCII.
        Csv::record("\u{feff}".into(), cells.chain(questions).chain(last))
    }

    fn student(&self, class: &Class, at: usize) -> Vec<u8> {
        let student = &class.students[at];
        let status = match student.status {
            Status::Graded => "graded",
            Status::Missing => "missing",
            Status::Excused => "excused",
        };
        Csv::row(Vec::new(), student, status)
    }

    fn end(&self, class: &Class) -> Vec<u8> {
        class.unmatched.iter().fold(Vec::new(), |out, file| Csv::row(out, file, "unmatched"))
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_signed_id_and_a_lone_sign_stay_text() {
        assert_eq!(["+0042", "=", "a;-1"].map(super::Csv::inert), ["'+0042", "'=", "a;'-1"]);
    }
}

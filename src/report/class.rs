//! A graded class as text, JSON or CSV, built a student at a time so that the threads share the work.

use std::fmt::Write;

use itertools::Itertools;
use serde::Serialize;

use super::{BOLD, Palette, YELLOW, json, printable_lines};
use crate::grade::{Key, Question, Student};
use crate::outcome::table::{Columns, printable};
use crate::source::Diagnostic;

/// All that one `kubedrill grade` found.
pub struct Class<'a> {
    pub key: &'a Key,
    pub students: &'a [Student],
    /// What lay among the submissions but is no answer file.
    pub skipped: &'a [Diagnostic],
}

/// One way to write a class: a start, a part per student, an end.
pub trait Form: Sync {
    fn start(&self, class: &Class) -> Vec<u8>;

    fn student(&self, class: &Class, at: usize) -> Vec<u8>;

    fn end(&self, class: &Class) -> Vec<u8>;
}

fn name(question: &Question) -> String {
    format!("{}/{}", printable(&question.scenario), printable(&question.step))
}

/// Each student's wrong answers as diffs, then the table of scores.
pub struct Text(pub Palette);

impl Text {
    /// More unanswered questions than this are only counted.
    const MOST_NAMED: usize = 5;
}

impl Form for Text {
    fn start(&self, class: &Class) -> Vec<u8> {
        let has_diff = |student: &Student| student.marks.iter().any(|mark| !mark.lines.is_empty());
        let legend = "- predicted, but did not happen    + happened, but was not predicted\n\n";
        if class.students.iter().any(has_diff) { legend.into() } else { Vec::new() }
    }

    fn student(&self, class: &Class, at: usize) -> Vec<u8> {
        let (Text(palette), student) = (self, &class.students[at]);
        let mut out = String::new();
        for problem in &student.problems {
            let problem = printable_lines(&problem.to_string(), "  ");
            let _ = writeln!(out, "  {} {problem}", palette.paint(YELLOW, "problem:"));
        }
        let marks = || class.key.questions().iter().zip(&student.marks);
        for (question, mark) in marks().filter(|(_, mark)| !mark.lines.is_empty()) {
            let _ = writeln!(out, "  {}: {} of {}", name(question), mark.score, question.points);
            palette.write_lines(&mut out, "    ", &mark.lines);
        }
        let unanswered = || marks().filter(|(_, mark)| !mark.answered);
        let _ = match unanswered().count() {
            0 => Ok(()),
            1..=Self::MOST_NAMED => {
                let names = unanswered().map(|(question, _)| name(question));
                writeln!(out, "  not answered: {}", names.format(", "))
            }
            count => writeln!(out, "  not answered: {count} questions"),
        };
        if out.is_empty() {
            return Vec::new();
        }
        let id = palette.paint(BOLD, printable(&student.id));
        format!("{id} ({})\n{out}\n", printable(&student.file)).into()
    }

    fn end(&self, class: &Class) -> Vec<u8> {
        let max = class.key.max();
        let row = |student: &Student| {
            let problems = Some(student.problems.len()).filter(|&count| count > 0);
            let problems = problems.map(|count| count.to_string()).unwrap_or_default();
            [student.id.to_string(), format!("{} of {max}", student.score()), problems]
        };
        let mut rows = vec![["STUDENT", "SCORE", "PROBLEMS"].map(String::from)];
        rows.extend(class.students.iter().map(row));
        let (columns, mut out) = (Columns::fitting(&rows), String::new());
        for row in &rows {
            columns.write(&mut out, row);
            out.push('\n');
        }
        out.into()
    }
}

/// One object, with a line per student.
pub struct Json;

#[derive(Serialize)]
struct JsonStudent<'a> {
    id: &'a str,
    file: &'a str,
    score: f64,
    max: f64,
    problems: Vec<String>,
    questions: Vec<JsonQuestion<'a>>,
}

#[derive(Serialize)]
struct JsonQuestion<'a> {
    scenario: &'a str,
    step: &'a str,
    score: f64,
    max: f64,
    answered: bool,
    /// Part of the fixed format. Grading names none.
    misconceptions: [&'a str; 0],
}

fn texts(problems: &[Diagnostic]) -> Vec<String> {
    problems.iter().map(Diagnostic::to_string).collect()
}

impl Form for Json {
    fn start(&self, _: &Class) -> Vec<u8> {
        b"{\"students\":[".into()
    }

    fn student(&self, class: &Class, at: usize) -> Vec<u8> {
        let student = &class.students[at];
        let marks = class.key.questions().iter().zip(&student.marks);
        let questions = marks.map(|(question, mark)| JsonQuestion {
            scenario: &question.scenario,
            step: &question.step,
            score: mark.score,
            max: question.points,
            answered: mark.answered,
            misconceptions: [],
        });
        let entry = JsonStudent {
            id: &student.id,
            file: &student.file,
            score: student.score(),
            max: class.key.max(),
            problems: texts(&student.problems),
            questions: questions.collect(),
        };
        let mut out = Vec::with_capacity(128 * (student.marks.len() + 1));
        out.extend_from_slice(if at == 0 { b"\n" } else { b",\n" });
        json::append(out, &entry)
    }

    fn end(&self, class: &Class) -> Vec<u8> {
        [json::append("\n],\"skipped\":".into(), &texts(class.skipped)), "}\n".into()].concat()
    }
}

/// A row per student and a column per question, as Excel opens it.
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
        // Excel splits on semicolons in some locales, and ignores quotes that then lie inside a cell.
        let guard = |part: &str| {
            let opens_formula =
                part.trim_start_matches([' ', '"']).starts_with(['=', '+', '-', '@']);
            format!("{}{part}", if opens_formula { "'" } else { "" })
        };
        printable(text).split(';').map(guard).join(";")
    }
}

impl Form for Csv {
    fn start(&self, class: &Class) -> Vec<u8> {
        let questions = class.key.questions().iter().map(|question| Csv::inert(&name(question)));
        let cells = ["student", "score", "max"].map(String::from).into_iter().chain(questions);
        // Without the byte order mark, Excel misreads every name that is not ASCII.
        Csv::record("\u{feff}".into(), cells.chain(["file", "problems"].map(String::from)))
    }

    fn student(&self, class: &Class, at: usize) -> Vec<u8> {
        let student = &class.students[at];
        let marks = student.marks.iter().map(|mark| mark.score);
        let numbers = [student.score(), class.key.max()].into_iter().chain(marks);
        let problems = texts(&student.problems).join(" | ").replace("\n ", ";");
        let cells = [Csv::inert(&student.id)].into_iter().chain(numbers.map(|n| n.to_string()));
        Csv::record(Vec::new(), cells.chain([Csv::inert(&student.file), Csv::inert(&problems)]))
    }

    fn end(&self, _: &Class) -> Vec<u8> {
        Vec::new()
    }
}

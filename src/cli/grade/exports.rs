//! A graded class in each form, on standard output and in `--out`.

use std::io::{self, Write};

use itertools::{Itertools, chain};

use super::{Format, Grade, shown};
use crate::cli::out_folder::{self, OutFolder};
use crate::cli::terminal;
use crate::grade::Class;
use crate::lang::Lang;
use crate::lms::{Gradebook, Roster, canvas, moodle};
use crate::report::class::{self, Form, gradescope};
use crate::report::html;

/// The file that an LMS takes, checked before anything is graded.
pub enum Import<'a> {
    Canvas(canvas::Column<'a>),
    Moodle(moodle::Worksheet<'a>),
}

/// A file's name in `--out`, and its content.
pub type Filled = (&'static str, Vec<u8>);

impl<'a> Import<'a> {
    pub fn wanted(grade: &Grade, roster: Option<&'a Roster>) -> Result<Option<Self>, String> {
        let is_asked = matches!(grade.format, Format::Canvas | Format::Moodle);
        let Some(roster) = roster else {
            let fix = "give --roster the Canvas gradebook export or the Moodle grading worksheet";
            return if is_asked {
                Err(format!("this format needs a roster\n  fix: {fix}"))
            } else {
                Ok(None)
            };
        };
        let canvas =
            || canvas::Column::find(roster, grade.assignment.as_deref()).map(Import::Canvas);
        let moodle = || moodle::Worksheet::of(roster).map(Import::Moodle);
        let import = match grade.format {
            Format::Canvas => canvas(),
            Format::Moodle => moodle(),
            _ if grade.out.is_some() && roster.is_canvas() => canvas(),
            _ if grade.out.is_some() && roster.is_moodle() => moodle(),
            _ => return Ok(None),
        };
        match import {
            // The rest of `--out` is of use without it.
            Err(problem) if !is_asked && grade.assignment.is_none() => {
                terminal::complain("warning", &format!("no file to upload is written: {problem}"));
                Ok(None)
            }
            import => import.map(Some).map_err(shown),
        }
    }

    pub fn fill(&self, gradebook: &Gradebook, max: f64) -> Filled {
        let (name, (content, notes)) = match self {
            Import::Canvas(column) => ("canvas.csv", column.fill(gradebook, max)),
            Import::Moodle(worksheet) => ("moodle.csv", worksheet.fill(gradebook)),
        };
        notes.iter().for_each(|note| terminal::complain("warning", &note.to_string()));
        (name, content)
    }
}

/// A file in `--out` about the whole class, yet to be rendered.
enum Output<'a> {
    Marks(&'a dyn Form),
    Report,
    Import(&'a [u8]),
}

impl Output<'_> {
    fn write(&self, file: &mut dyn Write, class: &Class, lang: Lang) -> io::Result<()> {
        match self {
            Output::Marks(form) => {
                let students = (0..class.students.len()).map(|at| form.student(class, at));
                let mut parts = chain!([form.start(class)], students, [form.end(class)]);
                parts.try_for_each(|part| file.write_all(&part))
            }
            Output::Report => file.write_all(html::class_report(class, lang).as_bytes()),
            Output::Import(content) => file.write_all(content),
        }
    }
}

impl Grade {
    pub(super) fn print(&self, class: &Class, import: Option<Filled>) -> Result<(), String> {
        let (palette, lang) = (self.terminal.palette(), self.language.get());
        match self.format {
            Format::Text => self.print_as(class, &class::Text { palette, lang }),
            Format::Json => self.print_as(class, &class::Json),
            Format::Csv => self.print_as(class, &class::Csv),
            Format::Canvas | Format::Moodle => {
                self.terminal.print(import.map(|(_, file)| file).as_slice())
            }
            Format::Gradescope => {
                self.terminal.print(&[gradescope::marks(class, self.visibility, lang)])
            }
        }
    }

    fn print_as(&self, class: &Class, form: &dyn Form) -> Result<(), String> {
        /// Enough to keep the threads busy, and few enough to hold.
        const STUDENTS_AT_ONCE: usize = 1000;
        self.terminal.print(&[form.start(class)])?;
        for places in (0..class.students.len()).collect_vec().chunks(STUDENTS_AT_ONCE) {
            self.terminal.print(&self.terminal.each(places, |&at| form.student(class, at))?)?;
        }
        self.terminal.print(&[form.end(class)])
    }

    /// Each file is rendered by the thread that writes it, so that none is held.
    pub(super) fn write_out(&self, class: &Class, import: Option<&Filled>) -> Result<(), String> {
        let Some(folder) = &self.out else { return Ok(()) };
        let lang = self.language.get();
        let mut files = vec![
            ("marks.csv", Output::Marks(&class::Csv)),
            ("marks.json", Output::Marks(&class::Json)),
            ("report.html", Output::Report),
        ];
        files.extend(import.map(|(name, content)| (*name, Output::Import(content))));
        let stems = out_folder::file_stems(class.students.iter().map(|student| &*student.id));
        let pages = stems.iter().map(|stem| format!("feedback/{stem}.html"));
        let names = files.iter().map(|(name, _)| name.to_string()).chain(pages.clone()).collect();
        // The earlier report has been read by now, and a regrade is meant to replace it.
        let mut kept = self.inputs();
        kept.retain(|input| Some(*input) != self.against.as_deref());
        let out = OutFolder::open(folder, names, &kept).map_err(shown)?;

        // These belong together, so none is replaced until all have found room.
        let staged = self.terminal.each(&files, |(name, output)| {
            out.stage(name, |file| output.write(file, class, lang))
        })?;
        staged.into_iter().try_collect().and_then(|all| out.begin(all)).map_err(shown)?;

        let feedback = html::Feedback::new(class, lang);
        let pages = pages.zip(&class.students).collect_vec();
        let written = self.terminal.each(&pages, |(name, student)| {
            out.stage(name, |file| file.write_all(feedback.page(student).as_bytes()))?.persist()
        })?;
        written.into_iter().collect::<Result<(), _>>().map_err(shown)?;
        let names = files.iter().map(|(name, _)| name).format(", ");
        let summary =
            format!("{names} and {} pages in feedback/, in {}", pages.len(), folder.display());
        terminal::complain("wrote", &summary);
        Ok(())
    }
}

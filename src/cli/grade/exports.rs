//! A graded class in each form, on standard output and in `--out`.

use itertools::Itertools;

use super::{Format, Grade, shown};
use crate::cli::out_folder::{self, OutFolder};
use crate::cli::terminal;
use crate::grade::{Class, Student};
use crate::lms::gradescope::{self, Test};
use crate::lms::{Gradebook, Roster, canvas, moodle};
use crate::outcome::difference::Side;
use crate::report::class::{self, Form};
use crate::report::{Palette, html};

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

impl Grade {
    pub(super) fn print(&self, class: &Class, import: Option<Filled>) -> Result<(), String> {
        let parts = match self.format {
            Format::Text => self.render(
                class,
                &class::Text { palette: self.terminal.palette(), lang: self.language.get() },
            )?,
            Format::Json => self.render(class, &class::Json)?,
            Format::Csv => self.render(class, &class::Csv)?,
            Format::Canvas | Format::Moodle => import.into_iter().map(|(_, file)| file).collect(),
            Format::Gradescope => vec![self.gradescope(class)],
        };
        self.terminal.print(&parts)
    }

    fn render(&self, class: &Class, form: &dyn Form) -> Result<Vec<Vec<u8>>, String> {
        let places = (0..class.students.len()).collect_vec();
        let mut parts = vec![form.start(class)];
        parts.extend(self.terminal.each(&places, |&at| form.student(class, at))?);
        parts.push(form.end(class));
        Ok(parts)
    }

    /// Gradescope's results for someone who has no variant.
    pub(super) fn turn_away(&self) -> Result<(), String> {
        let lang = self.language.get();
        let problem = lang.pick(
            "Not graded: your student id and email address are not on the autograder's roster. Tell your instructor.",
            "채점하지 못했습니다. 학번과 이메일 주소가 자동 채점기의 명단에 없습니다. 교수자에게 알려 주세요.",
        );
        terminal::complain("warning", "whoever handed in is not on the roster, so has no variant");
        self.terminal.print(&[gradescope::results(
            0.0,
            &[],
            &[problem.into()],
            self.visibility,
            lang,
        )])
    }

    fn gradescope(&self, class: &Class) -> Vec<u8> {
        let lang = self.language.get();
        let Some(student) = class.students.first() else {
            let problem =
                lang.pick("No answer file was handed in.", "제출된 답안 파일이 없습니다.");
            return gradescope::results(0.0, &[], &[problem.into()], self.visibility, lang);
        };
        let tests = class.key.questions().iter().zip(&student.marks).map(|(question, mark)| {
            let mut output = String::new();
            Palette::PLAIN.write_lines(&mut output, "", &mark.lines);
            if !mark.is_answered() {
                output = lang.pick("Not answered.", "답하지 않았습니다.").into();
            } else if mark.lines.iter().any(|line| line.side != Side::Both) {
                output.push_str(lang.pick(
                    "\n- predicted, but did not happen    + happened, but was not predicted",
                    "\n- 예측했지만 일어나지 않음    + 일어났지만 예측하지 않음",
                ));
            }
            let name = question.name();
            Test { name, score: mark.score, max: question.points, output }
        });
        let problems = student.all_problems().map(ToString::to_string).collect_vec();
        gradescope::results(student.score, &tests.collect_vec(), &problems, self.visibility, lang)
    }

    pub(super) fn write_out(&self, class: &Class, import: Option<&Filled>) -> Result<(), String> {
        let Some(folder) = &self.out else { return Ok(()) };
        let lang = self.language.get();
        let mut files = vec![
            ("marks.csv", self.render(class, &class::Csv)?.concat()),
            ("marks.json", self.render(class, &class::Json)?.concat()),
            ("report.html", html::class_report(class, lang).into()),
        ];
        files.extend(import.cloned());
        let stems = out_folder::file_stems(class.students.iter().map(|student| &*student.id));
        let pages = stems
            .iter()
            .map(|stem| format!("feedback/{stem}.html"))
            .zip(&class.students)
            .collect_vec();
        let names = pages.iter().map(|(name, _)| name.clone());
        // The earlier report has been read by now, and a regrade is meant to replace it.
        let mut kept = self.inputs();
        kept.retain(|input| Some(*input) != self.against.as_deref());
        let out = OutFolder::prepare(folder, &files, names, &kept)?;
        let feedback = html::Feedback::new(class, lang);
        let write_page = |(name, student): &(String, &Student)| {
            out.write(name, feedback.page(student).as_bytes())
        };
        self.terminal.each(&pages, write_page)?.into_iter().collect::<Result<(), _>>()?;
        let names = files.iter().map(|(name, _)| name).format(", ");
        let summary =
            format!("{names} and {} pages in feedback/, in {}", pages.len(), folder.display());
        terminal::complain("wrote", &summary);
        Ok(())
    }
}

//! `kubedrill grade`.

use std::path::{Path, PathBuf};

use clap::{Args, ValueEnum};
use itertools::Itertools;

use super::terminal::{self, Terminal};
use super::{Exit, disk, exercises, walk};
use crate::grade::{self, Class, Detail, Key, Student};
use crate::report::class::{self, Form};
use crate::source::Diagnostic;

const EXAMPLES: &str = "\
Examples:
  kubedrill grade scenarios --submissions samples/answers
  kubedrill grade week-3 --submissions downloads --format csv > marks.csv

Exit status: 0 whenever grading ran, 2 if an exercise or a path is invalid.";

/// Grades students' answer files against what really happens
#[derive(Args, Debug)]
#[command(after_help = EXAMPLES)]
pub struct Grade {
    /// Exercise files, or folders to search for them
    #[arg(value_name = "PATH", required = true)]
    paths: Vec<PathBuf>,

    /// The folder of answer files, one per student, or a single answer file
    #[arg(long, value_name = "DIR")]
    submissions: PathBuf,

    /// The form of the report
    #[arg(long, value_enum, default_value_t, ignore_case = true)]
    format: Format,

    #[command(flatten)]
    terminal: Terminal,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, ValueEnum)]
enum Format {
    #[default]
    Text,
    Json,
    Csv,
}

/// An answer file, and why it is not to be opened if it is not.
type Submission = (PathBuf, Option<Diagnostic>);

impl Grade {
    pub(super) fn execute(&self) -> Result<Exit, String> {
        let (files, skipped) =
            submissions(&self.submissions).map_err(|problem| problem.to_string())?;
        let key = self.key()?;
        let detail = if self.format == Format::Text { Detail::Differences } else { Detail::Scores };
        let students = self.terminal.each(&files, |(path, refusal)| {
            let text = refusal.clone().map_or_else(|| disk::read_text(path), Err);
            let (path, text) = (path.to_string_lossy(), text.as_deref().map_err(Clone::clone));
            Student::grade(&key, grade::Submission::new(&path, text), detail)
        })?;
        let class = Class::assemble(&key, students, None, skipped);
        let (students, skipped) = (&class.students, &class.skipped);
        let form: &dyn Form = match self.format {
            Format::Text => {
                &class::Text { palette: self.terminal.palette(), lang: Default::default() }
            }
            Format::Json => &class::Json,
            Format::Csv => &class::Csv,
        };
        let places = (0..students.len()).collect_vec();
        let mut parts = vec![form.start(&class)];
        parts.extend(self.terminal.each(&places, |&at| form.student(&class, at))?);
        parts.push(form.end(&class));
        self.terminal.print(&parts)?;

        for problem in skipped {
            terminal::complain("warning", &problem.to_string());
        }
        if students.is_empty() {
            terminal::complain(
                "warning",
                &format!("no answer file in {}", self.submissions.display()),
            );
        }
        Ok(Exit::Success)
    }

    fn key(&self) -> Result<Key, String> {
        let questions =
            exercises::load(&self.paths, &[&self.submissions], &self.terminal, |scenario, _| {
                grade::questions(&scenario)
            })?;
        let questions: Vec<_> =
            questions.into_iter().try_collect().map_err(|why| why.to_string())?;
        Ok(Key::new(questions.into_iter().flatten().collect()))
    }
}

/// The answer files at `path`, and what else lies there.
fn submissions(path: &Path) -> Result<(Vec<Submission>, Vec<Diagnostic>), Diagnostic> {
    const EXTENSIONS: [&str; 3] = ["yaml", "yml", "json"];
    let shown = path.to_string_lossy();
    if !path.metadata().map_err(|error| disk::unreadable(&shown, &error))?.is_dir() {
        if walk::has_extension(path, &EXTENSIONS) {
            return Ok((vec![(path.to_owned(), None)], Vec::new()));
        }
        let problem = Diagnostic::new(&shown, None, "neither a folder nor an answer file");
        return Err(problem.with_fix("if it is an archive, unpack it and give the folder"));
    }
    let (mut files, mut skipped) = (Vec::new(), Vec::new());
    for entry in walk::files(path, false) {
        let Ok(entry) = entry.map_err(|(_, problem)| skipped.push(problem)) else { continue };
        let problem = |cause| Diagnostic::new(&entry.path().to_string_lossy(), None, cause);
        if walk::has_extension(entry.path(), &EXTENSIONS) {
            // A link could lead to a classmate's answers, or to any file of the instructor's.
            let refusal = entry.path_is_symlink().then(|| problem("a link is not followed"));
            files.push((entry.into_path(), refusal));
        } else {
            skipped.push(
                problem("not graded").with_fix("an answer file ends in .yaml, .yml or .json"),
            );
        }
    }
    Ok((files, skipped))
}

//! `kubedrill grade`.

use std::path::{Path, PathBuf};

use clap::{Args, ValueEnum};
use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::scenarios::{self, Collection, Found};
use super::terminal::{self, Terminal};
use super::{Exit, disk, walk};
use crate::explore::StepResult;
use crate::grade::{self, Detail, Key, Question, Student};
use crate::outcome::expect;
use crate::report::class::{self, Class, Form};
use crate::report::{Finding, Palette, text};
use crate::scenario::Scenario;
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
        let mut students = self.terminal.each(&files, |(path, refusal)| {
            let text = refusal.clone().map_or_else(|| disk::read_text(path), Err);
            Student::grade(
                &key,
                &path.to_string_lossy(),
                text.as_deref().map_err(Clone::clone),
                detail,
            )
        })?;
        grade::sort_and_flag_duplicates(&mut students);

        let class = Class { key: &key, students: &students, skipped: &skipped };
        let form: &dyn Form = match self.format {
            Format::Text => &class::Text(self.terminal.palette()),
            Format::Json => &class::Json,
            Format::Csv => &class::Csv,
        };
        let places = (0..students.len()).collect_vec();
        let mut parts = vec![form.start(&class)];
        parts.extend(self.terminal.each(&places, |&at| form.student(&class, at))?);
        parts.push(form.end(&class));
        self.terminal.print(&parts)?;

        for problem in &skipped {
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

    /// The key, unless some exercise cannot be trusted to give one.
    fn key(&self) -> Result<Key, String> {
        let mut all = Collection::find(&self.paths);
        // The submissions may lie inside the exercises' folder.
        let answers = scenarios::absolute(&self.submissions);
        all.files.retain(|file| {
            !file.absolute.starts_with(&answers) || file.root.folder.starts_with(&answers)
        });
        let exercises = self.terminal.each(&all.files, |file| {
            let scenario = all.read(file)?.map_err(|all| all.into_iter().map_into().collect());
            Some(scenario.and_then(|scenario| questions(&scenario)))
        })?;

        let (mut questions, mut findings) = (Vec::new(), Vec::<Finding>::new());
        let mut ids: FxHashMap<_, &Found> = FxHashMap::default();
        if exercises.iter().all(Option::is_none) {
            return Err(scenarios::none_found(&self.paths));
        }
        for (file, exercise) in all.files.iter().zip(exercises) {
            match exercise {
                Some(Ok(own)) if !own.is_empty() => match ids.insert(file.id(), file) {
                    None => questions.extend(own),
                    Some(other) => findings.push(shared_id(file, other).into()),
                },
                Some(Err(own)) => findings.extend(own),
                _ => {}
            }
        }
        if !findings.is_empty() {
            terminal::write_stderr(&text::findings(&findings, "", Palette::PLAIN));
            Err("nothing was graded: a mistake in an exercise must not become the key".into())
        } else if questions.is_empty() {
            Err("no exercise has a question\n  fix: add `ask: true` to a step".into())
        } else {
            Ok(Key::new(questions))
        }
    }
}

fn shared_id(file: &Found, other: &Found) -> Diagnostic {
    let cause =
        format!("{} has the same id, so answers cannot tell them apart", other.path.display());
    Diagnostic::new(&file.path.to_string_lossy(), None, cause).with_fix("rename one of the two")
}

/// The questions of an exercise that meets its expectations and has no unexpected refusal.
fn questions(scenario: &Scenario) -> Result<Vec<Question>, Vec<Finding>> {
    let (results, mut findings) =
        scenarios::run(scenario, false).map_err(|problem| vec![problem.into()])?;
    findings.extend(unexpected_refusals(scenario, &results));
    if findings.is_empty() { Ok(grade::questions(scenario, &results)) } else { Err(findings) }
}

/// Refusals in steps without an `expect`. Any `expect` already says whether its step is refused.
fn unexpected_refusals(
    scenario: &Scenario,
    results: &[StepResult],
) -> impl Iterator<Item = Finding> {
    let steps = scenario.steps.iter().zip(results).filter(|(step, _)| step.expect.is_none());
    steps.filter_map(|(step, result)| {
        let refused = result.outcomes.iter().find(|outcome| outcome.rejected)?;
        let diagnostic =
            Diagnostic::new(&scenario.path, step.span, format!("step {} is refused", step.id))
                .with_fix(
                    "correct the command, or add `expect: {rejected: true}` if this is meant",
                );
        Some(Finding { diagnostic, lines: expect::printed("message", &refused.message).collect() })
    })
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

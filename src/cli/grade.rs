//! `kubedrill grade`.

mod exports;
pub(crate) mod library;
mod variants;

use std::path::{Path, PathBuf};

use clap::{Args, ValueEnum};
use itertools::Itertools;

use self::exports::Import;
use self::variants::Dealt;
use super::course::{self, SecretSource};
use super::language::Language;
use super::submissions::Submissions;
use super::terminal::{self, Terminal};
use super::{Exit, disk, exercises, scenarios};
use crate::grade::changes::Earlier;
use crate::grade::{
    self, Adjustments, Class, Detail, Exercise, Key, Mismatch, Status, Student, Submission,
};
use crate::lms::gradescope::Visibility;
use crate::lms::identity::{self, Layout};
use crate::lms::{Gradebook, Roster};
use crate::report::class::gradescope;
use crate::source::Diagnostic;
use crate::{handout, limits, report};

const EXAMPLES: &str = "\
Examples:
  kubedrill grade scenarios --submissions samples/answers
  kubedrill grade week-3 --submissions downloads --format csv > marks.csv
  kubedrill grade week-3 --submissions submissions.zip --roster gradebook.csv \\
      --assignment \"Week 3\" --out marks
  kubedrill grade week-3 --submissions downloads --roster class.csv --secret-file secret.txt

Exit status: 0 whenever grading ran, 2 if an exercise, an option or a path is invalid, or if
the class was shown other questions than the key's.";

#[derive(Args, Debug, Default)]
#[command(after_help = EXAMPLES)]
pub struct Grade {
    /// Exercise files, or folders to search for them
    #[arg(value_name = "PATH", required = true)]
    paths: Vec<PathBuf>,

    /// A folder of answer files, a single one, or a Canvas or Moodle download
    #[arg(long, value_name = "PATH")]
    submissions: PathBuf,

    /// A CSV of ids and names, a Canvas gradebook export, or a Moodle grading worksheet
    #[arg(long, value_name = "FILE")]
    roster: Option<PathBuf>,

    #[command(flatten)]
    secret: SecretSource,

    /// Give marks even where a handout had other questions than the key
    #[arg(long)]
    accept_mismatch: bool,

    /// Write the marks, the LMS's import file, feedback pages and the class report here
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,

    /// What to print
    #[arg(long, value_enum, default_value_t, ignore_case = true)]
    format: Format,

    /// The title or id of the assignment's column in Canvas
    #[arg(long, value_name = "NAME", requires = "roster")]
    assignment: Option<String>,

    /// In the LMS's file, give 0 to missing students who have no score there yet
    #[arg(long, requires = "roster")]
    zero_missing: bool,

    /// Overrides, excusals, voided questions and the late penalty, in YAML
    #[arg(long, value_name = "FILE")]
    adjustments: Option<PathBuf>,

    /// List whose marks moved since this JSON report, and why
    #[arg(long, value_name = "EARLIER.json")]
    against: Option<PathBuf>,

    /// How the submissions are named [default: told from the names]
    #[arg(long, value_enum, ignore_case = true)]
    layout: Option<Layout>,

    /// When Gradescope shows students their marks and the right answers
    #[arg(long, value_name = "WHEN", value_enum, default_value_t)]
    visibility: Visibility,

    /// Gradescope's submission_metadata.json, which says whose variant to mark
    #[arg(long, value_name = "FILE")]
    gradescope_metadata: Option<PathBuf>,

    #[command(flatten)]
    language: Language,

    #[command(flatten)]
    terminal: Terminal,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, ValueEnum)]
enum Format {
    #[default]
    Text,
    Json,
    Csv,
    /// The file to import into Canvas's gradebook
    Canvas,
    /// The roster's Moodle worksheet, filled in
    Moodle,
    /// One student's results.json
    Gradescope,
}

impl Grade {
    pub(super) fn execute(&self) -> Result<Exit, String> {
        self.check_out()?;
        let submissions = Submissions::open(&self.submissions).map_err(shown)?;
        let roster = self.roster.as_deref().map(course::read_roster).transpose()?;
        let import = Import::wanted(self, roster.as_ref())?;
        let adjustments = self.adjustments.as_deref().map(read_adjustments).transpose()?;
        let earlier = self.against.as_deref().map(read_earlier).transpose().map_err(shown)?;
        let mut key = self.key()?;
        let dealt = self.deal(&mut key, roster.as_ref())?;
        if matches!(dealt, Dealt::ToNobody) {
            terminal::complain(
                "warning",
                "whoever handed in is not on the roster, so has no variant",
            );
            let results = gradescope::not_enrolled(self.visibility, self.language.get());
            return self.terminal.print(&[results]).map(|()| Exit::Success);
        }

        // On Gradescope the roster serves only to find the one student's variants.
        let enrolled = roster.as_ref().filter(|_| self.format != Format::Gradescope);
        let mut class = self.class(&key, &submissions, enrolled, &dealt)?;
        if let Some(adjustments) = &adjustments {
            class.adjust(adjustments).map_err(all_shown)?;
        }
        let mismatches = self.check_handouts(&mut class)?;

        let import =
            import.map(|import| import.fill(&Gradebook::new(&class, self.zero_missing), class.max));
        self.write_out(&class, import.as_ref())?;
        self.print(&class, import)?;
        for warning in self.warnings(&class, &mismatches) {
            terminal::complain("warning", &warning);
        }
        if let Some(earlier) = earlier {
            let changes = report::class::changes(&earlier.changes(&class), self.language.get());
            match self.format {
                Format::Text => self.terminal.print(&["\n", &changes])?,
                _ => terminal::write_stderr(&changes),
            }
        }
        Ok(Exit::Success)
    }

    fn class<'a>(
        &self,
        key: &'a Key,
        submissions: &Submissions,
        roster: Option<&Roster>,
        dealt: &Dealt,
    ) -> Result<Class<'a>, String> {
        let files = self.terminal.each(&submissions.files, |file| {
            let text = submissions.read(file);
            let submission = Submission::new(&file.path, text.as_deref().map_err(Clone::clone));
            let deal = |claimed: Option<&str>| dealt.likely(claimed, &file.path).into();
            Student::grade_on(key, submission, deal, self.detail())
        })?;
        let layout =
            (self.format == Format::Gradescope).then_some(Layout::OneStudent).or(self.layout);
        let layout = layout.unwrap_or_else(|| Layout::of(&files, submissions.is_zip(), roster));
        let (files, mut skipped) = identity::attribute(files, layout, roster);
        skipped.extend(submissions.problems.iter().cloned());
        skipped.extend(roster.iter().flat_map(|roster| roster.problems.clone()));
        let enrolled = roster.map(|roster| roster.enrolled(&files));
        let mut class = Class::assemble(key, files, enrolled.as_deref(), skipped);
        self.mark_variants(&mut class, dealt, submissions)?;
        if let Some(roster) = roster {
            roster.note_lateness(&mut class.students);
        }
        Ok(class)
    }

    /// The class's problems that the format does not show.
    fn warnings(&self, class: &Class, mismatches: &[Mismatch]) -> Vec<String> {
        let everyone = || class.students.iter().chain(&class.unmatched);
        let mut notes = class.skipped.iter().map(Diagnostic::to_string).collect_vec();
        if self.format != Format::Text {
            notes.extend(everyone().flat_map(|one| &one.flags).map(Diagnostic::to_string));
            let missing = |one: &Student| format!("{} is missing: nothing was handed in", one.id);
            notes.extend(class.with_status(Status::Missing).map(missing));
        }
        if matches!(self.format, Format::Canvas | Format::Moodle) {
            let firsts = class.students.iter().flat_map(|one| one.problems.first());
            notes.extend(firsts.map(Diagnostic::to_string));
        }
        if everyone().all(|one| one.file.is_empty()) {
            notes.push(format!("no answer file in {}", self.submissions.display()));
        }
        notes.extend(mismatches.iter().map(Mismatch::to_string));
        let withheld =
            class.students.iter().filter(|one| one.is_withheld()).map(|one| &one.id).join(", ");
        if !withheld.is_empty() {
            notes.push(format!(
                "these marks rest on other questions than were shown, and go into no LMS's file: {withheld}\n  \
                 fix: override the score with --adjustments, or give --accept-mismatch"
            ));
        }
        notes
    }

    fn detail(&self) -> Detail {
        match self.format {
            _ if self.out.is_some() => Detail::Full,
            Format::Text | Format::Gradescope => Detail::Differences,
            _ => Detail::Scores,
        }
    }

    /// The files that this run reads, apart from the exercises.
    fn inputs(&self) -> Vec<&Path> {
        let optional = [&self.roster, &self.adjustments, &self.against, &self.secret.secret_file]
            .into_iter()
            .flatten();
        optional.chain([&self.submissions]).map(PathBuf::as_path).collect()
    }

    fn check_out(&self) -> Result<(), String> {
        let submissions = scenarios::absolute(&self.submissions);
        match self.out.iter().find(|out| scenarios::absolute(out).starts_with(&submissions)) {
            Some(out) => Err(format!(
                "{} lies among the submissions, where the next run would grade it\n  \
                 fix: give --out a folder beside them",
                out.display()
            )),
            None => Ok(()),
        }
    }

    fn key(&self) -> Result<Key, String> {
        let exercises =
            exercises::load(&self.paths, &self.inputs(), &self.terminal, |scenario, _| {
                let questions =
                    grade::questions(&scenario).map_err(|why| scenario.in_variant(why))?;
                Ok((Exercise::new(scenario, handout::stamp), questions))
            })?;
        Ok(Key::of_exercises(exercises.into_iter().try_collect().map_err(shown)?))
    }
}

fn shown(problem: Diagnostic) -> String {
    problem.to_string()
}

fn read_earlier(path: &Path) -> Result<Earlier, Diagnostic> {
    let shown = path.to_string_lossy();
    let text = disk::read_text_within(path, limits::REPORT_BYTES).map_err(|problem| {
        match problem.fix.as_deref() {
            Some(crate::source::SHORTEN_IT) => problem.with_fix(
                "check that it is a report of `grade`; if so, grade fewer students or exercises at a time",
            ),
            _ => problem,
        }
    })?;
    Earlier::read(&shown, &text)
}

fn all_shown(problems: Vec<Diagnostic>) -> String {
    problems.iter().join("\n")
}

fn read_adjustments(path: &Path) -> Result<Adjustments, String> {
    let text = disk::read_text(path).map_err(shown)?;
    Adjustments::read(&path.to_string_lossy(), &text).map_err(all_shown)
}

//! `kubedrill handout`.

use std::path::{Path, PathBuf};

use clap::Args;
use itertools::Itertools;

use super::course::{self, SecretSource};
use super::disk::{NewFolders, Staged};
use super::language::Language;
use super::terminal::{self, Terminal};
use super::{Exit, disk, exercises, out_folder, scenarios};
use crate::explore::StepResult;
use crate::grade::Secret;
use crate::handout::{self, Chapter, Exercise, File, Handout};
use crate::lms::Roster;
use crate::report::printable_lines;
use crate::scenario::{Code, Scenario, Variant};
use crate::source::Diagnostic;
use crate::value::Str;

const EXAMPLES: &str = "\
Examples:
  kubedrill handout week-1 --out handouts --title \"Week 1\"
  kubedrill handout week-1 --out handouts --roster class.csv --secret-file secret.txt";

/// A shorter secret could be found by trying them all against a few students' variants.
const SAFE_SECRET_LETTERS: usize = 16;

/// Enough to keep the threads busy, and few enough to lie on the disk twice.
const HANDOUTS_AT_ONCE: usize = 200;

#[derive(Args, Debug)]
#[command(after_help = EXAMPLES)]
pub struct HandOut {
    /// Exercise files, or folders to search
    #[arg(required = true, value_name = "PATH")]
    paths: Vec<PathBuf>,

    /// The folder to write to
    #[arg(long, value_name = "DIR")]
    out: PathBuf,

    /// The heading that students see
    #[arg(long, value_name = "TEXT")]
    title: Option<String>,

    /// Write a folder for each student of this CSV, Canvas export or Moodle worksheet
    #[arg(long, value_name = "FILE")]
    roster: Option<PathBuf>,

    #[command(flatten)]
    secret: SecretSource,

    #[command(flatten)]
    language: Language,

    #[command(flatten)]
    terminal: Terminal,
}

/// A folder to write to, and whose it is.
type Recipient<'r> = (PathBuf, Option<&'r str>);

/// What is kept of a scenario once it has run.
struct Prepared {
    path: Str,
    /// Any variant, which tells the parameters.
    variant: Variant,
    /// Each variant, as students see it.
    shown: Vec<Exercise>,
    giveaways: Vec<Diagnostic>,
}

impl HandOut {
    pub fn execute(self) -> Result<Exit, String> {
        let roster = self.roster.as_deref().map(course::read_roster).transpose()?;
        let recipients = self.recipients(roster.as_ref());
        let blanks = recipients.iter().map(|(folder, _)| folder.join(handout::ANSWER_FILE));
        let others = blanks.chain(self.secret.secret_file.clone()).collect_vec();
        let others = others.iter().map(PathBuf::as_path).collect_vec();
        let lang = self.language.get();
        let prepare = |scenario: Scenario, results: Vec<_>| Prepared {
            shown: scenario.variants().map(|own| Exercise::new(own, lang)).collect(),
            giveaways: giveaways(&scenario, &results),
            path: scenario.path,
            variant: scenario.variant,
        };
        let all = exercises::load(&self.paths, &others, &self.terminal, prepare)?;
        let varied = all.iter().find(|own| !own.variant.parameters.is_empty());
        let require = |own: &Prepared| self.secret.require(&own.shown[0].id, roster.as_ref());
        let secret = varied.map(require).transpose()?.map(|(secret, _)| secret);

        let summary = self.write(&all, secret.as_ref(), &recipients)?;
        let wrote =
            |path: PathBuf| format!("wrote {}\n", printable_lines(&path.to_string_lossy(), ""));
        let mut report = vec![summary + "\n"];
        match roster {
            None => report.extend(File::ALL.map(|file| wrote(self.out.join(file.name())))),
            Some(_) => report.extend(recipients.iter().map(|(folder, _)| wrote(folder.join("")))),
        }
        self.terminal.print(&report)?;
        let giveaways = all.iter().flat_map(|own| &own.giveaways);
        for warning in giveaways.chain(roster.iter().flat_map(|own| &own.problems)) {
            terminal::complain("warning", &warning.to_string());
        }
        self.warn_of_leaks(&all, secret.as_ref());
        Ok(Exit::Success)
    }

    fn recipients<'r>(&self, roster: Option<&'r Roster>) -> Vec<Recipient<'r>> {
        let Some(Roster { people, .. }) = roster else { return vec![(self.out.clone(), None)] };
        let ids = || people.iter().map(|person| person.lasting_id());
        let folders = out_folder::file_stems(ids()).into_iter().map(|stem| self.out.join(stem));
        folders.zip(ids().map(Some)).collect()
    }

    /// Writes every handout, unless one would cost a file of the user's. Returns their summary.
    fn write<'r>(
        &self,
        all: &[Prepared],
        secret: Option<&Secret>,
        recipients: &[Recipient<'r>],
    ) -> Result<String, String> {
        let files = recipients.iter().cartesian_product(File::ALL).collect_vec();
        let checked = self
            .terminal
            .each(&files, |((folder, _), file)| may_replace(&folder.join(file.name())))?;
        checked.into_iter().collect::<Result<(), _>>()?;

        let (title, lang) = (self.title.as_deref(), self.language.get());
        let numbered = all.iter().zip(1..).collect_vec();
        let chapters = self.terminal.each(&numbered, |&(own, number)| {
            own.shown.iter().map(|shown| Chapter::new(shown, number, lang)).collect_vec()
        })?;
        let handout_for = |student| {
            let chapters = all.iter().zip(&chapters).map(|(own, chapters)| {
                let place = |(secret, student): (&Secret, _)| {
                    secret.variant(student, &own.shown[0].id, &own.variant)
                };
                &chapters[secret.zip(student).map_or(0, place)]
            });
            Handout { lang, title, student, chapters: chapters.collect() }
        };
        let stage = |&((folder, student), file): &(&Recipient<'r>, File)| {
            let handout = handout_for(*student);
            Staged::new(folder.join(file.name()), |out| {
                handout.text(file).iter().try_for_each(|piece| out.write_all(piece.as_bytes()))
            })
        };
        // A student's files belong together, so none is replaced until all have found room.
        let mut made = NewFolders::default();
        made.make(&self.out).map_err(|error| disk::unwritten(&self.out, &error).to_string())?;
        for files in files.chunks(HANDOUTS_AT_ONCE * File::ALL.len()) {
            let staged: Result<Vec<_>, _> = self.terminal.each(files, stage)?.into_iter().collect();
            let written = staged.and_then(|all| all.into_iter().try_for_each(Staged::persist));
            written.map_err(|problem| problem.to_string())?;
        }
        Ok(handout_for(None).summary())
    }

    fn warn_of_leaks(&self, all: &[Prepared], secret: Option<&Secret>) {
        let out = scenarios::absolute(&self.out);
        let is_in_out = |path: &Path| scenarios::absolute(path).starts_with(&out);
        let warn = |what| {
            let fix = "give students what is listed above, not the folder";
            let leak = format!("the --out folder also holds {what}\n  fix: {fix}");
            terminal::complain("warning", &leak);
        };
        if all.iter().any(|own| is_in_out(Path::new(&*own.path))) {
            warn("exercises, with their keys");
        }
        if self.secret.secret_file.as_deref().is_some_and(is_in_out) {
            warn("the course secret");
        }
        if secret.is_some_and(|secret| secret.reveal().chars().count() < SAFE_SECRET_LETTERS) {
            let risk = "the course secret is short enough to guess\n  \
                        fix: before handing out, make one with `openssl rand -hex 16`";
            terminal::complain("warning", risk);
        }
    }
}

/// Each place where some variant gives an answer away.
fn giveaways(scenario: &Scenario, results: &[Vec<StepResult>]) -> Vec<Diagnostic> {
    let mut all: Vec<Diagnostic> = Vec::new();
    for (own, results) in scenario.variants().zip(results) {
        let found = handout::giveaways(own, results).into_iter();
        let found = found.filter(|found| !own.allows(Code::Giveaway, Some(found.step)));
        let found = found.map(|found| own.in_variant(found.diagnostic(&own.path)));
        let new = found.filter(|new| all.iter().all(|old| old.span != new.span)).collect_vec();
        all.extend(new);
    }
    all
}

fn may_replace(path: &Path) -> Result<(), String> {
    // Not `disk::read_text`: a large handout may pass the limit on what users bring.
    let is_ours = || std::fs::read_to_string(path).is_ok_and(|text| handout::is_untouched(&text));
    if path.symlink_metadata().is_err() || (path.is_file() && is_ours()) {
        return Ok(());
    }
    Err(format!(
        "nothing was written: {} is not from `kubedrill handout`, or has been edited\n  \
         fix: move it away, or choose another --out",
        path.display()
    ))
}

//! `kubedrill handout`.

use std::path::{Path, PathBuf};

use clap::Args;
use itertools::Itertools;

use super::course::{self, SecretSource};
use super::language::Language;
use super::terminal::{self, Terminal};
use super::{Exit, disk, exercises, out_folder, scenarios};
use crate::explore::StepResult;
use crate::grade::Secret;
use crate::handout::{self, Handout};
use crate::lms::Roster;
use crate::report::printable_lines;
use crate::scenario::{Code, Scenario};
use crate::source::Diagnostic;

const EXAMPLES: &str = "\
Examples:
  kubedrill handout week-1 --out handouts --title \"Week 1\"
  kubedrill handout week-1 --out handouts --roster class.csv --secret-file secret.txt";

/// A shorter secret could be found by trying them all against a few students' variants.
const SAFE_SECRET_LETTERS: usize = 16;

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

impl HandOut {
    pub fn execute(self) -> Result<Exit, String> {
        let roster = self.roster.as_deref().map(course::read_roster).transpose()?;
        let recipients = self.recipients(roster.as_ref());
        let blanks = recipients.iter().map(|(folder, _)| folder.join(handout::ANSWER_FILE));
        let others = blanks.chain(self.secret.secret_file.clone()).collect_vec();
        let others = others.iter().map(PathBuf::as_path).collect_vec();
        let loaded = exercises::load(&self.paths, &others, &self.terminal, |scenario, results| {
            let warnings = giveaways(&scenario, &results);
            (scenario, warnings)
        })?;
        let (scenarios, warnings): (Vec<_>, Vec<_>) = loaded.into_iter().unzip();
        let varied = scenarios.iter().find(|own| own.has_parameters());
        let secret = varied.map(|own| self.secret.require(&own.id, roster.as_ref())).transpose()?;
        let secret = secret.map(|(secret, _)| secret);

        let summary = self.write(&scenarios, secret.as_ref(), &recipients)?;
        let wrote =
            |path: PathBuf| format!("wrote {}\n", printable_lines(&path.to_string_lossy(), ""));
        let mut report = vec![summary + "\n"];
        match roster {
            None => report.extend(handout::FILES.map(|name| wrote(self.out.join(name)))),
            Some(_) => report.extend(recipients.iter().map(|(folder, _)| wrote(folder.join("")))),
        }
        self.terminal.print(&report)?;
        for warning in warnings.iter().flatten().chain(roster.iter().flat_map(|own| &own.problems))
        {
            terminal::complain("warning", &warning.to_string());
        }
        self.warn_of_leaks(&scenarios, secret.as_ref());
        Ok(Exit::Success)
    }

    fn recipients<'r>(&self, roster: Option<&'r Roster>) -> Vec<Recipient<'r>> {
        let Some(Roster { people, .. }) = roster else { return vec![(self.out.clone(), None)] };
        let ids = || people.iter().map(|person| person.lasting_id());
        let folders = out_folder::file_stems(ids()).into_iter().map(|stem| self.out.join(stem));
        folders.zip(ids().map(Some)).collect()
    }

    /// Writes every handout, or none, and returns the summary that they share.
    fn write(
        &self,
        scenarios: &[Scenario],
        secret: Option<&Secret>,
        recipients: &[Recipient],
    ) -> Result<String, String> {
        let mut paths =
            recipients.iter().flat_map(|(to, _)| handout::FILES.map(|name| to.join(name)));
        if let Some(path) = paths.find(|path| !may_replace(path)) {
            return Err(format!(
                "nothing was written: {} is not from `kubedrill handout`, or has been edited\n  \
                 fix: move it away, or choose another --out",
                path.display()
            ));
        }
        let written = self.terminal.each(recipients, |(folder, student)| {
            let own = scenarios.iter().filter_map(|all| {
                let dealt = secret.zip(*student);
                let place = dealt.map(|(secret, id)| secret.variant(id, &all.id, &all.variant));
                all.variants().nth(place.unwrap_or(0))
            });
            let (title, lang) = (self.title.as_deref(), self.language.get());
            let handout = Handout::new(own, title, *student, lang);
            let files = handout.files().map(|(name, text)| (folder.join(name), text));
            disk::write_together(&files).map_err(|problem| problem.to_string())?;
            Ok(handout.summary())
        })?;
        written.into_iter().try_fold(String::new(), |_, summary| summary)
    }

    fn warn_of_leaks(&self, scenarios: &[Scenario], secret: Option<&Secret>) {
        let out = scenarios::absolute(&self.out);
        let is_in_out = |path: &Path| scenarios::absolute(path).starts_with(&out);
        let private = [
            (
                "exercises, with their keys",
                scenarios.iter().any(|own| is_in_out(Path::new(&*own.path))),
            ),
            ("the course secret", self.secret.secret_file.as_deref().is_some_and(is_in_out)),
        ];
        for (what, _) in private.iter().filter(|(_, is_there)| *is_there) {
            let fix = "give students what is listed above, not the folder";
            terminal::complain(
                "warning",
                &format!("the --out folder also holds {what}\n  fix: {fix}"),
            );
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

fn may_replace(path: &Path) -> bool {
    // Not `disk::read_text`: a large handout may pass the limit on what users bring.
    path.symlink_metadata().is_err()
        || path.is_file()
            && std::fs::read_to_string(path).is_ok_and(|text| handout::is_untouched(&text))
}

//! `kubedrill handout`.

use std::path::{Path, PathBuf};

use clap::Args;
use itertools::Itertools;

use super::language::Language;
use super::terminal::{self, Terminal};
use super::{Exit, disk, exercises, scenarios};
use crate::handout::{self, Handout};
use crate::report::printable_lines;

/// Writes what students get: a worksheet, and Markdown with an answer file
#[derive(Args, Debug)]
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

    #[command(flatten)]
    language: Language,

    #[command(flatten)]
    terminal: Terminal,
}

impl HandOut {
    pub fn execute(self) -> Result<Exit, String> {
        let blank = self.out.join(handout::ANSWER_FILE);
        let loaded =
            exercises::load(&self.paths, &[&blank], &self.terminal, |scenario, results| {
                let found = handout::giveaways(&scenario, &results);
                let warnings =
                    found.iter().map(|found| found.diagnostic(&scenario.path)).collect_vec();
                (scenario, warnings)
            })?;
        let (scenarios, warnings): (Vec<_>, Vec<_>) = loaded.into_iter().unzip();
        let handout = Handout::new(&scenarios, self.title.as_deref(), self.language.get());
        let files = handout.files().map(|(name, text)| (self.out.join(name), text));

        if let Some((path, _)) = files.iter().find(|(path, _)| !may_replace(path)) {
            return Err(format!(
                "nothing was written: {} is not from `kubedrill handout`, or has been edited\n  \
                 fix: move it away, or choose another --out",
                path.display()
            ));
        }
        let mut report = vec![handout.summary() + "\n"];
        for (path, text) in &files {
            disk::write_whole(path, text)
                .map_err(|error| format!("cannot write {}: {error}", path.display()))?;
            report.push(format!("wrote {}\n", printable_lines(&path.to_string_lossy(), "")));
        }
        self.terminal.print(&report)?;
        for warning in warnings.iter().flatten() {
            terminal::complain("warning", &warning.to_string());
        }
        let out = scenarios::absolute(&self.out);
        if scenarios.iter().any(|own| scenarios::absolute(Path::new(&own.path)).starts_with(&out)) {
            let risk = "the --out folder also holds exercises, with their keys\n  \
                        fix: give students the three files above, not the folder";
            terminal::complain("warning", risk);
        }
        Ok(Exit::Success)
    }
}

fn may_replace(path: &Path) -> bool {
    // Not `disk::read_text`: a large handout may pass the limit on what users bring.
    path.symlink_metadata().is_err()
        || path.is_file()
            && std::fs::read_to_string(path).is_ok_and(|text| handout::is_untouched(&text))
}

//! `kubedrill explain`.

use std::path::PathBuf;

use clap::{Args, ValueEnum};
use itertools::Itertools;

use super::Exit;
use super::language::Language;
use super::scenarios::{self, Collection};
use super::terminal::Terminal;
use crate::explain::Story;

const EXAMPLES: &str = "\
Examples:
  kubedrill explain exercise.yaml
  kubedrill explain exercise.yaml --step 2 --lang ko
  kubedrill explain exercise.yaml --format html > lecture.html";

#[derive(Args, Debug)]
#[command(after_help = EXAMPLES)]
pub struct Explain {
    /// The scenario
    #[arg(value_name = "FILE")]
    file: PathBuf,

    /// Tell only this step, by its id or number
    #[arg(long, value_name = "ID")]
    step: Option<String>,

    /// `html` is a page of slides that needs no network
    #[arg(long, value_enum, default_value_t, ignore_case = true)]
    format: Format,

    #[command(flatten)]
    language: Language,

    #[command(flatten)]
    terminal: Terminal,
}

#[derive(Clone, Copy, Debug, Default, ValueEnum)]
enum Format {
    #[default]
    Text,
    Html,
}

impl Explain {
    pub(super) fn execute(&self) -> Result<Exit, String> {
        if self.file.is_dir() {
            let folder = self.file.display();
            return Err(format!("{folder} is a folder\n  fix: name one scenario file in it"));
        }
        let paths = std::slice::from_ref(&self.file);
        let all = Collection::find(paths);
        let read = all.files.first().and_then(|file| all.read(file));
        let read = read.ok_or_else(|| scenarios::none_found(paths))?;
        let scenario = read.map_err(|problems| problems.iter().join("\n"))?;
        let story = Story::of(&scenario, self.step.as_deref(), self.language.get());
        let story = story.map_err(|problem| problem.to_string())?;
        self.terminal.print(&[match self.format {
            Format::Text => story.text(self.terminal.palette()),
            Format::Html => story.slides(),
        }])?;
        story.halt.map_or(Ok(Exit::Success), |problem| Err(problem.to_string()))
    }
}

//! `kubedrill schema`.

use clap::{Args, ValueEnum};

use super::Exit;
use super::terminal::Terminal;
use crate::schema;

const EXAMPLES: &str = "\
Examples:
  kubedrill schema > scenario.schema.json
  kubedrill schema answers > answers.schema.json

To use one, start a file with `# yaml-language-server: $schema=scenario.schema.json`.";

#[derive(Args, Debug)]
#[command(after_help = EXAMPLES)]
pub struct Schema {
    /// The sort of file
    #[arg(value_enum, default_value_t, ignore_case = true)]
    of: File,
}

#[derive(Clone, Copy, Debug, Default, ValueEnum)]
enum File {
    #[default]
    #[value(alias = "scenarios")]
    Scenario,
    Answers,
}

impl Schema {
    pub(super) fn execute(&self) -> Result<Exit, String> {
        let text = match self.of {
            File::Scenario => schema::scenario(),
            File::Answers => schema::answers(),
        };
        Terminal::default().print(&[text])?;
        Ok(Exit::Success)
    }
}

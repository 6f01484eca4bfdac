//! `kubedrill completions`.

use clap::{Args, CommandFactory};
use clap_complete::Shell;

use super::terminal::Terminal;
use super::{Arguments, Exit};

const EXAMPLES: &str = "\
Examples:
  source <(kubedrill completions bash)    # in ~/.bashrc
  source <(kubedrill completions zsh)     # in ~/.zshrc, after compinit
  kubedrill completions fish > ~/.config/fish/completions/kubedrill.fish";

#[derive(Args, Debug)]
#[command(after_help = EXAMPLES)]
pub struct Completions {
    /// The shell that the script is for
    #[arg(value_enum, ignore_case = true)]
    shell: Shell,
}

impl Completions {
    pub(super) fn execute(&self) -> Result<Exit, String> {
        // `generate` panics on a closed pipe, so it writes to memory.
        let mut script = Vec::new();
        clap_complete::generate(self.shell, &mut Arguments::command(), "kubedrill", &mut script);
        Terminal::default().print(&[script])?;
        Ok(Exit::Success)
    }
}

//! The command line: files, threads and exit codes.

mod autograder;
mod check;
mod completions;
mod course;
mod disk;
mod exercises;
mod explain;
pub(crate) mod grade;
mod handout;
mod init;
mod language;
pub(crate) mod library;
mod new;
mod out_folder;
mod play;
mod play_input;
mod play_quiz;
mod run;
mod scenarios;
mod schema;
mod snapshots;
mod submissions;
mod terminal;
mod verify;
mod walk;
mod watch;

use std::process::ExitCode;

use clap::{CommandFactory, FromArgMatches, Parser, Subcommand};

pub use verify::Verification;

/// Runs Kubernetes controller scenarios without a cluster, and grades predictions about them
#[derive(Debug, Parser)]
#[command(name = "kubedrill", version, after_help = EXAMPLES)]
struct Arguments {
    #[command(subcommand)]
    command: Command,
}

const EXAMPLES: &str = "\
Examples:
  kubedrill run scenarios
  kubedrill handout scenarios/01-replicas --out week-1
  kubedrill grade scenarios --submissions samples/answers";

#[derive(Debug, Subcommand)]
#[command(defer = true)]
enum Command {
    Init(init::Init),
    New(new::New),
    Run(run::Run),
    Explain(explain::Explain),
    Check(check::Check),
    Play(play::Play),
    Handout(handout::HandOut),
    Grade(grade::Grade),
    Autograder(autograder::Autograder),
    Verify(verify::Verify),
    Completions(completions::Completions),
    Schema(schema::Schema),
}

/// What the process tells its caller.
#[derive(Clone, Copy, Debug)]
enum Exit {
    Success = 0,
    /// An expectation or a snapshot differs.
    Differs = 1,
    /// A scenario, a path or the command line is invalid.
    Invalid = 2,
}

impl Exit {
    fn of(any_invalid: bool, any_differs: bool) -> Exit {
        match (any_invalid, any_differs) {
            (true, _) => Exit::Invalid,
            (false, true) => Exit::Differs,
            (false, false) => Exit::Success,
        }
    }
}

/// Runs the command that the process's arguments name.
pub fn main() -> ExitCode {
    disk::outlive_size_limit();
    let result = match read_arguments().command {
        Command::Init(init) => init.execute(),
        Command::New(new) => new.execute(),
        Command::Run(run) => run.execute(),
        Command::Explain(explain) => explain.execute(),
        Command::Check(check) => check.execute(),
        Command::Play(play) => play.execute(),
        Command::Handout(handout) => handout.execute(),
        Command::Grade(grade) => grade.execute(),
        Command::Autograder(autograder) => autograder.execute(),
        Command::Schema(schema) => schema.execute(),
        Command::Verify(verify) => verify.execute(),
        Command::Completions(completions) => completions.execute(),
    };
    exit_code(result)
}

/// Sets up only the command that is named, which starts sooner. The list in the help needs them all.
fn read_arguments() -> Arguments {
    let mut parser = Arguments::command();
    if std::env::args_os().nth(1).is_none_or(|word| parser.find_subcommand(word).is_none()) {
        parser.build();
    }
    Arguments::from_arg_matches(&parser.get_matches()).unwrap_or_else(|error| error.exit())
}

fn exit_code(result: Result<Exit, String>) -> ExitCode {
    let exit = result.unwrap_or_else(|message| {
        terminal::complain("error", &message);
        Exit::Invalid
    });
    ExitCode::from(exit as u8)
}

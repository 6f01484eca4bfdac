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

use clap::{Parser, Subcommand};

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

// Only the command that is named gets its options set up, which starts sooner. A doc comment on
// a struct of options would then replace the description here.
#[derive(Debug, Subcommand)]
#[command(defer = true)]
enum Command {
    /// Writes a course to start from: the bundled exercises, their snapshots and sample answers
    Init(init::Init),
    /// Writes one small exercise to edit, linked to the schema for your editor
    New(new::New),
    /// Runs scenarios, and checks them against their expectations and snapshots
    Run(run::Run),
    /// Tells each step of a scenario as the controllers saw it
    Explain(explain::Explain),
    /// Reviews exercises before students see them, or the form of an answer file
    Check(check::Check),
    /// Opens a kubectl prompt on the simulated cluster, and saves what is typed as an exercise
    Play(play::Play),
    /// Writes what students get: a worksheet, and Markdown with an answer file
    Handout(handout::HandOut),
    /// Grades students' answer files against what really happens
    Grade(grade::Grade),
    /// Builds the zip that Gradescope takes as an autograder
    Autograder(autograder::Autograder),
    /// Runs scenarios on a real cluster, each in a fresh namespace, and compares with kubedrill
    Verify(verify::Verify),
    /// Prints the script with which a shell completes kubedrill's commands and options
    Completions(completions::Completions),
    /// Prints the JSON Schema by which editors complete and validate files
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
    let result = match Arguments::parse().command {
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

fn exit_code(result: Result<Exit, String>) -> ExitCode {
    let exit = result.unwrap_or_else(|message| {
        terminal::complain("error", &message);
        Exit::Invalid
    });
    ExitCode::from(exit as u8)
}

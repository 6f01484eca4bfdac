//! Times every command of the real binary, as ratios within one run.
//!
//! `cargo bench -- --help` lists the options.

mod class;
mod commands;
mod growth;
mod lessons;
mod measure;
mod real;

use std::path::PathBuf;

use clap::Parser;
use measure::Bench;

// The binary's allocator, so that the yardstick has the same advantage.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

#[derive(Parser)]
struct Options {
    /// How many distinct scenarios to run; repeat it for several sizes
    #[arg(long, default_values_t = [40, 4000])]
    scenarios: Vec<u64>,

    /// How many answer files to grade; repeat it for several classes
    #[arg(long, default_values_t = [2000, 20000])]
    students: Vec<u64>,

    /// How often to repeat each measurement; the least CPU time counts
    #[arg(long, default_value_t = 3, value_parser = clap::value_parser!(u32).range(1..))]
    rounds: u32,

    /// Also compare with kubectl; start the benchmark through `rig exec`
    #[arg(long)]
    rig: bool,

    /// Generate the files in this new folder and keep them, for profiling
    #[arg(long, value_name = "DIR")]
    keep: Option<PathBuf>,

    /// Passed by `cargo bench`
    #[arg(long, hide = true)]
    bench: bool,
}

fn main() {
    let options = Options::parse();
    let scratch = tempfile::tempdir().unwrap();
    let folder = options.keep.as_deref().unwrap_or(scratch.path());
    let bench = Bench { folder, rounds: options.rounds };

    commands::heading();
    for &count in &options.scenarios {
        commands::scenarios(&bench, count);
    }
    commands::explain(&bench, "explain-lesson", lessons::generate(7).text);
    commands::explain(&bench, "explain-steps", growth::steps(300));
    commands::classes(&bench, &options.students);
    growth::run(&bench);
    if options.rig {
        real::run(&bench);
    }
}

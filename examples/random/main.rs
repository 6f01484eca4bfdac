//! Writes seeded random scenarios over all kinds, to hold kubedrill against a real control plane.

mod generator;

use std::path::PathBuf;
use std::{fs, io};

use clap::Parser;
use generator::Generator;
use kubedrill::explore;
use kubedrill::kubectl::NoFiles;
use kubedrill::scenario::Scenario;

#[derive(Parser)]
struct Options {
    /// Where to write them
    folder: PathBuf,

    #[arg(long, default_value_t = 300)]
    count: usize,

    /// The seed of the first scenario
    #[arg(long, default_value_t = 0)]
    seed: u64,
}

/// Why kubedrill refuses a scenario, as when a step names a pod that is not there.
fn fault(text: &str) -> Option<String> {
    match Scenario::read("random.yaml", text, &NoFiles) {
        Ok(scenario) => {
            explore::run(&scenario, &Default::default()).err().map(|why| why.to_string())
        }
        Err(faults) => panic!("{faults:?}\n{text}"),
    }
}

fn main() -> io::Result<()> {
    let options = Options::parse();
    fs::create_dir_all(&options.folder)?;
    let scenarios = (options.seed..).filter_map(|seed| {
        let mut generator = Generator::new(seed, 3);
        // A real minReadySeconds would run out between steps.
        let text = match seed % 8 {
            0 => generator
                .rivals(6)
                .replace("minReadySeconds: 20", "minReadySeconds: 3600")
                .replace("wait: 30s", "wait: 1s"),
            _ => generator.mixed(6),
        };
        let fault = fault(&text).inspect(|fault| eprintln!("seed {seed} is left out: {fault}"));
        fault.is_none().then_some((seed, text))
    });
    for (seed, text) in scenarios.take(options.count) {
        fs::write(options.folder.join(format!("random-{seed:04}.yaml")), text)?;
    }
    Ok(())
}

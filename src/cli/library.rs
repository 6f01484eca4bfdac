//! `kubedrill run` as functions, for a caller in Rust.

pub(crate) mod rows;

use std::fmt;
use std::path::Path;

use self::rows::Outcome;
use super::disk::{self, ScenarioFiles};
use super::run::{Ran, Run};
use crate::report::{self, Palette, Status, text};
use crate::scenario::Scenario;

/// How one scenario fared, and what happened in it.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Verdict {
    /// The file's stem.
    pub id: String,
    /// The file, as it was given or found.
    pub path: String,
    /// Whether it passed.
    pub status: Status,
    /// Why it failed or is invalid, with lines and diffs, as `kubedrill run` prints it.
    pub findings: String,
    /// Its steps in order, or none if it is invalid. With parameters, those of the first variant.
    pub steps: Vec<StepOutcomes>,
}

/// All that a real cluster can make of one step.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct StepOutcomes {
    /// The step's `id`, or else its number.
    pub id: String,
    /// Every settled state after the step. There is at least one.
    pub outcomes: Vec<Outcome>,
}

/// Why nothing could be run or graded.
#[derive(Clone, Debug)]
pub struct Error(pub(super) String);

impl fmt::Display for Error {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(&self.0)
    }
}

impl std::error::Error for Error {}

/// Runs a scenario file, or all in a folder, against their expectations and snapshots.
///
/// It writes no file. A scenario that cannot be read is a verdict with [`Status::Invalid`].
///
/// # Errors
///
/// If the folder holds no scenario, so that an empty run never passes for a good one.
pub fn run(path: impl AsRef<Path>) -> Result<Vec<Verdict>, Error> {
    let run = Run::of(vec![path.as_ref().to_owned()]);
    let checked = run.check_all(|_, ran| steps(ran)).map_err(Error)?;
    let (checked, _orphans) = checked.ok_or_else(|| Error(run.nothing_to_run()))?;
    Ok(checked.into_iter().map(|(own, steps)| verdict(&own, steps)).collect())
}

/// Runs the scenario `text` against its expectations, as if it were the file `path`.
///
/// That file need not exist. It gives the id, and the folder in which manifests may be read.
pub fn run_text(path: impl AsRef<Path>, text: &str) -> Verdict {
    let path = path.as_ref();
    let files = ScenarioFiles { folder: disk::folder_of(path), given: &[] };
    let read = crate::source::decode(&path.to_string_lossy(), text.as_bytes())
        .map_err(|problem| vec![problem])
        .and_then(|text| Scenario::read(&path.to_string_lossy(), &text, &files));
    let (own, ran) = Run::of(Vec::new()).check(path, read, None);
    verdict(&own, steps(ran))
}

fn steps(ran: Option<Ran>) -> Vec<StepOutcomes> {
    let Some((scenario, variants)) = ran else { return Vec::new() };
    let steps = scenario.steps.iter().zip(variants.into_iter().take(1).flatten());
    let steps = steps.map(|(step, result)| StepOutcomes {
        id: step.id.to_string(),
        outcomes: result.outcomes.into_iter().map(Outcome::of).collect(),
    });
    steps.collect()
}

fn verdict(own: &report::Verdict, steps: Vec<StepOutcomes>) -> Verdict {
    Verdict {
        id: own.id.to_string(),
        path: own.path.to_string(),
        status: own.status,
        findings: text::findings(&own.findings, "", Palette::PLAIN),
        steps,
    }
}

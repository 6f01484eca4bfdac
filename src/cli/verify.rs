//! `kubedrill verify`.

use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::Duration;

use clap::Args;
use clap::builder::NonEmptyStringValueParser;
use itertools::Itertools;

use super::run::Format;
use super::scenarios::{self, Collection, Found};
use super::terminal::Terminal;
use super::{Exit, disk};
use crate::explore::{self, Options};
use crate::kubectl::line::duration;
use crate::limits;
use crate::live::{self, Guest, Settings, Site, Stop};
use crate::outcome::difference::Line;
use crate::recording::{self, Recording};
use crate::report::verify::{self, Verified};
use crate::report::{self, Finding, Status, Verdict, junit};
use crate::scenario::Scenario;
use crate::source::Diagnostic;

const EXAMPLES: &str = "\
Examples:
  kubedrill verify scenarios --context kind-kind --image nginx
  kubedrill verify scenarios --context kind-kind --record
  kubedrill verify scenarios --offline

Exit status: 0 none differs, 1 the cluster did something else, 2 something is invalid.";

#[derive(Args, Debug)]
#[command(after_help = EXAMPLES)]
pub struct Verify {
    /// The kubectl context of the cluster; there is no default
    #[arg(long, value_name = "NAME", required_unless_present = "offline")]
    #[arg(value_parser = NonEmptyStringValueParser::new())]
    context: Option<String>,

    /// Compare with what --record saved, without a cluster
    #[arg(long, conflicts_with_all = ["context", "record", "image"])]
    offline: bool,

    #[command(flatten)]
    verification: Verification,
}

// The options that do not depend on where the cluster is.
#[derive(Args, Debug)]
pub struct Verification {
    /// Scenario files, or folders to search for them
    #[arg(value_name = "PATH", required = true)]
    paths: Vec<PathBuf>,

    /// Save what happened as NAME.recorded beside each scenario, with earlier runs
    #[arg(long)]
    record: bool,

    /// A small image that keeps running, to stand in for every image of the scenarios
    #[arg(long, value_parser = NonEmptyStringValueParser::new())]
    image: Option<String>,

    /// Skip scenarios with a step that waits longer than this
    #[arg(long, value_name = "DURATION", default_value = "30s", value_parser = seconds)]
    max_wait: u64,

    /// How long a state that kubedrill does not give must last before it counts [default: 60s]
    #[arg(long, value_name = "DURATION", value_parser = seconds)]
    patience: Option<u64>,

    /// The form of the report
    #[arg(long, value_enum, default_value_t, ignore_case = true)]
    format: Format,

    #[command(flatten)]
    terminal: Terminal,
}

fn seconds(text: &str) -> Result<u64, &'static str> {
    let allowed = |seconds: &f64| (0.0..=limits::WAIT_SECONDS as f64).contains(seconds);
    let seconds = duration::parse(text).ok().filter(allowed);
    seconds
        .map(|seconds| seconds.ceil() as u64)
        .ok_or("write a duration, such as 90s or 6m, of at most 366 days")
}

/// Each step's diff, where it has one.
type Differences = Vec<Option<Vec<Line>>>;

/// Why a scenario was not compared.
enum Unverified {
    Skipped(String),
    Invalid(Vec<Diagnostic>),
}

impl From<Diagnostic> for Unverified {
    fn from(problem: Diagnostic) -> Self {
        Unverified::Invalid(vec![problem])
    }
}

impl Verify {
    pub(super) fn execute(&self) -> Result<Exit, String> {
        let Some(context) = &self.context else { return self.verification.execute(None) };
        live::catch_interrupts().map_err(|error| format!("cannot catch Ctrl-C: {error}"))?;
        let guest = Guest::connect(context).map_err(|stop| {
            format!("{stop}\n  fix: check that `kubectl --context {context} version` works")
        })?;
        self.verification.execute(Some(&guest))
    }
}

impl Verification {
    /// Runs the scenarios on `site`, and gives the exit status.
    pub fn run_on(&self, site: &dyn Site) -> std::process::ExitCode {
        super::exit_code(self.execute(Some(site)))
    }

    fn execute(&self, site: Option<&dyn Site>) -> Result<Exit, String> {
        let all = Collection::find(&self.paths);
        let verified = self.verify_all(&all, site)?;
        if verified.is_empty() && !live::is_interrupted() {
            return Err(scenarios::none_found(&self.paths));
        }
        let version = site.map(Site::version);
        let has = |status| verified.iter().any(|each| each.verdict.status == status);
        let exit = Exit::of(has(Status::Invalid), has(Status::Failed));
        self.terminal.print(&[match self.format {
            Format::Text => verify::totals(&verified, version, self.terminal.palette()),
            Format::Json => verify::json(&verified, version),
            Format::Junit => {
                let verdicts = verified.into_iter().map(|each| each.verdict).collect();
                junit::render(&report::Run { verdicts, orphans: Vec::new() })?
            }
        }])?;
        if live::is_interrupted() { Err(Stop::Interrupted.to_string()) } else { Ok(exit) }
    }

    /// The results in the order of the files. As text, each is printed as soon as it is known.
    fn verify_all(
        &self,
        all: &Collection,
        site: Option<&dyn Site>,
    ) -> Result<Vec<Verified>, String> {
        let next = AtomicUsize::new(0);
        let work = || {
            let mut done = Vec::new();
            loop {
                let at = next.fetch_add(1, Ordering::Relaxed);
                let file = all.files.get(at).filter(|_| !live::is_interrupted());
                let Some(file) = file else { return Ok::<_, String>(done) };
                let Some(verified) = self.verify(all, file, site) else { continue };
                if self.format == Format::Text {
                    self.terminal.print(&[verified.text(self.terminal.palette())])?;
                }
                done.push((at, verified));
            }
        };
        let jobs = self.terminal.jobs().unwrap_or(site.map_or(1, Site::jobs)).min(all.files.len());
        let done: Vec<_> = std::thread::scope(|scope| {
            let workers = (0..jobs).map(|_| scope.spawn(work)).collect_vec();
            let ended = workers.into_iter().map(|worker| worker.join());
            ended
                .map(|done| done.unwrap_or_else(|panic| std::panic::resume_unwind(panic)))
                .try_collect()
        })?;
        Ok(done.into_iter().flatten().sorted_by_key(|(at, _)| *at).map(|(_, each)| each).collect())
    }

    fn verify(&self, all: &Collection, file: &Found, site: Option<&dyn Site>) -> Option<Verified> {
        let verdict = Verdict {
            id: file.id(),
            path: file.path.to_string_lossy().into(),
            status: Status::Passed,
            findings: Vec::new(),
            snapshot_written: false,
        };
        let mut verified = Verified { verdict, steps: Vec::new() };
        let compared = all.read(file)?.map_err(unreadable).and_then(|scenario| {
            let saved = recording_of(all, file)?;
            match site {
                Some(site) => self.play(site, &scenario, &saved, &mut verified),
                None => replay(&scenario, &saved).map(|each| note(&scenario, each, &mut verified)),
            }
        });
        let verdict = &mut verified.verdict;
        match compared {
            Ok(()) => {}
            Err(Unverified::Skipped(reason)) => {
                verdict.status = Status::Unchecked;
                verdict.findings.push(Diagnostic::new(&verdict.path, None, reason).into());
            }
            Err(Unverified::Invalid(problems)) => {
                verdict.status = Status::Invalid;
                verdict.findings.extend(problems.into_iter().map(Finding::from));
            }
        }
        Some(verified)
    }

    fn play(
        &self,
        site: &dyn Site,
        scenario: &Scenario,
        saved: &Path,
        verified: &mut Verified,
    ) -> Result<(), Unverified> {
        let patience = self.patience.map_or(site.patience(), Duration::from_secs);
        let settings = Settings { image: self.image.as_deref(), max_wait: self.max_wait, patience };
        let played = live::play(site, scenario, &settings)?.map_err(|stop| match stop {
            Stop::Broken(why) => Diagnostic::new(&scenario.path, None, why).into(),
            stop => Unverified::Skipped(stop.to_string()),
        })?;
        note(scenario, played.differences, verified);
        if self.record && played.recording.is_of(scenario) {
            save(played.recording, saved)?;
            verified.verdict.snapshot_written = true;
        }
        Ok(())
    }
}

/// A scenario that chooses its own cluster or user is skipped, like all that leave their namespace.
fn unreadable(problems: Vec<Diagnostic>) -> Unverified {
    match problems.iter().all(|problem| live::is_about_a_global_flag(&problem.cause)) {
        true => Unverified::Skipped(problems.iter().map(|problem| &problem.cause).join("; ")),
        false => Unverified::Invalid(problems),
    }
}

/// Enters each step's result. Only the first disagreement is a finding: the rest follow from it.
fn note(scenario: &Scenario, differences: Differences, verified: &mut Verified) {
    for (step, difference) in scenario.steps.iter().zip(differences) {
        if let Some(lines) = difference.clone().filter(|_| verified.verdict.findings.is_empty()) {
            let cause = format!(
                "step {} ({}) is not among kubedrill's outcomes (- its nearest, + the cluster)",
                step.id, step.action
            );
            let diagnostic = Diagnostic::new(&scenario.path, step.span, cause);
            verified.verdict.findings.push(Finding { diagnostic, lines });
            verified.verdict.status = Status::Failed;
        }
        verified.steps.push((step.id.clone(), difference));
    }
}

fn load(saved: &Path) -> Result<Option<Recording>, Diagnostic> {
    let read = || Recording::parse(&saved.to_string_lossy(), &disk::read_text(saved)?);
    saved.exists().then(read).transpose()
}

/// Where the recording of `file` belongs, unless that is a link to what the scenario may not read.
fn recording_of(all: &Collection, file: &Found) -> Result<PathBuf, Diagnostic> {
    let saved = file.path.with_extension(recording::EXTENSION);
    if saved.is_symlink() {
        let own = disk::folder_of(&saved).canonicalize();
        let bounds = own.into_iter().chain(all.readable.clone()).collect_vec();
        disk::resolve_within(&saved, &bounds)
            .map_err(|problem| problem.with_fix("put a copy in its place"))?;
    }
    Ok(saved)
}

/// Adds to the earlier runs, unless the scenario or the version of Kubernetes has changed.
fn save(mut run: Recording, saved: &Path) -> Result<(), Diagnostic> {
    let is_alike = |earlier: &Recording| {
        earlier.scenario == run.scenario && earlier.kubernetes == run.kubernetes
    };
    if let Some(mut earlier) = load(saved)?.filter(is_alike) {
        earlier.merge(run);
        run = earlier;
    }
    disk::write_whole(saved, &run.to_string())
}

/// Holds kubedrill against every recorded run.
fn replay(scenario: &Scenario, saved: &Path) -> Result<Differences, Unverified> {
    let results = explore::run(scenario, &Options::default())?;
    let recording = load(saved)?.ok_or(Unverified::Skipped("it has no recording".into()))?;
    if !recording.is_of(scenario) {
        let cause = "the scenario has changed since this was recorded";
        let problem = Diagnostic::new(&saved.to_string_lossy(), None, cause);
        return Err(problem.with_fix("record it again with --record").into());
    }
    let steps = results.iter().zip(&recording.steps).map(|(result, recorded)| {
        let ours =
            result.placements().map(|each| recording.comparable(scenario, each)).collect_vec();
        let mut real =
            recorded.outcomes.iter().map(|rows| recording::in_node_order(scenario, rows));
        real.find_map(|real| recording::difference(&ours, &real))
    });
    Ok(steps.collect())
}

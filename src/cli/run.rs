//! `kubedrill run`.

use std::collections::hash_map::Entry;
use std::path::{Path, PathBuf};
use std::str::FromStr;

use clap::{Args, ValueEnum};
use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::Exit;
use super::scenarios::{self, Collection, Found};
use super::snapshots::{self, Place};
use super::terminal::{self, Terminal};
use super::watch::Watch;
use crate::explore::StepResult;
use crate::report::{self, Finding, Status, Verdict, github, json, junit, text};
use crate::scenario::Scenario;
use crate::snapshot;
use crate::source::Diagnostic;

const EXAMPLES: &str = "\
Examples:
  kubedrill run scenarios
  kubedrill run scenarios --update
  kubedrill run scenarios --watch
  kubedrill run scenarios --tag deployment --format junit > report.xml

Exit status: 0 all passed, 1 an expectation or a snapshot differs, 2 something is invalid.";

#[derive(Args, Debug, Default)]
#[command(after_help = EXAMPLES)]
pub struct Run {
    /// Scenario files, or folders to search for them
    #[arg(value_name = "PATH", required = true)]
    paths: Vec<PathBuf>,

    /// The form of the report
    #[arg(long, value_enum, default_value_t, ignore_case = true)]
    format: Format,

    /// Write the snapshots that are missing or differ
    #[arg(long)]
    update: bool,

    /// Run again whenever a scenario, a file that it reads or a snapshot changes; Ctrl-C ends it
    #[arg(long)]
    watch: bool,

    /// Where snapshots are kept [default: `snapshots` beside the folder named `scenarios`]
    #[arg(long, value_name = "DIR")]
    snapshots: Option<PathBuf>,

    /// Run only scenarios whose path contains TEXT; repeat it to allow several
    #[arg(long, value_name = "TEXT")]
    filter: Vec<String>,

    /// Run only scenarios with this tag; repeat it to allow several
    #[arg(long)]
    tag: Vec<String>,

    /// Run only part K of N, such as 1/4
    #[arg(long, value_name = "K/N")]
    shard: Option<Shard>,

    /// Also write GitHub annotations to standard error; on by itself in GitHub Actions
    #[arg(long)]
    annotations: bool,

    #[command(flatten)]
    terminal: Terminal,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, ValueEnum)]
pub(super) enum Format {
    #[default]
    Text,
    Json,
    Junit,
}

#[derive(Clone, Copy, Debug)]
struct Shard {
    number: usize,
    of: usize,
}

impl FromStr for Shard {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        match text.split_once('/').map(|(number, of)| (number.parse(), of.parse())) {
            Some((Ok(number), Ok(of))) if (1..=of).contains(&number) => Ok(Shard { number, of }),
            _ => Err("write K/N with K from 1 to N, such as 1/4"),
        }
    }
}

/// A file to run, and its snapshot file.
type Job<'a> = (&'a Found, Option<&'a Place>);

/// A valid scenario, and the results of each of its variants.
pub(super) type Ran = (Scenario, Vec<Vec<StepResult>>);

/// Each scenario's verdict with what was kept of its results, and the orphaned snapshots.
type Checked<T> = (Vec<(Verdict, T)>, Vec<PathBuf>);

impl Run {
    /// A run of `paths` whose outcomes hold all that the JSON report has.
    pub(super) fn of(paths: Vec<PathBuf>) -> Run {
        Run { paths, format: Format::Json, ..Run::default() }
    }

    pub(super) fn execute(&self) -> Result<Exit, String> {
        if !self.watch {
            return self.run_once();
        }
        let (paths, snapshots) = (&self.paths[..], self.snapshots.as_deref());
        Watch { paths, snapshots, writes_snapshots: self.update }.repeat(|| self.run_once())
    }

    fn run_once(&self) -> Result<Exit, String> {
        let entry = |verdict: &Verdict, ran: Option<Ran>| {
            let variants = ran.iter().flat_map(|(scenario, all)| scenario.variants().zip(all));
            if self.format == Format::Json { json::entry(verdict, variants) } else { Vec::new() }
        };
        let Some((checked, orphans)) = self.check_all(entry)? else {
            terminal::complain("error", &self.nothing_to_run());
            return self.report(Vec::new(), Vec::new()).map(|_| Exit::Invalid);
        };
        self.report(checked, orphans)
    }

    /// Checks the chosen scenarios, if there are any. `keep` takes what is needed of the results.
    pub(super) fn check_all<T: Send>(
        &self,
        keep: impl Fn(&Verdict, Option<Ran>) -> T + Sync,
    ) -> Result<Option<Checked<T>>, String> {
        let mut all = Collection::find(&self.paths);
        let places = snapshots::places(&all, self.snapshots.as_deref());
        self.refuse_shared_snapshots(&mut all, &places);
        let jobs = all.files.iter().zip(places.iter().map(Option::as_ref));
        let jobs = jobs.filter(|(file, _)| self.passes_filter(&file.path)).enumerate();
        let in_shard = |at: usize| self.shard.is_none_or(|shard| at % shard.of + 1 == shard.number);
        let (jobs, of_other_shards): (Vec<_>, Vec<_>) = jobs.partition(|(at, _)| in_shard(*at));

        let read = |(_, (file, _)): &(usize, Job)| self.select(&all, file);
        let checked = self.terminal.each_in_passes(&jobs, read, |(_, (file, place)), read| {
            let (verdict, ran) = self.check(&file.path, read?, *place);
            let kept = keep(&verdict, ran);
            Some((verdict, kept))
        })?;
        let ran = || jobs.iter().zip(&checked).filter(|(_, checked)| checked.is_some());
        // With more shards than scenarios, some shard rightly has none.
        if ran().next().is_none() && !of_other_shards.iter().any(|job| read(job).is_some()) {
            return Ok(None);
        }
        let mut orphans = Vec::new();
        if self.filter.is_empty() && self.tag.is_empty() && self.shard.is_none() {
            let claimed = ran().filter_map(|((_, (_, place)), _)| Some((*place)?.path.as_path()));
            orphans = snapshots::orphans(&all, self.snapshots.as_deref(), &claimed.collect());
        }
        if let Some(folder) =
            self.snapshots.as_ref().filter(|folder| !folder.is_dir() && !self.update)
        {
            let message = format!("no snapshot was compared: {} is no folder", folder.display());
            terminal::complain("warning", &message);
        }
        Ok(Some((checked.into_iter().flatten().collect(), orphans)))
    }

    /// Marks as invalid a scenario whose snapshot file is already that of another.
    fn refuse_shared_snapshots(&self, all: &mut Collection, places: &[Option<Place>]) {
        let mut owners: FxHashMap<&Path, usize> = FxHashMap::default();
        for (at, place) in places.iter().enumerate() {
            let Some(place) = place.as_ref().filter(|place| place.required || self.update) else {
                continue;
            };
            match owners.entry(&place.path) {
                Entry::Vacant(free) => drop(free.insert(at)),
                // A manifest has no snapshot, so it may share a scenario's name.
                Entry::Occupied(mut first) if all.read(&all.files[*first.get()]).is_none() => {
                    first.insert(at);
                }
                Entry::Occupied(first) if all.read(&all.files[at]).is_some() => {
                    let other = all.files[*first.get()].path.display();
                    let cause =
                        format!("{} is already the snapshot of {other}", place.path.display());
                    let problem =
                        Diagnostic::new(&all.files[at].path.to_string_lossy(), None, cause);
                    all.files[at].problem = Some(problem.with_fix("rename one of the two"));
                }
                Entry::Occupied(_) => {}
            }
        }
    }

    fn passes_filter(&self, path: &Path) -> bool {
        let contained = |text: &String| path.to_string_lossy().contains(text);
        self.filter.is_empty() || self.filter.iter().any(contained)
    }

    /// The scenario in `file`, if it is to be run. One that cannot be read may have any tag.
    fn select(&self, all: &Collection, file: &Found) -> Option<Result<Scenario, Vec<Diagnostic>>> {
        let tagged = |scenario: &Scenario| {
            self.tag.is_empty()
                || self.tag.iter().any(|tag| scenario.tags.iter().any(|own| own == tag))
        };
        all.read(file).filter(|read| read.as_ref().map_or(true, tagged))
    }

    pub(super) fn nothing_to_run(&self) -> String {
        if self.filter.is_empty() && self.tag.is_empty() {
            return scenarios::none_found(&self.paths);
        }
        let filters = self.filter.iter().map(|text| format!("--filter {text}"));
        let tags = self.tag.iter().map(|tag| format!("--tag {tag}"));
        format!("no scenario matches {}", filters.chain(tags).join(" "))
    }

    /// The verdict on what was read from `path`, and its results unless it is invalid.
    pub(super) fn check(
        &self,
        path: &Path,
        read: Result<Scenario, Vec<Diagnostic>>,
        place: Option<&Place>,
    ) -> (Verdict, Option<Ran>) {
        let mut verdict = Verdict {
            id: scenarios::id_of(path),
            path: path.to_string_lossy().into(),
            status: Status::Invalid,
            findings: Vec::new(),
            snapshot_written: false,
        };
        let ran = read.and_then(|scenario| {
            let results =
                self.judge(&scenario, place, &mut verdict).map_err(|problem| vec![problem])?;
            Ok((scenario, results))
        });
        if let Err(problems) = &ran {
            verdict.findings = problems.iter().cloned().map(Finding::from).collect();
        }
        (verdict, ran.ok())
    }

    fn judge(
        &self,
        scenario: &Scenario,
        place: Option<&Place>,
        verdict: &mut Verdict,
    ) -> Result<Vec<Vec<StepResult>>, Diagnostic> {
        if self.update && place.is_none() {
            let problem = Diagnostic::new(&scenario.path, None, "its snapshot has no place");
            return Err(
                problem.with_fix("keep it in a folder named `scenarios`, or pass --snapshots DIR")
            );
        }
        let (results, mut findings) =
            scenarios::run_variants(scenario, self.format == Format::Json)?;
        let place = place.filter(|place| place.required || self.update);
        if let Some(place) = place {
            let text = snapshot::render_variants(scenario, &results);
            if self.update {
                verdict.snapshot_written = place.update(&text)?;
            } else {
                findings.extend(place.compare(scenario, &text)?);
            }
        }
        verdict.status = if !findings.is_empty() {
            Status::Failed
        } else if place.is_some() || scenario.steps.iter().any(|step| step.expect.is_some()) {
            Status::Passed
        } else {
            Status::Unchecked
        };
        verdict.findings = findings;
        Ok(results)
    }

    fn report(
        &self,
        checked: Vec<(Verdict, Vec<u8>)>,
        orphans: Vec<PathBuf>,
    ) -> Result<Exit, String> {
        let (verdicts, entries) = checked.into_iter().unzip();
        let run = report::Run { verdicts, orphans };
        self.terminal.print(&match self.format {
            Format::Text if run.verdicts.is_empty() && self.shard.is_none() => Vec::new(),
            Format::Text => vec![text::render(&run, self.terminal.palette()).into()],
            Format::Json => json::render(&run, entries),
            Format::Junit => vec![junit::render(&run)?.into()],
        })?;
        if self.annotations || std::env::var_os("GITHUB_ACTIONS").is_some_and(|on| on == "true") {
            terminal::write_stderr(&github::annotations(&run));
        }
        Ok(Exit::of(run.count(Status::Invalid) > 0, run.count(Status::Failed) > 0))
    }
}

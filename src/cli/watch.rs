//! `run --watch`. The file system only says when to look; what the files hold decides on a new run.

use std::collections::BTreeMap;
use std::io::{self, IsTerminal};
use std::path::{Path, PathBuf};
use std::sync::mpsc;
use std::time::{Duration, Instant};

use notify::{Event, RecursiveMode, Watcher};

use super::scenarios::{self, Collection};
use super::{Exit, disk, snapshots, terminal};
use crate::cluster::digest;
use crate::scenario::Source;

/// An editor's save is several events in a row.
const QUIET: Duration = Duration::from_millis(100);
/// How often to look where no event may come, and the longest that events put a look off.
const POLL: Duration = Duration::from_secs(1);
const CLEAR_SCREEN: &str = "\x1b[2J\x1b[H";

pub struct Watch<'a> {
    pub paths: &'a [PathBuf],
    /// `--snapshots`.
    pub snapshots: Option<&'a Path>,
    pub writes_snapshots: bool,
}

/// What a run depends on.
#[derive(Default)]
struct Survey {
    /// Digests of the scenarios and of the files that they read.
    inputs: Vec<u64>,
    snapshots: Vec<u64>,
    /// Folders, not files: a save by rename makes a new file.
    folders: BTreeMap<PathBuf, RecursiveMode>,
    /// A scenario that cannot be read does not tell which files it lacks.
    is_partial: bool,
}

impl Watch<'_> {
    /// Runs now, and after each change, until the process is interrupted.
    pub fn repeat(&self, run: impl Fn() -> Result<Exit, String>) -> Result<Exit, String> {
        loop {
            // Taken before the run, so that a save during it counts as a change.
            let mut seen = self.survey();
            run()?;
            if self.writes_snapshots {
                seen.snapshots = self.survey().snapshots;
            }
            terminal::write_stderr("\nWatching for changes. Ctrl-C ends it.\n");
            self.await_change(seen);
            if io::stdout().is_terminal() && io::stderr().is_terminal() {
                terminal::write_stderr(CLEAR_SCREEN);
            }
        }
    }

    fn await_change(&self, mut seen: Survey) {
        loop {
            let (sender, events) = mpsc::channel();
            let tell = sender.clone();
            let mut watcher = notify::recommended_watcher(move |event: notify::Result<Event>| {
                // A survey's own reading makes events too.
                if !event.is_ok_and(|event| event.kind.is_access()) {
                    let _ = tell.send(());
                }
            });
            let is_watched = watcher.as_mut().is_ok_and(|watcher| {
                seen.folders.iter().all(|(folder, mode)| watcher.watch(folder, *mode).is_ok())
            });
            let now = self.survey();
            if (&now.inputs, &now.snapshots) != (&seen.inputs, &seen.snapshots) {
                return;
            }
            let is_covered = is_watched && !now.is_partial && now.folders == seen.folders;
            let _ = events.recv_timeout(if is_covered { Duration::MAX } else { POLL });
            let woken = Instant::now();
            while events.recv_timeout(QUIET).is_ok() && woken.elapsed() < POLL {}
            seen = now;
        }
    }

    fn survey(&self) -> Survey {
        let all = Collection::find(self.paths);
        let mut survey = Survey::default();
        for (file, place) in all.files.iter().zip(snapshots::places(&all, self.snapshots)) {
            let Some(read) = all.read(file) else { continue };
            survey.inputs.push(digest(&(&file.path, file.text().ok())));
            survey.watch_above(&file.path);
            if let Some(place) = place {
                survey.snapshots.push(digest(&(place.required, &place.path, place.stored().ok())));
                survey.watch_above(&place.path);
            }
            match read {
                Ok(scenario) => {
                    let objects = scenario.variants().flat_map(|variant| &variant.objects);
                    let steps = scenario.variants().flat_map(|variant| &variant.steps);
                    let initial = objects.flat_map(|initial| &initial.sources);
                    for source in initial.chain(steps.flat_map(|step| &step.sources)) {
                        if let Source::File { name, text } = source {
                            survey.inputs.push(digest(&(name, text)));
                            survey.watch_above(&disk::folder_of(&file.path).join(name.as_str()));
                        }
                    }
                }
                Err(problems) => {
                    survey.inputs.extend(problems.iter().map(|problem| digest(&problem.cause)));
                    survey.is_partial = true;
                }
            }
        }
        let orphans = snapshots::orphans(&all, self.snapshots, &Default::default());
        survey.snapshots.push(digest(&orphans));
        for root in all.roots.iter().filter(|root| root.is_folder) {
            survey.folders.insert(root.folder.clone(), RecursiveMode::Recursive);
        }
        survey
    }
}

impl Survey {
    /// Watches the nearest folder that exists above `path`, and above what it links to.
    fn watch_above(&mut self, path: &Path) {
        for path in [scenarios::absolute(path)].into_iter().chain(path.canonicalize()) {
            if let Some(folder) = path.ancestors().skip(1).find(|folder| folder.is_dir()) {
                self.folders.insert(folder.to_owned(), RecursiveMode::NonRecursive);
            }
        }
    }
}

//! Where snapshots live, and comparing and updating them there.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::scenarios::{self, Collection, Root};
use super::{disk, walk};
use crate::report::Finding;
use crate::scenario::Scenario;
use crate::snapshot;
use crate::source::Diagnostic;

/// A folder of snapshots, and the folder of scenarios whose tree it mirrors.
struct Mirror {
    scenarios: PathBuf,
    snapshots: PathBuf,
    exists: bool,
    /// Where its links may lead: into itself, or into a folder that was given.
    bounds: Arc<[PathBuf]>,
}

/// The snapshot file of one scenario.
pub struct Place {
    pub path: PathBuf,
    /// Whether the snapshot folder exists, which makes a missing snapshot a failure.
    pub required: bool,
    bounds: Arc<[PathBuf]>,
}

/// The snapshot file of each of `all`, where it has one. `chosen` is `--snapshots`.
pub fn places(all: &Collection, chosen: Option<&Path>) -> Vec<Option<Place>> {
    let mut mirrors: FxHashMap<&Path, Option<Mirror>> = FxHashMap::default();
    let places = all.files.iter().map(|file| {
        let folder = disk::folder_of(&file.absolute);
        let mirror = mirrors
            .entry(folder)
            .or_insert_with(|| Mirror::of(folder, &file.root, &all.readable, chosen))
            .as_ref()?;
        let path = mirror.reflect(&file.absolute)?.with_extension("snap");
        Some(Place { path, required: mirror.exists, bounds: mirror.bounds.clone() })
    });
    places.collect()
}

impl Mirror {
    /// The mirror that covers `folder`, an absolute path in or at `root`.
    fn of(folder: &Path, root: &Root, given: &[PathBuf], chosen: Option<&Path>) -> Option<Mirror> {
        let is_named = |folder: &&Path| folder.ends_with("scenarios");
        let (scenarios, snapshots, real) = match chosen {
            // Counted from the root, so that two `scenarios` folders below it do not collide.
            Some(chosen) => {
                let scenarios = root.folder.ancestors().find(is_named).unwrap_or(&root.folder);
                (scenarios, chosen.to_owned(), chosen.canonicalize())
            }
            None => {
                let scenarios = folder.ancestors().find(is_named)?;
                // Nobody named `snapshots`, so if that is a link, it opens no further place.
                let real = scenarios.parent()?.canonicalize().map(|top| top.join("snapshots"));
                (scenarios, from_here(scenarios.with_file_name("snapshots")), real)
            }
        };
        let bounds = real.into_iter().chain(given.iter().cloned()).collect();
        let exists = snapshots.is_dir();
        Some(Mirror { scenarios: scenarios.to_owned(), snapshots, exists, bounds })
    }

    fn reflect(&self, path: &Path) -> Option<PathBuf> {
        Some(self.snapshots.join(path.strip_prefix(&self.scenarios).ok()?))
    }
}

/// An absolute path as a person in the current folder would write it.
pub fn from_here(path: PathBuf) -> PathBuf {
    let here = std::env::current_dir().unwrap_or_default();
    let relative = path.strip_prefix(here).ok().filter(|rest| rest.components().next().is_some());
    relative.map(Path::to_owned).unwrap_or(path)
}

/// The snapshots that none of `claimed` names, in the mirrors of the folders that were run whole.
pub fn orphans(
    all: &Collection,
    chosen: Option<&Path>,
    claimed: &FxHashSet<&Path>,
) -> Vec<PathBuf> {
    let own = all.roots.iter().map(|root| (root.folder.as_path(), &**root));
    // A `scenarios` folder may also lie below the folder that was given.
    let below = all.files.iter().filter(|_| chosen.is_none()).filter_map(|file| {
        let scenarios = file.absolute.ancestors().find(|folder| folder.ends_with("scenarios"))?;
        (file.root.is_folder && scenarios.starts_with(&file.root.folder))
            .then_some((scenarios, &*file.root))
    });
    let folders: FxHashMap<&Path, &Root> =
        own.filter(|(_, root)| root.is_folder).chain(below).collect();
    let stored = folders.into_iter().filter_map(|(folder, root)| {
        let mirror = Mirror::of(folder, root, &all.readable, chosen)?;
        let folder = mirror.reflect(folder)?;
        disk::resolve_within(&folder, &mirror.bounds).ok()?;
        Some(walk::files_within(&folder, &mirror.bounds))
    });
    let mut orphans: Vec<PathBuf> = stored
        .flatten()
        .flatten()
        .map(|entry| entry.into_path())
        .filter(|path| walk::has_extension(path, &["snap"]) && !claimed.contains(path.as_path()))
        .collect();
    orphans.sort();
    orphans.dedup();
    orphans
}

impl Place {
    /// A difference prints the stored text and an update replaces it, so no link may lead just anywhere.
    fn check_links(&self) -> Result<(), Diagnostic> {
        let mut existing = self.path.ancestors().filter(|path| self.required && path.exists());
        let Some(nearest) = existing.next() else { return Ok(()) };
        let real = disk::resolve_within(nearest, &self.bounds).map_err(|problem| {
            problem.with_fix("put a copy in its place, or name its folder with --snapshots")
        })?;
        if nearest == self.path && !walk::has_extension(&real, &["snap"]) {
            let cause = "the link does not lead to a snapshot";
            let problem = Diagnostic::new(&self.path.to_string_lossy(), None, cause);
            return Err(problem.with_fix("remove it"));
        }
        Ok(())
    }

    pub fn stored(&self) -> Result<Option<String>, Diagnostic> {
        self.check_links()?;
        disk::read_text(&self.path)
            .map(Some)
            .or_else(|problem| if self.path.exists() { Err(problem) } else { Ok(None) })
    }

    /// How `text` differs from the stored snapshot.
    pub fn compare(&self, scenario: &Scenario, text: &str) -> Result<Vec<Finding>, Diagnostic> {
        let shown = self.path.display();
        let Some(stored) = self.stored()? else {
            let missing = Diagnostic::new(&scenario.path, None, format!("{shown} is missing"));
            return Ok(vec![missing.with_fix("write it with `kubedrill run --update`").into()]);
        };
        if snapshot::holds(&stored, text) {
            return Ok(Vec::new());
        }
        let findings = snapshot::changes(&stored, text).into_iter().map(|change| {
            let step = scenario.steps.get(change.step).or(scenario.steps.last());
            let with = change.variant.map_or(String::new(), |own| format!("with {own}: "));
            let cause = format!("{with}the outcome differs from {shown} (- snapshot, + actual)");
            let diagnostic = Diagnostic::new(&scenario.path, step.map(|step| step.span), cause);
            let fix = "if the change is right, accept it with `kubedrill run --update`";
            Finding { diagnostic: diagnostic.with_fix(fix), lines: change.lines }
        });
        Ok(scenarios::once_per_place(scenario, findings))
    }

    /// Makes the snapshot hold `text`, and says whether that took a write.
    pub fn update(&self, text: &str) -> Result<bool, Diagnostic> {
        let stored = self.stored()?;
        if stored.as_ref().is_some_and(|stored| snapshot::holds(stored, text)) {
            return Ok(false);
        }
        let real = self.path.is_symlink().then(|| self.path.canonicalize().ok()).flatten();
        let text = snapshot::with_header(stored.as_deref(), text);
        disk::write_whole(real.as_ref().unwrap_or(&self.path), &text).map(|()| true)
    }
}

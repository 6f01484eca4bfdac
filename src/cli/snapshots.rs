//! Where snapshots live, and comparing and updating them there.

use std::path::{Path, PathBuf};

use rustc_hash::{FxHashMap, FxHashSet};

use super::scenarios::{self, Collection, Found, Root};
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
}

/// The snapshot file of one scenario.
pub struct Place {
    pub path: PathBuf,
    /// Whether the snapshot folder exists, which makes a missing snapshot a failure.
    pub required: bool,
}

/// The snapshot file of each of `files`, where it has one. `chosen` is `--snapshots`.
pub fn places(files: &[Found], chosen: Option<&Path>) -> Vec<Option<Place>> {
    let mut mirrors: FxHashMap<&Path, Option<Mirror>> = FxHashMap::default();
    let place = |file: &'_ Found, mirror: &Mirror| {
        let path = mirror.snapshots.join(file.absolute.strip_prefix(&mirror.scenarios).ok()?);
        Some(Place { path: path.with_extension("snap"), required: mirror.exists })
    };
    let mut places = Vec::with_capacity(files.len());
    for file in files {
        let mirror = mirrors
            .entry(disk::folder_of(&file.absolute))
            .or_insert_with(|| Mirror::of(disk::folder_of(&file.absolute), &file.root, chosen));
        places.push(mirror.as_ref().and_then(|mirror| place(file, mirror)));
    }
    places
}

impl Mirror {
    /// The mirror that covers `folder`, an absolute path in or at `root`.
    fn of(folder: &Path, root: &Root, chosen: Option<&Path>) -> Option<Mirror> {
        let is_named = |folder: &&Path| folder.ends_with("scenarios");
        let (scenarios, snapshots) = match chosen {
            // Counted from the root, so that two `scenarios` folders below it do not collide.
            Some(chosen) => {
                (root.folder.ancestors().find(is_named).unwrap_or(&root.folder), chosen.to_owned())
            }
            None => {
                let scenarios = folder.ancestors().find(is_named)?;
                (scenarios, from_here(scenarios.with_file_name("snapshots")))
            }
        };
        Some(Mirror { scenarios: scenarios.to_owned(), exists: snapshots.is_dir(), snapshots })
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
    let mirrored = folders.into_iter().filter_map(|(folder, root)| {
        let mirror = Mirror::of(folder, root, chosen).filter(|mirror| mirror.exists)?;
        Some(mirror.snapshots.join(folder.strip_prefix(&mirror.scenarios).ok()?))
    });
    let stored = mirrored.flat_map(|folder| walk::files(&folder, true)).flatten();
    let mut orphans: Vec<PathBuf> = stored
        .map(|entry| entry.into_path())
        .filter(|path| walk::has_extension(path, &["snap"]) && !claimed.contains(path.as_path()))
        .collect();
    orphans.sort();
    orphans.dedup();
    orphans
}

impl Place {
    fn stored(&self) -> Result<Option<String>, Diagnostic> {
        // A difference prints the stored text, so a link must not lead to just any file.
        let is_snapshot = |real: PathBuf| walk::has_extension(&real, &["snap"]);
        if self.path.is_symlink() && !self.path.canonicalize().is_ok_and(is_snapshot) {
            let cause = "the link does not lead to a snapshot";
            return Err(
                Diagnostic::new(&self.path.to_string_lossy(), None, cause).with_fix("remove it")
            );
        }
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
        let written =
            disk::write_whole(&self.path, &snapshot::with_header(stored.as_deref(), text));
        written.map(|()| true).map_err(|error| {
            Diagnostic::new(
                &self.path.to_string_lossy(),
                None,
                format!("cannot be written: {error}"),
            )
        })
    }
}

//! A folder of results that later runs replace, without touching anything else in it.

use std::collections::BTreeSet;
use std::fs;
use std::io::ErrorKind;
use std::path::{Component, Path, PathBuf};

use itertools::Itertools;

use super::disk;

/// Lists the files that kubedrill wrote, which alone it may replace or delete.
const LEDGER: &str = ".kubedrill-files";

pub struct OutFolder<'a> {
    folder: &'a Path,
    names: BTreeSet<String>,
}

impl<'a> OutFolder<'a> {
    /// Makes room for the files `names`, and removes an earlier run's others.
    /// Nothing changes if that would cost one of `inputs`, or a file of the user's.
    pub fn prepare(
        folder: &'a Path,
        names: BTreeSet<String>,
        inputs: &[&Path],
    ) -> Result<Self, String> {
        let ledger = fs::read_to_string(folder.join(LEDGER)).unwrap_or_default();
        let is_inside = |name: &&str| {
            Path::new(name).components().all(|part| matches!(part, Component::Normal(_)))
        };
        let earlier: BTreeSet<_> = ledger.lines().filter(is_inside).map(String::from).collect();
        let inputs: Vec<PathBuf> = inputs.iter().flat_map(|input| input.canonicalize()).collect();
        for name in names.union(&earlier) {
            let path = folder.join(name);
            let Ok(real) = path.canonicalize() else { continue };
            let cause = if inputs.contains(&real) {
                "is an input of this run"
            } else if !earlier.contains(name) {
                "was not written by kubedrill"
            } else {
                continue;
            };
            let fix = "move it away, or give another folder to --out";
            return Err(format!(
                "{} {cause}, so nothing was written\n  fix: {fix}",
                path.display()
            ));
        }
        for stale in earlier.difference(&names).map(|name| folder.join(name)) {
            match fs::remove_file(&stale) {
                Err(error) if error.kind() != ErrorKind::NotFound => {
                    return Err(format!("cannot remove the outdated {}: {error}", stale.display()));
                }
                _ => {}
            }
        }
        // First, so that the files of an interrupted run are known too.
        let out = OutFolder { folder, names };
        out.write(LEDGER, (out.names.iter().join("\n") + "\n").as_bytes())?;
        Ok(out)
    }

    pub fn write(&self, name: &str, content: &[u8]) -> Result<(), String> {
        let path = self.folder.join(name);
        disk::write_whole(&path, content)
            .map_err(|error| format!("cannot write {}: {error}", path.display()))
    }
}

/// A file name for each id that is safe everywhere, and differs from the others in any letter case.
pub fn file_stems<'a>(ids: impl Iterator<Item = &'a str>) -> Vec<String> {
    const MOST_LETTERS: usize = 50;
    let mut copies = rustc_hash::FxHashMap::<String, usize>::default();
    let stems = ids.map(|id| {
        let safe = |c: char| if c.is_alphanumeric() || c == '-' { c } else { '_' };
        let mut stem: String = id.chars().take(MOST_LETTERS).map(safe).collect();
        let lower = stem.to_lowercase();
        let is_device = ["con", "prn", "aux", "nul"].contains(&&*lower)
            || ["com", "lpt"].contains(&lower.trim_end_matches(char::is_numeric));
        if is_device || stem.is_empty() || stem.starts_with('-') {
            stem.insert(0, '_');
        }
        let copy = copies.entry(stem.to_lowercase()).and_modify(|count| *count += 1).or_insert(1);
        // No stem has a `~` of its own.
        if *copy > 1 { format!("{stem}~{copy}") } else { stem }
    });
    stems.collect()
}

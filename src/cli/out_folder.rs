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
}

impl<'a> OutFolder<'a> {
    /// Writes the files `first`, makes room for those named `later`, and removes an earlier run's
    /// others. Nothing changes if that would cost one of `inputs` or a file of the user's, or if
    /// the disk cannot take all of `first`.
    pub fn prepare(
        folder: &'a Path,
        first: &[(&str, Vec<u8>)],
        later: impl Iterator<Item = String>,
        inputs: &[&Path],
    ) -> Result<Self, String> {
        let names: BTreeSet<_> =
            first.iter().map(|(name, _)| name.to_string()).chain(later).collect();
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
        // The ledger comes first, so that the files of an interrupted run are known too.
        let all = names.union(&earlier).join("\n") + "\n";
        let files = first.iter().map(|(name, content)| (*name, &content[..]));
        let files = [(LEDGER, all.as_bytes())].into_iter().chain(files);
        let files = files.map(|(name, content)| (folder.join(name), content)).collect_vec();
        disk::write_together(&files).map_err(|problem| problem.to_string())?;
        for stale in earlier.difference(&names).map(|name| folder.join(name)) {
            match fs::remove_file(&stale) {
                Err(error) if error.kind() != ErrorKind::NotFound => {
                    return Err(format!("cannot remove the outdated {}: {error}", stale.display()));
                }
                _ => {}
            }
        }
        let out = OutFolder { folder };
        if !earlier.is_subset(&names) {
            out.write(LEDGER, (names.iter().join("\n") + "\n").as_bytes())?;
        }
        Ok(out)
    }

    pub fn write(&self, name: &str, content: &[u8]) -> Result<(), String> {
        disk::write_whole(&self.folder.join(name), content).map_err(|problem| problem.to_string())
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

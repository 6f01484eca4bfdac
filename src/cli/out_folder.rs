//! A folder of results that later runs replace, without touching anything else in it.

use std::collections::BTreeSet;
use std::fs;
use std::io::{self, ErrorKind, Write};
use std::path::{Component, Path, PathBuf};

use itertools::Itertools;

use super::disk::{self, NewFolders, Staged};
use crate::source::Diagnostic;

/// Lists the files that kubedrill wrote, which alone it may replace or delete.
const LEDGER: &str = ".kubedrill-files";

pub struct OutFolder<'a> {
    folder: &'a Path,
    /// The files of this run, and those of the one before.
    names: BTreeSet<String>,
    earlier: BTreeSet<String>,
    /// Goes again if nothing is written.
    _made: NewFolders,
}

impl<'a> OutFolder<'a> {
    /// The folder for the files `names`, unless that would cost one of `inputs` or a user's file.
    pub fn open(
        folder: &'a Path,
        names: BTreeSet<String>,
        inputs: &[&Path],
    ) -> Result<Self, Diagnostic> {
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
                "it is an input of this run, so nothing was written"
            } else if !earlier.contains(name) {
                "it was not written by kubedrill, so nothing was written"
            } else {
                continue;
            };
            let problem = Diagnostic::new(&path.to_string_lossy(), None, cause);
            return Err(problem.with_fix("move it away, or give another folder to --out"));
        }
        let mut made = NewFolders::default();
        made.make(folder).map_err(|error| disk::unwritten(folder, &error))?;
        Ok(OutFolder { folder, names, earlier, _made: made })
    }

    /// All that `fill` writes, ready to become the file `name`.
    pub fn stage(
        &self,
        name: &str,
        fill: impl FnOnce(&mut dyn Write) -> io::Result<()>,
    ) -> Result<Staged, Diagnostic> {
        Staged::new(self.folder.join(name), fill)
    }

    /// Puts the files `first` in place, and removes those of the earlier run that this one lacks.
    pub fn begin(&self, first: Vec<Staged>) -> Result<(), Diagnostic> {
        let ledger = |names: String| disk::write_whole(&self.folder.join(LEDGER), &(names + "\n"));
        // The ledger comes first, so that the files of an interrupted run are known too.
        ledger(self.names.union(&self.earlier).join("\n"))?;
        first.into_iter().try_for_each(Staged::persist)?;
        for stale in self.earlier.difference(&self.names).map(|name| self.folder.join(name)) {
            match fs::remove_file(&stale) {
                Err(error) if error.kind() != ErrorKind::NotFound => {
                    let cause = format!("it is outdated, and cannot be removed: {error}");
                    return Err(Diagnostic::new(&stale.to_string_lossy(), None, cause));
                }
                _ => {}
            }
        }
        if self.earlier.is_subset(&self.names) {
            Ok(())
        } else {
            ledger(self.names.iter().join("\n"))
        }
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

//! The files under a folder, in an order that does not depend on the file system.

use std::ffi::OsStr;
use std::io;
use std::path::{Path, PathBuf};

use rustc_hash::FxHashSet;
use walkdir::{DirEntry, WalkDir};

use super::disk;
use crate::source::Diagnostic;

/// A file, or a path that cannot be walked and why.
type Walked = Result<DirEntry, (PathBuf, Diagnostic)>;

/// The files and links under `folder`, by name. Hidden files and folders belong to other tools.
pub fn files(folder: &Path) -> Vec<Walked> {
    let hidden = |entry: &DirEntry| entry.file_name().as_encoded_bytes().starts_with(b".");
    // Siblings share their folder, so whole paths sort as their names do, and faster.
    let walk = WalkDir::new(folder).min_depth(1);
    let walk = walk.sort_by(|a, b| a.path().as_os_str().cmp(b.path().as_os_str()));
    let entries = walk.into_iter().filter_entry(|entry| !hidden(entry));
    let found = entries.filter_map(|entry| match entry {
        Ok(entry) => (!entry.file_type().is_dir()).then_some(Ok(entry)),
        Err(error) => {
            let path = error.path().unwrap_or(folder).to_owned();
            let error = error.into_io_error().unwrap_or_else(|| io::ErrorKind::Other.into());
            let problem = disk::unreadable(&path.to_string_lossy(), &error);
            Some(Err((path, problem)))
        }
    });
    found.collect()
}

/// As [`files`], following the links that stay within `bounds`. Any other link is a problem.
pub fn files_within(folder: &Path, bounds: &[PathBuf]) -> Vec<Walked> {
    let mut walk = LinkedWalk { bounds, followed: FxHashSet::default(), found: Vec::new() };
    walk.enter(folder);
    walk.found
}

struct LinkedWalk<'a> {
    bounds: &'a [PathBuf],
    /// Each link is followed once, or folders that link to each other would multiply their files.
    followed: FxHashSet<PathBuf>,
    found: Vec<Walked>,
}

impl LinkedWalk<'_> {
    fn enter(&mut self, folder: &Path) {
        for entry in files(folder) {
            match entry {
                Ok(link) if link.path_is_symlink() => self.follow(link),
                entry => self.found.push(entry),
            }
        }
    }

    fn follow(&mut self, link: DirEntry) {
        match disk::resolve_within(link.path(), self.bounds) {
            Ok(target) if target.is_dir() => {
                let home = disk::folder_of(link.path()).canonicalize().unwrap_or_default();
                // A link back to a folder above leads only to files that are walked anyway.
                if !home.starts_with(target) && self.followed.insert(home.join(link.file_name())) {
                    self.enter(link.path());
                }
            }
            Ok(_) => self.found.push(Ok(link)),
            Err(problem) => self.found.push(Err((link.into_path(), problem))),
        }
    }
}

/// Whether `path` ends in one of `extensions`, in any letter case.
pub fn has_extension(path: &Path, extensions: &[&str]) -> bool {
    let is_listed = |own: &OsStr| extensions.iter().any(|known| own.eq_ignore_ascii_case(known));
    path.extension().is_some_and(is_listed)
}

//! The files under a folder, in an order that does not depend on the file system.

use std::ffi::OsStr;
use std::io;
use std::path::{Path, PathBuf};

use walkdir::{DirEntry, WalkDir};

use super::disk::unreadable;
use crate::source::Diagnostic;

/// Everything under `folder` but folders, by name. Hidden files and folders belong to other tools.
pub fn files(folder: &Path, follow_links: bool) -> Vec<Result<DirEntry, (PathBuf, Diagnostic)>> {
    let hidden = |entry: &DirEntry| entry.file_name().as_encoded_bytes().starts_with(b".");
    // Siblings share their folder, so whole paths sort as their names do, and faster.
    let walk = WalkDir::new(folder).min_depth(1).follow_links(follow_links);
    let walk = walk.sort_by(|a, b| a.path().as_os_str().cmp(b.path().as_os_str()));
    let entries = walk.into_iter().filter_entry(|entry| !hidden(entry));
    let found = entries.filter_map(|entry| match entry {
        Ok(entry) => (!entry.file_type().is_dir()).then_some(Ok(entry)),
        // A link back to a folder above leads only to files that are walked anyway.
        Err(error) if error.loop_ancestor().is_some() => None,
        Err(error) => {
            let path = error.path().unwrap_or(folder).to_owned();
            let error = error.into_io_error().unwrap_or_else(|| io::ErrorKind::Other.into());
            let problem = unreadable(&path.to_string_lossy(), &error);
            Some(Err((path, problem)))
        }
    });
    found.collect()
}

/// Whether `path` ends in one of `extensions`, in any letter case.
pub fn has_extension(path: &Path, extensions: &[&str]) -> bool {
    let is_listed = |own: &OsStr| extensions.iter().any(|known| own.eq_ignore_ascii_case(known));
    path.extension().is_some_and(is_listed)
}

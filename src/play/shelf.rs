//! The files that typed commands read, each kept as it was then, for the saved scenario.

use std::borrow::Cow;
use std::cell::RefCell;
use std::collections::{BTreeMap, BTreeSet};

use super::problem;
use crate::kubectl::Files;
use crate::value::Str;

pub type Texts = BTreeMap<Str, Str>;

/// What one argument of a command read.
pub struct Read {
    pub argument: Str,
    recursive: bool,
    pub files: Vec<(Str, Str)>,
}

impl Read {
    fn is_folder(&self) -> bool {
        self.files.iter().all(|(file, _)| file != tidy(&self.argument))
    }
}

/// Serves the files that exist only in the session, then those on the disk.
pub struct Lender<'a> {
    written: &'a Texts,
    disk: &'a dyn Files,
    reads: RefCell<Vec<Read>>,
}

impl<'a> Lender<'a> {
    pub fn new(written: &'a Texts, disk: &'a dyn Files) -> Self {
        Lender { written, disk, reads: RefCell::default() }
    }

    /// What it has served, in order.
    pub fn into_reads(self) -> Vec<Read> {
        self.reads.into_inner()
    }
}

impl Files for Lender<'_> {
    fn read(&self, name: &str, recursive: bool) -> Result<Vec<(Str, Cow<'_, str>)>, String> {
        let path = tidy(name);
        let is_read = |file: &str| {
            let is_near = recursive || !file[path.len()..].trim_start_matches('/').contains('/');
            file == path
                || (is_near && [".yaml", ".yml", ".json"].iter().any(|it| file.ends_with(it)))
        };
        let own = within(self.written, path).filter(|(file, _)| is_read(file));
        let mut found: Vec<_> =
            own.map(|(file, text)| (file.clone(), text.as_str().into())).collect();
        if found.is_empty() {
            found = self.disk.read(name, recursive)?;
        } else if !path.is_empty() && !self.written.contains_key(path) {
            // A folder may be on the disk too. The current one is left out: it holds the scenario.
            let on_disk = self.disk.read(name, recursive).unwrap_or_default().into_iter();
            found.extend(on_disk.filter(|(file, _)| !self.written.contains_key(tidy(file))));
            found.sort_by(|(one, _), (other, _)| tidy(one).split('/').cmp(tidy(other).split('/')));
        }
        let files = found.iter().map(|(file, text)| (tidy(file).into(), Str::new(text))).collect();
        self.reads.borrow_mut().push(Read { argument: name.into(), recursive, files });
        Ok(found)
    }
}

/// The current folder is the empty path.
pub fn tidy(name: &str) -> &str {
    if name == "." { "" } else { name.trim_start_matches("./").trim_end_matches('/') }
}

/// The file at `path`, or those under it.
fn within<'t>(texts: &'t Texts, path: &str) -> impl Iterator<Item = (&'t Str, &'t Str)> {
    let near = texts.range(Str::new(path)..).take_while(move |(file, _)| file.starts_with(path));
    near.filter(move |(file, _)| {
        path.is_empty() || *file == path || file[path.len()..].starts_with('/')
    })
}

/// The `files` of the scenario to be saved.
#[derive(Clone, Default)]
pub struct Kept {
    pub texts: Texts,
    /// Folders that a step read whole, to which no file may be added.
    folders: BTreeSet<Str>,
    /// A step read the current folder and all below it, which leaves no place for a new file.
    is_full: bool,
}

impl Kept {
    /// Notes what a step of the first scenario read, whose files are here already.
    pub fn close(&mut self, read: &Read) {
        let path = tidy(&read.argument);
        self.folders.extend(read.is_folder().then(|| path.into()));
        self.is_full |= path.is_empty() && read.recursive;
    }

    fn is_closed(&self, path: &str) -> bool {
        let folder = path.rsplit_once('/').map_or("", |(folder, _)| folder);
        let mut above = path.match_indices('/').map(|(at, _)| &path[..at]).chain([folder]);
        self.is_full || above.any(|folder| self.folders.contains(folder))
    }

    /// Keeps what was read. If an earlier step read something else under that name, it goes into
    /// a folder such as `v2`, and the new argument is returned. `added` gets the new files' names.
    pub fn keep(&mut self, read: &Read, added: &mut Vec<Str>) -> Result<Option<String>, String> {
        let path = tidy(&read.argument);
        let moved = |version: u32, file: &str| -> Str {
            match version {
                1 => file.into(),
                _ => tidy(&format!("v{version}/{}", file.trim_start_matches('/'))).into(),
            }
        };
        let fits = |version: &u32| {
            let path = moved(*version, path);
            let wanted = read.files.iter().map(|(file, text)| (moved(*version, file), text));
            let wanted: BTreeMap<Str, &Str> = wanted.collect();
            let mut kept = within(&self.texts, &path).peekable();
            !path.is_empty()
                && match kept.peek() {
                    None => !self.is_closed(&path),
                    Some(_) => kept.eq(wanted.iter().map(|(file, text)| (file, *text))),
                }
        };
        let version =
            (1..=if self.is_full { 1 } else { u32::MAX }).find(fits).ok_or_else(|| {
                let cause =
                    "an earlier step reads all files, with `-R -f .`, and would read these too";
                problem(cause, "in the scenario, give that step a folder of its own")
            })?;
        for (file, text) in &read.files {
            let file = moved(version, file);
            added.extend(self.texts.insert(file.clone(), text.clone()).is_none().then_some(file));
        }
        self.folders.extend(read.is_folder().then(|| moved(version, path)));
        Ok((version > 1).then(|| moved(version, path).into()))
    }
}

//! The files that typed commands read, each kept as it was then, for the saved scenario.

use std::borrow::Cow;
use std::cell::RefCell;
use std::collections::{BTreeMap, BTreeSet};

use crate::kubectl::Files;
use crate::value::Str;

pub type Texts = BTreeMap<Str, Str>;

/// What one argument of a command read.
pub struct Read {
    pub argument: Str,
    files: Vec<(Str, Str)>,
}

/// Serves the files that exist only in the session, then those on the disk.
pub struct Lender<'a> {
    pub written: &'a Texts,
    pub disk: &'a dyn Files,
    pub reads: RefCell<Vec<Read>>,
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
        }
        let files = found.iter().map(|(file, text)| (tidy(file).into(), Str::new(text))).collect();
        self.reads.borrow_mut().push(Read { argument: name.into(), files });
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
}

impl Kept {
    /// Keeps what was read. If an earlier step read something else under that name, it goes into
    /// a folder such as `v2`, and the new argument is returned. `added` gets the new files' names.
    pub fn keep(&mut self, read: &Read, added: &mut Vec<Str>) -> Option<String> {
        let path = tidy(&read.argument);
        let is_folder = read.files.iter().all(|(file, _)| file != path);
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
            let is_closed =
                path.match_indices('/').any(|(at, _)| self.folders.contains(&path[..at]));
            let mut kept = within(&self.texts, &path).peekable();
            !path.is_empty()
                && match kept.peek() {
                    None => !is_closed,
                    Some(_) => kept.eq(wanted.iter().map(|(file, text)| (file, *text))),
                }
        };
        let version = (1..).find(fits).expect("some folder is unused");
        for (file, text) in &read.files {
            let file = moved(version, file);
            added.extend(self.texts.insert(file.clone(), text.clone()).is_none().then_some(file));
        }
        self.folders.extend(is_folder.then(|| moved(version, path)));
        (version > 1).then(|| moved(version, path).into())
    }
}

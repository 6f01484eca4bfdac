//! The files that a command line names, read once when the line is parsed.

use std::borrow::Cow;

use super::Invalid;
use crate::value::{Str, Value};
use crate::yaml;

/// Where a command's files come from.
pub trait Files {
    /// The text of the file `name`, or of a folder's `.yaml`, `.yml` and `.json` files in name
    /// order, each with the name that kubectl shows for it. `recursive` includes subfolders.
    /// The error says why `name` cannot be read, and names it.
    fn read(&self, name: &str, recursive: bool) -> Result<Vec<(Str, Cow<'_, str>)>, String>;

    /// The documents in a file's text. A source may remember them for the next command.
    fn manifests(&self, text: &str) -> Vec<Result<Value, yaml::Unread>> {
        yaml::manifests(text)
    }
}

/// For a scenario that stands alone, with all its files under `files:`.
pub struct NoFiles;

impl Files for NoFiles {
    fn read(&self, name: &str, _: bool) -> Result<Vec<(Str, Cow<'_, str>)>, String> {
        Err(format!("the path \"{name}\" does not exist"))
    }
}

/// One document of a `-f` file.
#[derive(Clone, Debug)]
pub struct Document {
    pub file: Str,
    /// The manifest, or what kubectl says about text that it cannot parse.
    pub content: Result<Value, yaml::Unread>,
}

fn read<'a>(
    files: &'a dyn Files,
    name: &str,
    recursive: bool,
) -> Result<Vec<(Str, Cow<'a, str>)>, Invalid> {
    const FIX: &str = "put the text under `files:`, or in a file beside the scenario";
    if name == "-" {
        return Err(Invalid::new("standard input (`-`) is not modelled", FIX));
    }
    if name.starts_with("http://") || name.starts_with("https://") {
        return Err(Invalid::new(format!("a URL is never fetched: {name}"), FIX));
    }
    files.read(name, recursive).map_err(|cause| Invalid::new(cause, FIX))
}

/// The documents of the file or folder `name`.
pub(super) fn documents(
    files: &dyn Files,
    name: &str,
    recursive: bool,
) -> Result<Vec<Document>, Invalid> {
    let mut documents = Vec::new();
    for (file, text) in read(files, name, recursive)? {
        let manifests = files.manifests(&text).into_iter();
        documents.extend(manifests.map(|content| Document { file: file.clone(), content }));
    }
    Ok(documents)
}

/// The text of one file, for a flag that takes no folder here.
pub(super) fn text(files: &dyn Files, name: &str) -> Result<Str, Invalid> {
    match read(files, name, false)?.as_slice() {
        [(file, text)] if file.len() <= name.len() => Ok(Str::new(text)),
        _ => Err(Invalid::new(
            format!("a folder is not modelled for this flag: {name}"),
            "name each of its files",
        )),
    }
}

//! A scenario's `files`, in front of the files beside it.

use std::borrow::Cow;
use std::cell::{Cell, RefCell};
use std::collections::BTreeMap;
use std::ops::Bound::{Included, Unbounded};

use rustc_hash::FxHashMap;

use super::Findings;
use super::wording::quoted;
use crate::cluster::digest;
use crate::kubectl::Files;
use crate::limits;
use crate::source::did_you_mean;
use crate::value::{Str, Value};
use crate::yaml::{self, Node};

/// How many missing files get a "did you mean", for which every name is compared.
const SUGGESTIONS: usize = 20;

/// Something that a step hands to kubectl.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Source {
    /// A file, under the name that kubectl shows.
    File { name: Str, text: Str },
    /// An inline manifest.
    Manifest(Value),
    /// The change made in the editor, as a JSON merge patch.
    Edit(Value),
}

/// Serves files to commands, and remembers which ones were read.
pub(super) struct Shelf<'d> {
    inline: BTreeMap<Str, Str>,
    disk: &'d dyn Files,
    served: RefCell<Vec<Source>>,
    served_bytes: Cell<usize>,
    missed: Cell<usize>,
    /// By the digest of their text: steps often read one file again.
    parsed: RefCell<FxHashMap<u64, Vec<Result<Value, yaml::Unread>>>>,
}

impl<'d> Shelf<'d> {
    pub(super) fn new(findings: &mut Findings, files: Option<&Node>, disk: &'d dyn Files) -> Self {
        let mut inline = BTreeMap::new();
        let entries = files.map(|files| findings.entries(files, "`files`"));
        for (name, span, content) in entries.unwrap_or_default() {
            let text = content.text().unwrap_or_else(|| {
                let fix = "put `|` after the file's name and its colon";
                findings.add(span, format!("the file {} is not given as text", quoted(name)), fix);
                ""
            });
            if inline.insert(tidy(name).into(), text.into()).is_some() {
                findings.add(
                    span,
                    format!("the file {} is given twice", quoted(name)),
                    "remove one",
                );
            }
        }
        Shelf {
            inline,
            disk,
            served: RefCell::default(),
            served_bytes: Cell::new(0),
            missed: Cell::new(0),
            parsed: RefCell::default(),
        }
    }

    /// The files read since the last call.
    pub(super) fn take_served(&self) -> Vec<Source> {
        self.served.take()
    }

    fn find_inline(&self, name: &str, recursive: bool) -> Vec<(Str, &Str)> {
        let path = tidy(name);
        if let Some(text) = self.inline.get(path) {
            return vec![(name.into(), text)];
        }
        let is_top = matches!(path, "" | ".") && !name.starts_with('/');
        let folder = if is_top { String::new() } else { format!("{path}/") };
        let from_folder = self.inline.range::<str, _>((Included(folder.as_str()), Unbounded));
        let inside =
            from_folder.take_while(|(file, _)| file.starts_with(&folder)).filter(|(file, _)| {
                (recursive || !file[folder.len()..].contains('/'))
                    && [".yaml", ".yml", ".json"].iter().any(|ending| file.ends_with(ending))
            });
        inside.map(|(file, text)| (file.clone(), text)).collect()
    }
}

fn tidy(name: &str) -> &str {
    name.trim_start_matches("./").trim_end_matches('/')
}

impl Files for Shelf<'_> {
    fn manifests(&self, text: &str) -> Vec<Result<Value, yaml::Unread>> {
        self.parsed
            .borrow_mut()
            .entry(digest(&text))
            .or_insert_with(|| yaml::manifests(text))
            .clone()
    }

    fn read(&self, name: &str, recursive: bool) -> Result<Vec<(Str, Cow<'_, str>)>, String> {
        if self.served_bytes.get() > limits::SCENARIO_READ_BYTES {
            let limit = limits::SCENARIO_READ_BYTES >> 20;
            return Err(format!("the scenario reads over the limit of {limit} MiB of files"));
        }
        let serve = |name: &Str, text: Str| {
            self.served_bytes.set(self.served_bytes.get() + text.len());
            self.served.borrow_mut().push(Source::File { name: name.clone(), text });
        };
        let inline = self.find_inline(name, recursive);
        if !inline.is_empty() {
            inline.iter().for_each(|(name, text)| serve(name, (*text).clone()));
            return Ok(inline
                .into_iter()
                .map(|(name, text)| (name, text.as_str().into()))
                .collect());
        }
        let found = self.disk.read(name, recursive).map_err(|cause| {
            let is_early = self.missed.replace(self.missed.get() + 1) < SUGGESTIONS;
            match did_you_mean(name, self.inline.keys().map(Str::as_str).take_while(|_| is_early)) {
                Some(near) => format!("{cause}; did you mean `{near}`?"),
                None => cause,
            }
        })?;
        found.iter().for_each(|(name, text)| serve(name, Str::new(text)));
        Ok(found)
    }
}

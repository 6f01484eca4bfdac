//! Handles: `#N` in place of the random or hashed part of a generated name.

use std::sync::Arc;

use rpds::RedBlackTreeMapSync;
use smol_str::format_smolstr;

use super::{Cluster, digest};
use crate::api::Kind;
use crate::value::Str;

#[derive(Clone, Debug, Default)]
pub(super) struct Handles {
    /// The last number given, per series: a kind, a namespace and a prefix.
    /// A CronJob adds to both maps with each run, so branches of a search share them.
    last: RedBlackTreeMapSync<u64, u32>,
    /// The number that a series gave to a hash.
    hashed: RedBlackTreeMapSync<(u64, u64), u32>,
    /// Stands for all of the above that can still show in an outcome.
    pub(super) likeness: u64,
}

/// Splits `web-#1-#3` into `web-#1-` and 3.
pub fn split_handle(name: &str) -> Option<(&str, u32)> {
    let digits = name.bytes().rev().take_while(u8::is_ascii_digit).count();
    let (prefix, number) = name.split_at(name.len() - digits);
    Some((prefix.strip_suffix('#')?, number.parse().ok()?))
}

/// The words of a command line that hold a `#`.
pub fn handles_in(line: &str) -> impl Iterator<Item = &str> {
    let words = line.split(|letter: char| !letter.is_alphanumeric() && !"-.#".contains(letter));
    words.filter(|word| word.contains('#'))
}

fn series(kind: Kind, namespace: &str, prefix: &str) -> u64 {
    digest(&(kind, namespace, stem(prefix)))
}

fn stem(prefix: &str) -> &str {
    prefix.strip_suffix('-').unwrap_or(prefix)
}

fn handle(prefix: &str, number: u32) -> Str {
    format_smolstr!("{}-#{number}", stem(prefix))
}

impl Handles {
    fn last(&self, series: u64) -> u32 {
        self.last.get(&series).copied().unwrap_or(0)
    }

    fn next(&mut self, series: u64) -> u32 {
        let next = self.last(series) + 1;
        self.last.insert_mut(series, next);
        next
    }

    fn note(&mut self, fact: (u64, u32, u64)) {
        self.likeness = self.likeness.wrapping_add(digest(&fact));
    }
}

impl Cluster {
    /// The name that a `generateName` would get now.
    pub(super) fn next_name(&self, kind: Kind, namespace: &str, prefix: &str) -> Str {
        handle(prefix, self.handles.last(series(kind, namespace, prefix)) + 1)
    }

    /// Takes the next name for a `generateName`.
    pub(super) fn generate_name(&mut self, kind: Kind, namespace: &str, prefix: &str) -> Str {
        let series = series(kind, namespace, prefix);
        // How many pods came and went shows only where a step names a later number.
        let counts = kind != Kind::Pod || self.awaits_handle(namespace, prefix);
        let handles = Arc::make_mut(&mut self.handles);
        let number = handles.next(series);
        if counts {
            handles.note((series, number, 0));
        }
        handle(prefix, number)
    }

    /// Whether a step names a pod of this prefix that has not been created yet.
    pub fn awaits_handle(&self, namespace: &str, prefix: &str) -> bool {
        let mut named = self.setting.named_handles.iter().filter_map(|name| split_handle(name));
        named.any(|(own, number)| {
            stem(own) == stem(prefix)
                && number > self.handles.last(series(Kind::Pod, namespace, prefix))
        })
    }

    /// The name that `prefix` and `hash` stand for, or would stand for if used next.
    pub fn hashed_name(&self, kind: Kind, namespace: &str, prefix: &str, hash: u64) -> Str {
        let series = series(kind, namespace, prefix);
        let known = self.handles.hashed.get(&(series, hash)).copied();
        handle(prefix, known.unwrap_or_else(|| self.handles.last(series) + 1))
    }

    /// As [`Cluster::hashed_name`], and keeps the number, so that the name may be created.
    pub fn take_hashed_name(
        &mut self,
        kind: Kind,
        namespace: &str,
        prefix: &str,
        hash: u64,
    ) -> Str {
        let series = series(kind, namespace, prefix);
        if !self.handles.hashed.contains_key(&(series, hash)) {
            let handles = Arc::make_mut(&mut self.handles);
            let number = handles.next(series);
            handles.hashed.insert_mut((series, hash), number);
            handles.note((series, number, hash));
        }
        self.hashed_name(kind, namespace, prefix, hash)
    }

    /// Whether a name is a handle that has been given out.
    pub(super) fn is_handle(&self, kind: Kind, namespace: &str, name: &str) -> bool {
        split_handle(name).is_some_and(|(prefix, number)| {
            (1..=self.handles.last(series(kind, namespace, prefix))).contains(&number)
        })
    }
}

//! Reads typed fields out of YAML, and collects everything that is wrong instead of stopping.

use std::str::FromStr;

use itertools::Itertools;
use rustc_hash::FxHashSet;

use super::forms::ProseForm;
use super::{keyboard_hint, quoted};
use crate::lang::Prose;
use crate::limits;
use crate::source::{Diagnostic, Span, did_you_mean};
use crate::value::{Str, Value};
use crate::yaml::Node;

/// What is wrong in one file so far. A method that gives `None` or nothing has noted why.
pub struct Findings<'p> {
    path: &'p str,
    found: Vec<Diagnostic>,
    /// How many more were found than are kept.
    unlisted: usize,
}

impl<'p> Findings<'p> {
    /// No findings yet about the file at `path`.
    pub fn new(path: &'p str) -> Self {
        Findings { path, found: Vec::new(), unlisted: 0 }
    }

    /// Notes one finding.
    pub fn add(&mut self, span: Span, cause: impl Into<String>, fix: impl Into<String>) {
        self.keep(Diagnostic::new(self.path, span, cause).with_fix(fix));
    }

    fn keep(&mut self, finding: Diagnostic) {
        if self.is_full() { self.unlisted += 1 } else { self.found.push(finding) }
    }

    fn is_full(&self) -> bool {
        self.found.len() >= limits::FINDINGS
    }

    pub(super) fn add_invalid(&mut self, span: Span, invalid: crate::kubectl::Invalid) {
        let finding = Diagnostic::new(self.path, span, invalid.cause);
        self.keep(Diagnostic { fix: invalid.fix, ..finding });
    }

    /// `value` if nothing was found, or else the findings in the file's order.
    pub fn finish<T>(mut self, value: T) -> Result<T, Vec<Diagnostic>> {
        if self.found.is_empty() {
            return Ok(value);
        }
        self.found.sort_by_key(|finding| finding.span);
        self.found.dedup();
        if let Some(last) = self.found.last().filter(|_| self.unlisted > 0) {
            let cause = format!("{} more mistakes are not listed", self.unlisted);
            self.found.push(Diagnostic::new(self.path, last.span, cause));
        }
        Err(self.found)
    }

    pub(super) fn count(&self) -> usize {
        self.found.len() + self.unlisted
    }

    /// Notes that `node`, the value of `what`, is not the `wanted` sort of value.
    pub fn mistyped<T>(&mut self, node: &Node, what: &str, wanted: &str) -> Option<T> {
        let found = match node.text() {
            Some("") => "empty".into(),
            Some(text) => quoted(text),
            None if node.items().is_some() => "a list".into(),
            None => "a map".into(),
        };
        let fix = node.text().and_then(keyboard_hint).unwrap_or_else(|| format!("write {wanted}"));
        self.add(node.span, format!("{what} cannot be {found}"), fix);
        None
    }

    /// Notes that `word` is no known `sort` of thing, and names the nearest one or all.
    pub fn unknown(&mut self, span: Span, sort: &str, word: &str, known: &[&str]) {
        const LISTED: usize = 20;
        if self.is_full() {
            // Finding the nearest word takes long among many.
            self.unlisted += 1;
            return;
        }
        let is_known_key = |(key, _): (&str, &str)| known.contains(&key);
        let fix = match did_you_mean(word, known.iter().copied()) {
            _ if word.split_once(':').is_some_and(is_known_key) => {
                format!("put a space after the colon: {}", quoted(&word.replacen(':', ": ", 1)))
            }
            Some(near) => format!("did you mean `{near}`?"),
            None if known.is_empty() => "remove it".into(),
            None => format!("use one of: {}", known.iter().take(LISTED).join(", ")),
        };
        let fix = keyboard_hint(word).unwrap_or(fix);
        self.add(span, format!("unknown {sort}: {}", quoted(word)), fix);
    }

    /// The values of a map's `keys`, in that order. Any other key, or one given twice, is a
    /// finding. `what` names the map, as in "a step".
    pub fn fields<'n, 'a, const N: usize>(
        &mut self,
        node: &'n Node<'a>,
        what: &str,
        keys: [&str; N],
    ) -> [Option<&'n Node<'a>>; N] {
        let mut values = [None; N];
        let Some(entries) = node.entries() else {
            let wanted = format!("a map with keys from: {}", keys.iter().join(", "));
            self.mistyped::<()>(node, what, &wanted);
            return values;
        };
        let mut has_merge = false;
        for [key, value] in entries {
            let Some(name) = self.key(key) else { continue };
            match keys.iter().position(|known| *known == name) {
                Some(at) if values[at].is_some() => self.repeated(key.span, name),
                Some(at) => values[at] = Some(value),
                None if key.is_merge_key() => has_merge = true,
                None => self.unknown(key.span, &format!("key in {what}"), name, &keys),
            }
        }
        if has_merge {
            for map in self.merged(entries) {
                for (own, merged) in values.iter_mut().zip(self.fields(map, what, keys)) {
                    *own = own.or(merged);
                }
            }
        }
        values
    }

    /// As [`Findings::fields`], where a lone word is the value of the first key.
    pub fn fields_or_name<'n, 'a, const N: usize>(
        &mut self,
        node: &'n Node<'a>,
        what: &str,
        keys: [&str; N],
    ) -> [Option<&'n Node<'a>>; N] {
        if node.text().is_some() && !node.is_null() {
            return std::array::from_fn(|at| (at == 0).then_some(node));
        }
        self.fields(node, what, keys)
    }

    /// Notes that `map` lacks `key`, if `field` is absent.
    pub fn required<T>(&mut self, map: &Node, field: Option<T>, key: &str) -> Option<T> {
        if field.is_none() && map.entries().is_some() {
            self.add(map.span, format!("`{key}` is missing"), format!("add `{key}:` here"));
        }
        field
    }

    /// The entries of a map whose keys are the author's own, as `(key, its place, value)`.
    /// A key given twice is a finding. A value left empty has no entries.
    pub fn entries<'n, 'a>(
        &mut self,
        node: &'n Node<'a>,
        what: &str,
    ) -> Vec<(&'n str, Span, &'n Node<'a>)> {
        let Some(entries) = node.entries().or(node.is_null().then_some(&[])) else {
            return self.mistyped(node, what, "a map, such as {key: value}").unwrap_or_default();
        };
        let mut found = Vec::with_capacity(entries.len());
        let mut seen = FxHashSet::with_capacity_and_hasher(entries.len(), Default::default());
        for [key, value] in entries.iter().filter(|[key, _]| !key.is_merge_key()) {
            let Some(name) = self.key(key) else { continue };
            if seen.insert(name) {
                found.push((name, key.span, value));
            } else {
                self.repeated(key.span, name);
            }
        }
        for map in self.merged(entries) {
            let merged = self.entries(map, what);
            found.extend(merged.into_iter().filter(|(name, ..)| seen.insert(name)));
        }
        found
    }

    fn merged<'n, 'a>(&mut self, entries: &'n [[Node<'a>; 2]]) -> Vec<&'n Node<'a>> {
        let mut maps = Vec::new();
        for [_, value] in entries.iter().filter(|[key, _]| key.is_merge_key()) {
            match value.merged_maps() {
                Ok(merged) => maps.extend(merged),
                Err(_) => drop(self.mistyped::<()>(value, "`<<`", "an alias of a map")),
            }
        }
        maps
    }

    fn key<'n>(&mut self, key: &'n Node) -> Option<&'n str> {
        key.text().or_else(|| self.mistyped(key, "a key", "a word before the colon"))
    }

    fn repeated(&mut self, span: Span, key: &str) {
        let fix = "remove one, or start a new list item with `- `";
        self.add(span, format!("the key {} is given twice", quoted(key)), fix);
    }

    /// A list's items. A value left empty has none.
    pub fn list<'n, 'a>(&mut self, node: &'n Node<'a>, what: &str) -> &'n [Node<'a>] {
        let items = node.items().or(node.is_null().then_some(&[]));
        let wanted = "a list, with `- ` before each item";
        items.or_else(|| self.mistyped(node, what, wanted)).unwrap_or_default()
    }

    /// A list's items, unless there are more than `limit`.
    pub(super) fn list_up_to<'n, 'a>(
        &mut self,
        node: &'n Node<'a>,
        what: &str,
        limit: usize,
    ) -> &'n [Node<'a>] {
        let items = self.list(node, what);
        if items.len() <= limit {
            return items;
        }
        self.add(node.span, format!("{what} is over the limit of {limit} items"), "list fewer");
        &[]
    }

    /// Optional text for people to read: one for all, or `{en: …, ko: …}`.
    pub(super) fn prose(&mut self, node: Option<&Node>, what: &str) -> Option<Prose> {
        let texts = match node?.entries() {
            Some(_) => self.fields(node?, what, ProseForm::KEYS),
            None => [node, None],
        };
        let [english, korean] = texts.map(|text| {
            let text = self.text(text.filter(|text| !text.is_null())?, what)?.trim_end();
            (!text.is_empty()).then(|| text.into())
        });
        Prose::new(english, korean)
    }

    /// A scalar as typed, which may be empty.
    pub fn text<'n>(&mut self, node: &'n Node, what: &str) -> Option<&'n str> {
        let wanted = "text, in quotes if it holds \": \" or starts with a bracket";
        node.text().or_else(|| self.mistyped(node, what, wanted))
    }

    /// A scalar as typed, without the space around it, and not empty.
    pub fn word<'n>(&mut self, node: &'n Node, what: &str) -> Option<&'n str> {
        let word = node.text().map(str::trim).filter(|word| !word.is_empty());
        word.or_else(|| self.mistyped(node, what, "a name or a word"))
    }

    /// As [`Findings::word`], for a name in which a look-alike of punctuation is always a slip.
    pub fn typed_word<'n>(&mut self, node: &'n Node, what: &str) -> Option<&'n str> {
        let word = self.word(node, what)?;
        let is_slip = !word.is_ascii() && keyboard_hint(word).is_some();
        if is_slip { self.mistyped(node, what, "") } else { Some(word) }
    }

    /// The words of a list, or a lone word.
    pub fn words(&mut self, node: &Node, what: &str) -> Vec<Str> {
        let items = node.items().unwrap_or(std::slice::from_ref(node));
        items.iter().filter_map(|item| self.word(item, what).map(Str::new)).collect()
    }

    /// A decimal number of the type asked for; `wanted` describes that type.
    pub fn number<T: FromStr>(&mut self, node: &Node, what: &str, wanted: &str) -> Option<T> {
        let number = node.text().and_then(|text| text.trim().parse().ok());
        number.or_else(|| self.mistyped(node, what, wanted))
    }

    /// `true` or `yes`, `false` or `no`, in any letter case.
    pub fn flag(&mut self, node: &Node, what: &str) -> Option<bool> {
        let text = node.text().unwrap_or_default().trim();
        let is = |words: [&str; 4]| words.iter().any(|word| text.eq_ignore_ascii_case(word));
        match (is(["true", "yes", "y", "on"]), is(["false", "no", "n", "off"])) {
            (false, false) => self.mistyped(node, what, "true or false"),
            (flag, _) => Some(flag),
        }
    }

    /// A map that goes to Kubernetes, so read by kubectl's rules.
    pub(super) fn object(&mut self, node: &Node, what: &str, wanted: &str) -> Option<Value> {
        if node.entries().is_none() {
            return self.mistyped(node, what, wanted);
        }
        node.to_value().map_err(|error| self.keep(error.in_file(self.path))).ok()
    }
}

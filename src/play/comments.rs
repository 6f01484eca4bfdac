//! The comments of the scenario that a session went on from, carried over to the file that it saves.

use std::collections::BTreeMap;

use itertools::Itertools;
use rustc_hash::{FxHashMap, FxHashSet};

use crate::value::Str;
use crate::yaml::{self, Content, Node};

/// A letter for private use, with which a `#` is numbered.
const MARK: char = '\u{f8fe}';

/// The keys and list positions that lead to an entry. The whole file has none.
type Address = Vec<Str>;

/// An entry of a map or a list.
struct Entry {
    address: Address,
    line: u32,
    /// Text of several lines in a list. Its line is the text's first, so a comment would join it.
    is_text_block: bool,
}

#[derive(Clone, Default)]
pub struct Comments {
    /// Each with the entry that it stands on or above.
    placed: Vec<(Address, String)>,
    /// Those below the last entry.
    last: Vec<String>,
}

impl Comments {
    pub fn of(text: &str) -> Comments {
        let text = text.replace("\r\n", "\n").replace('\r', "\n");
        let (mut comments, found) = (Comments::default(), find(&text));
        let entries = if found.is_empty() { Vec::new() } else { entries(&text) };
        let entries = entries.into_iter().sorted_by_key(|entry| entry.line).collect_vec();
        for (line, comment) in found {
            match entries.partition_point(|entry| entry.line < line) {
                // An editor reads the schema's link only at the top.
                0 => comments.placed.push((Address::new(), comment)),
                at if at == entries.len() => comments.last.push(comment),
                at => comments.placed.push((entries[at].address.clone(), comment)),
            }
        }
        comments
    }

    /// `text` with each comment above its entry, or if that is gone, above the one that held it.
    pub fn add_to(&self, text: &str) -> String {
        let entries = if self.placed.is_empty() { Vec::new() } else { entries(text) };
        let entries = entries.into_iter().filter(|entry| !entry.is_text_block);
        let lines: FxHashMap<_, _> = entries.map(|entry| (entry.address, entry.line)).collect();
        let mut above = BTreeMap::<u32, Vec<&str>>::new();
        for (address, comment) in &self.placed {
            let line = (1..=address.len()).rev().find_map(|depth| lines.get(&address[..depth]));
            above.entry(line.copied().unwrap_or(1)).or_default().push(comment);
        }
        let mut out = String::new();
        for (line, number) in text.split_inclusive('\n').zip(1..) {
            let indent = &line[..line.len() - line.trim_start_matches(' ').len()];
            for comment in above.remove(&number).unwrap_or_default() {
                out.extend([indent, comment, "\n"]);
            }
            out += line;
        }
        out.extend(self.last.iter().flat_map(|comment| [comment, "\n"]));
        out
    }
}

/// Each comment, with its line. The reader drops comments, so every `#` that may start one is
/// numbered: a number that it keeps lies in a value.
fn find(text: &str) -> Vec<(u32, String)> {
    let (mut numbered, mut candidates) = (String::new(), Vec::new());
    for (line, number) in text.lines().zip(1..) {
        for (at, letter) in line.char_indices() {
            numbered.push(letter);
            if letter == '#' && (at == 0 || line[..at].ends_with([' ', '\t'])) {
                numbered += &format!("{MARK}{}{MARK}", candidates.len());
                candidates.push((number, &line[at..]));
            }
        }
        numbered.push('\n');
    }
    let mut in_values = FxHashSet::default();
    yaml::documents(&numbered).flatten().for_each(|root| collect_numbers(&root, &mut in_values));
    let comments = candidates.into_iter().enumerate().filter(|(at, _)| !in_values.contains(at));
    let firsts = comments.map(|(_, comment)| comment).unique_by(|(line, _)| *line);
    firsts.map(|(line, comment)| (line, comment.into())).collect()
}

fn collect_numbers(node: &Node, numbers: &mut FxHashSet<usize>) {
    match &node.content {
        Content::Scalar(text, _) => {
            numbers.extend(text.split(MARK).skip(1).step_by(2).flat_map(str::parse::<usize>));
        }
        Content::List(parts) | Content::Map(parts) => {
            parts.iter().for_each(|part| collect_numbers(part, numbers));
        }
    }
}

/// Every entry, the outer before the inner.
fn entries(text: &str) -> Vec<Entry> {
    fn add(node: &Node, address: &[Str], all: &mut Vec<Entry>) {
        let pairs = node.entries().unwrap_or_default().iter();
        let pairs = pairs.map(|[key, value]| (key.text().unwrap_or("").into(), key.span, value));
        let items = node.items().unwrap_or_default().iter().enumerate();
        let items = items.map(|(at, item)| (Str::from(at.to_string()), item.span, item));
        for (name, span, value) in pairs.chain(items) {
            let address = [address, &[name]].concat();
            let is_text_block =
                node.items().is_some() && value.text().is_some_and(|text| text.contains('\n'));
            all.push(Entry { address: address.clone(), line: span.line, is_text_block });
            add(value, &address, all);
        }
    }
    let mut all = Vec::new();
    yaml::documents(text).flatten().for_each(|root| add(&root, &[], &mut all));
    all
}

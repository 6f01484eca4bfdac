//! YAML for people to read and edit: keys keep their order, and a short row takes one line.

use itertools::Itertools;

use crate::value::{Str, Value};
use crate::yaml::{self, Content, Node, Style};

/// The longest list or map that is written on one line.
const LINE_WIDTH: usize = 110;

#[derive(Clone, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Doc {
    /// Written without quotes, so that a number or a flag stays one.
    Bare(Str),
    Text(Str),
    List(Vec<Doc>),
    Map(Vec<(Doc, Doc)>),
}

impl Doc {
    pub fn text(text: impl AsRef<str>) -> Doc {
        Doc::Text(Str::new(text))
    }

    pub fn bare(value: impl ToString) -> Doc {
        Doc::Bare(value.to_string().into())
    }

    pub fn map<'k>(entries: impl IntoIterator<Item = (&'k str, Doc)>) -> Doc {
        Doc::Map(entries.into_iter().map(|(key, value)| (Doc::text(key), value)).collect())
    }

    /// What was read, with every scalar as it was spelt.
    pub fn of(node: &Node) -> Doc {
        match &node.content {
            Content::Scalar(text, Style::Plain) if text.is_empty() => Doc::bare("null"),
            Content::Scalar(text, style) if *style != Style::Text && !text.contains('\n') => {
                Doc::bare(text)
            }
            Content::Scalar(text, _) => Doc::text(text),
            Content::List(items) => Doc::List(items.iter().map(Doc::of).collect()),
            Content::Map(parts) => Doc::Map(parts.iter().map(Doc::of).tuples().collect()),
        }
    }

    pub fn as_str(&self) -> Option<&str> {
        match self {
            Doc::Bare(text) | Doc::Text(text) => Some(text),
            _ => None,
        }
    }

    pub fn entries(&self) -> &[(Doc, Doc)] {
        if let Doc::Map(entries) = self { entries } else { &[] }
    }

    pub fn get(&self, key: &str) -> Option<&Doc> {
        self.entries().iter().find(|(own, _)| own.as_str() == Some(key)).map(|(_, value)| value)
    }

    pub fn take(&mut self, key: &str) -> Option<Doc> {
        let Doc::Map(entries) = self else { return None };
        let at = entries.iter().position(|(own, _)| own.as_str() == Some(key))?;
        Some(entries.remove(at).1)
    }

    pub fn set(&mut self, key: &str, value: Doc) {
        self.take(key);
        if let Doc::Map(entries) = self {
            entries.push((Doc::text(key), value));
        }
    }

    /// Puts a map's keys in the order of `keys`. Those not listed go where `*` stands.
    pub fn order(&mut self, keys: &[&str]) {
        let place = |key: &str| keys.iter().position(|own| *own == key);
        if let Doc::Map(entries) = self {
            entries.sort_by_key(|(key, _)| key.as_str().and_then(place).or_else(|| place("*")));
        }
    }

    /// A whole file. A step, two levels down, is never put on one line.
    pub fn write(&self) -> String {
        let mut out = String::new();
        self.write_block(&mut out, 0);
        out
    }

    fn write_block(&self, out: &mut String, depth: usize) {
        let indent = "  ".repeat(depth);
        let lead = |out: &mut String, at: usize| {
            out.push_str(if at > 0 || out.ends_with('\n') { &indent } else { "" });
        };
        for (at, (key, value)) in self.entries().iter().enumerate() {
            lead(out, at);
            out.extend([key.scalar().as_str(), ":"]);
            match value.short(depth > 0 || key.as_str() != Some("steps"), &indent) {
                Some(text) => out.extend([" ", &text, "\n"]),
                None => {
                    out.push('\n');
                    value.write_block(out, depth + 1);
                }
            }
        }
        let Doc::List(items) = self else { return };
        for (at, item) in items.iter().enumerate() {
            lead(out, at);
            out.push_str("- ");
            match item.short(depth > 1, &indent) {
                Some(text) => out.extend([&text, "\n"]),
                None => item.write_block(out, depth + 1),
            }
        }
    }

    /// The form that follows a colon or a dash directly, if it has one.
    fn short(&self, may_flow: bool, indent: &str) -> Option<String> {
        let is_flat = |doc: &Doc| doc.as_str().is_some_and(|text| !text.contains('\n'));
        let is_row = match self {
            Doc::Bare(_) | Doc::Text(_) => {
                return Some(self.scalar().replace('\n', &format!("\n{indent}")));
            }
            Doc::List(items) => items.is_empty() || (may_flow && items.iter().all(is_flat)),
            Doc::Map(entries) => {
                let is_cell = |doc: &Doc| {
                    is_flat(doc)
                        || (entries.len() > 1
                            && matches!(doc, Doc::Map(inner) if inner.iter().all(|(_, it)| is_flat(it))))
                };
                entries.is_empty() || (may_flow && entries.iter().all(|(_, it)| is_cell(it)))
            }
        };
        is_row.then(|| self.flow()).filter(|line| line.len() <= LINE_WIDTH)
    }

    fn scalar(&self) -> String {
        let Doc::Text(text) = self else { return self.as_str().unwrap_or_default().into() };
        let written = yaml::write(&Value::Str(text.clone()));
        let written = written.strip_suffix('\n').unwrap_or(&written);
        if text.contains('\n') {
            return written.into();
        }
        // kubectl's style folds a long line at a space, and a command reads better whole.
        match written.replace("\n  ", " ") {
            // Without quotes, `"<<n>>"` would be a number once it is filled in.
            plain if plain == *text && text.contains("<<") => quoted(text),
            written => written,
        }
    }

    fn flow(&self) -> String {
        match self {
            Doc::List(items) => format!("[{}]", items.iter().map(Doc::flow).join(", ")),
            Doc::Map(entries) => {
                let entry = |(key, value): &(Doc, Doc)| format!("{}: {}", key.flow(), value.flow());
                format!("{{{}}}", entries.iter().map(entry).join(", "))
            }
            Doc::Bare(text) | Doc::Text(text) => match self.scalar() {
                plain if plain == *text && text.contains([',', '[', ']', '{', '}', '?']) => {
                    quoted(text)
                }
                written => written,
            },
        }
    }
}

fn quoted(text: &str) -> String {
    format!("'{}'", text.replace('\'', "''"))
}

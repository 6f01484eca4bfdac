//! The text of one description while it is written, and the parts that most kinds have.

use std::fmt::{Display, Write};

use crate::api::keys;
use crate::kubectl::read::align::{Layout, escape_terminal, pad};
use crate::kubectl::read::text::{NONE, controller, count, reference};
use crate::kubectl::read::time::Now;
use crate::value::Value;

/// Longer annotations are cut (`maxAnnotationLen`).
const ANNOTATION_WIDTH: usize = 140;

/// Lines with tabs between their columns.
#[derive(Default)]
pub struct Page {
    aligned: String,
    pending: String,
}

impl Page {
    pub fn line(&mut self, level: usize, text: impl Display) {
        pad(&mut self.pending, level * 2);
        writeln!(self.pending, "{text}").expect("a String takes any text");
    }

    pub fn field(&mut self, level: usize, title: &str, value: impl Display) {
        pad(&mut self.pending, level * 2);
        self.pending.extend([title, ":\t"]);
        self.line(0, value);
    }

    /// A field that is left out when its string is empty.
    pub fn optional(&mut self, level: usize, title: &str, value: &Value) {
        if !value.text().is_empty() {
            self.field(level, title, value.text());
        }
    }

    /// A field with a line for each value.
    pub fn list(&mut self, level: usize, title: &str, values: impl IntoIterator<Item = String>) {
        let mut values = values.into_iter();
        self.field(level, title, values.next().as_deref().unwrap_or(NONE));
        values.for_each(|value| self.line(0, format_args!("\t{value}")));
    }

    /// A title above lines of its own, or beside `<none>`.
    pub fn heading(&mut self, level: usize, title: &str, is_empty: bool) {
        if is_empty {
            self.field(level, title, NONE)
        } else {
            self.line(level, format_args!("{title}:"))
        }
    }

    /// The titles of a table, underlined.
    pub fn titles(&mut self, level: usize, titles: &str) {
        self.line(level, titles);
        self.line(level, titles.replace(|letter| letter != '\t', "-"));
    }

    /// A map of quantities under its title; nothing if it is empty.
    pub fn quantities(&mut self, level: usize, title: &str, quantities: &Value) {
        if !quantities.map().is_empty() {
            self.heading(level, title, false);
            quantities
                .map()
                .texts()
                .for_each(|(name, quantity)| self.field(level + 1, name, quantity));
        }
    }

    pub fn name(&mut self, object: &Value) {
        self.field(0, "Name", object["metadata"]["name"].text());
        self.optional(0, "Namespace", &object["metadata"]["namespace"]);
    }

    pub fn labels(&mut self, level: usize, title: &str, labels: &Value) {
        self.list(level, title, labels.map().texts().map(|(key, value)| format!("{key}={value}")));
    }

    /// Mirrors `printAnnotationsMultiline`.
    pub fn annotations(&mut self, level: usize, annotations: &Value) {
        let mut lines = Vec::new();
        for (key, value) in annotations.map().texts() {
            let value = value.strip_suffix('\n').unwrap_or(value);
            if key == keys::LAST_APPLIED {
                continue;
            } else if key.len() + value.len() + 2 <= ANNOTATION_WIDTH && !value.contains('\n') {
                lines.push(format!("{key}: {value}"));
                continue;
            }
            lines.push(format!("{key}:"));
            lines.extend(value.split('\n').map(|line| {
                match line.as_bytes().split_at_checked(ANNOTATION_WIDTH - 2) {
                    Some((shown, [_, ..])) => format!("  {}...", String::from_utf8_lossy(shown)),
                    _ => format!("  {line}"),
                }
            }));
        }
        self.list(level, "Annotations", lines);
    }

    pub fn labels_and_annotations(&mut self, object: &Value) {
        self.labels(0, "Labels", &object["metadata"]["labels"]);
        self.annotations(0, &object["metadata"]["annotations"]);
    }

    pub fn controlled_by(&mut self, object: &Value) {
        if let Some(owner) = controller(object) {
            self.field(0, "Controlled By", reference(owner));
        }
    }

    /// Mirrors `DescribeEvents`.
    pub fn events(&mut self, events: &[&Value], now: Now) {
        if events.is_empty() {
            return self.field(0, "Events", NONE);
        }
        self.flush();
        self.line(
            0,
            "Events:\n  Type\tReason\tAge\tFrom\tMessage\n  ----\t------\t----\t----\t-------",
        );
        for event in events {
            let first = now.since(&event["firstTimestamp"]);
            let age = match count(&event["count"]) {
                ..=1 => first,
                times => format!("{} (x{times} over {first})", now.since(&event["lastTimestamp"])),
            };
            let (source, message) =
                (event["source"]["component"].text(), event["message"].text().trim());
            self.line(
                1,
                [event["type"].text(), event["reason"].text(), &age, source, message].join("\t"),
            );
        }
    }

    fn flush(&mut self) {
        self.aligned +=
            &Layout::DESCRIPTION.align(&escape_terminal(std::mem::take(&mut self.pending)));
    }

    /// The lines with their tabs.
    pub fn unaligned(self) -> String {
        escape_terminal(self.pending)
    }

    pub fn finish(mut self) -> String {
        self.flush();
        self.aligned
    }
}

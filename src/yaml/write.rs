//! Writes a value as `kubectl get -o yaml` does.

use std::fmt::Write;

use itertools::Itertools;

use super::scalar::{self, Resolved};
use crate::value::Value;

/// go-yaml folds a line at the first space past this column.
const WIDTH: usize = 80;

/// The longest key that may stand before its colon without a `?`.
const SIMPLE_KEY_BYTES: usize = 128;

/// One document, with sorted keys, lists level with their key, and a final line break.
pub fn write(value: &Value) -> String {
    let mut out = String::new();
    write_value(&mut out, value, 0);
    out
}

fn indent_by(out: &mut String, columns: usize) {
    out.extend(std::iter::repeat_n(' ', columns));
}

/// Writes from the middle of a line to the end of one. Further lines start at `indent`.
fn write_value(out: &mut String, value: &Value, indent: usize) {
    match value {
        Value::Map(map) if !map.is_empty() => {
            let entries = map.iter().sorted_by(|a, b| key_order(a.0).cmp(key_order(b.0)));
            for (at, (key, value)) in entries.enumerate() {
                indent_by(out, if at == 0 { 0 } else { indent });
                write_entry(out, key, value, indent);
            }
        }
        Value::List(items) if !items.is_empty() => {
            for (at, item) in items.iter().enumerate() {
                indent_by(out, if at == 0 { 0 } else { indent });
                out.push_str("- ");
                write_value(out, item, indent + 2);
            }
        }
        Value::Str(text) if suits_a_block(text) => write_block(out, text, indent.max(2)),
        Value::Str(text) => {
            write_text(out, text, Some(indent.max(2)));
            out.push('\n');
        }
        Value::Float(real) if real.fract() == 0.0 && real.abs() < 1e6 => {
            let _ = writeln!(out, "{real:.1}");
        }
        Value::Float(real) => {
            let _ = writeln!(out, "{}", scalar::go_float(real));
        }
        other => {
            let _ = writeln!(out, "{other}");
        }
    }
}

/// Mirrors go-yaml's `keyList`: punctuation, then numbers by their value, then letters.
fn key_order(mut key: &str) -> impl Iterator<Item = (bool, usize, &str)> {
    std::iter::from_fn(move || {
        let first = key.chars().next()?;
        let digits = key.bytes().take_while(u8::is_ascii_digit).count();
        let (part, rest) = key.split_at(digits.max(first.len_utf8()));
        key = rest;
        Some((first.is_alphabetic(), digits, part))
    })
}

fn write_entry(out: &mut String, key: &str, value: &Value, indent: usize) {
    let is_long = key.len() > SIMPLE_KEY_BYTES;
    out.push_str(if is_long { "? " } else { "" });
    write_text(out, key, None);
    if is_long {
        out.push('\n');
        indent_by(out, indent);
    }
    let inner = if value.items().is_empty() { indent + 2 } else { indent };
    if value.items().is_empty() && value.map().is_empty() {
        out.push_str(": ");
    } else {
        out.push_str(":\n");
        indent_by(out, inner);
    }
    write_value(out, value, inner);
}

fn needs_escape(letter: char) -> bool {
    letter.is_control()
        || matches!(letter, '\u{2028}' | '\u{2029}' | '\u{feff}' | '\u{fffe}' | '\u{ffff}')
}

fn suits_a_block(text: &str) -> bool {
    text.contains('\n')
        && !text.trim_matches('\n').is_empty()
        && !text.ends_with(' ')
        && !text.contains(" \n")
        && !text.chars().any(|letter| letter != '\n' && needs_escape(letter))
}

fn write_block(out: &mut String, text: &str, indent: usize) {
    out.push_str(if text.starts_with([' ', '\n']) { "|2" } else { "|" });
    out.push_str(match text.strip_suffix('\n') {
        None => "-\n",
        Some(rest) if rest.ends_with('\n') => "+\n",
        Some(_) => "\n",
    });
    for line in text.lines() {
        indent_by(out, if line.is_empty() { 0 } else { indent });
        out.push_str(line);
        out.push('\n');
    }
}

/// Whether some YAML reader would take the bare text for something other than a string.
fn reads_as_another_type(text: &str) -> bool {
    let bytes = text.as_bytes();
    let is_digits = |part: &[u8]| part.iter().all(u8::is_ascii_digit);
    let is_date = bytes.len() >= 8
        && bytes[4] == b'-'
        && is_digits(&bytes[..4])
        && text[5..].split(['T', 't', ' ']).next().is_some_and(|month_and_day| {
            month_and_day.split('-').map(|part| is_digits(part.as_bytes())).eq([true, true])
        });
    let is_base_60 = text.contains(':')
        && text.split(':').all(|part| !part.is_empty() && is_digits(part.as_bytes()));
    let unsigned = text.trim_start_matches(['+', '-']);
    let is_huge_number = ["0x", "0o", "0b"]
        .iter()
        .filter_map(|radix| unsigned.strip_prefix(radix))
        .any(|digits| !digits.is_empty() && digits.bytes().all(|digit| digit.is_ascii_hexdigit()));
    scalar::resolve(text) != Resolved::Text
        || text == "<<"
        || is_date
        || is_base_60
        || is_huge_number
}

fn holds_syntax(text: &str) -> bool {
    text.starts_with(|first| "#,[]{}&*!|>'\"%@` ".contains(first))
        || ["---", "...", "- ", "? "].iter().any(|start| text.starts_with(start))
        || matches!(text, "-" | "?")
        || text.ends_with([' ', ':'])
        || text.contains(": ")
        || text.contains(" #")
}

/// Writes a string bare or in quotes. With `fold_to`, long lines continue at that column.
fn write_text(out: &mut String, text: &str, fold_to: Option<usize>) {
    if reads_as_another_type(text) || text.chars().any(needs_escape) {
        write_escaped(out, text);
    } else if holds_syntax(text) {
        out.push('\'');
        write_folded(out, &text.replace('\'', "''"), fold_to);
        out.push('\'');
    } else {
        write_folded(out, text, fold_to);
    }
}

fn write_escaped(out: &mut String, text: &str) {
    out.push('"');
    for letter in text.chars() {
        match letter {
            '"' | '\\' | '\n' | '\r' | '\t' => out.extend(letter.escape_default()),
            _ if needs_escape(letter) => {
                let _ = write!(out, "\\u{:04X}", u32::from(letter));
            }
            _ => out.push(letter),
        }
    }
    out.push('"');
}

fn write_folded(out: &mut String, text: &str, fold_to: Option<usize>) {
    let Some(indent) = fold_to.filter(|_| text.contains(' ')) else { return out.push_str(text) };
    let mut column = out.chars().rev().take_while(|letter| *letter != '\n').count();
    let mut letters = text.chars().peekable();
    let mut previous = ' ';
    while let Some(letter) = letters.next() {
        let is_lone_space =
            letter == ' ' && previous != ' ' && letters.peek().is_some_and(|next| *next != ' ');
        if is_lone_space && column > WIDTH {
            out.push('\n');
            indent_by(out, indent);
            column = indent;
        } else {
            out.push(letter);
            column += 1;
        }
        previous = letter;
    }
}

//! Lines as they are typed or pasted from a tutorial, put together into commands.

use super::{problem, split_word, vocabulary};
use crate::kubectl::line::Verb;

/// How far a listing may be indented, with its heredoc's last line. Markdown indents by four.
const WIDEST_MARGIN: usize = 4;

/// One command.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Entry {
    /// The number of its first line.
    pub line: usize,
    /// Without `$ `, continuations, and the `<<EOF` of a heredoc.
    pub text: String,
    /// The heredoc's text, or why it has none.
    pub input: Option<Result<String, String>>,
}

struct Heredoc {
    end: String,
    /// Whether a shell would substitute in it.
    expands: bool,
    strips_tabs: bool,
    lines: Vec<String>,
}

#[derive(Default)]
pub struct Script {
    lines: usize,
    open: Option<(Entry, Option<Heredoc>)>,
    follows_a_dollar: bool,
    /// How many lines were taken for the output of the `$ ` line before them.
    pub skipped: usize,
}

impl Script {
    /// Whether a command waits for more lines.
    pub fn is_open(&self) -> bool {
        self.open.is_some()
    }

    /// Takes the next line, and gives the command that it completes.
    pub fn feed(&mut self, line: &str) -> Option<Entry> {
        self.lines += 1;
        // Web pages put no-break spaces in their listings.
        let line = line.replace('\u{a0}', " ");
        let (mut entry, part) = match self.open.take() {
            Some((entry, Some(heredoc))) => return self.feed_heredoc(entry, heredoc, line),
            Some((entry, None)) => (entry, line.strip_prefix("> ").unwrap_or(&line)),
            None => (Entry { line: self.lines, ..Entry::default() }, self.command_in(&line)?),
        };
        let gap = entry.text.is_empty() || entry.text.ends_with(' ');
        entry.text += if gap { part.trim() } else { part.trim_end() };
        if entry.text.ends_with('\\') {
            entry.text.pop();
            self.open = Some((entry, None));
            return None;
        }
        let Some(heredoc) = take_heredoc(&mut entry.text) else { return Some(entry) };
        self.open = Some((entry, Some(heredoc)));
        None
    }

    /// The command that the input ended in the middle of.
    pub fn finish(&mut self) -> Option<Entry> {
        let (entry, heredoc) = self.open.take()?;
        let unclosed = |Heredoc { end, .. }| {
            Err(problem("the heredoc is never closed", format!("end it with a line `{end}`")))
        };
        Some(Entry { input: heredoc.map(unclosed), ..entry })
    }

    fn command_in<'l>(&mut self, line: &'l str) -> Option<&'l str> {
        let text = line.trim();
        let (first, rest) = split_word(text);
        let command = if first == "$" { rest } else { text };
        if command.is_empty() || command.starts_with('#') || command.starts_with("```") {
            return None;
        }
        let is_known = |word: &str| {
            ["kubectl", "k", "cat"].contains(&word)
                || vocabulary::words().any(|own| own == word)
                || Verb::all().any(|verb| split_word(verb.path()).0 == word)
        };
        let is_command = first == "kubectl" || (line.starts_with(first) && is_known(first));
        if self.follows_a_dollar && first != "$" && !is_command {
            self.skipped += 1;
            return None;
        }
        self.follows_a_dollar = first == "$";
        Some(command)
    }

    /// At a terminal nothing that is typed later is a command's output.
    pub fn end_paste(&mut self) {
        self.follows_a_dollar = false;
    }

    fn feed_heredoc(&mut self, entry: Entry, mut heredoc: Heredoc, line: String) -> Option<Entry> {
        let Some(margin) = line.trim_end().strip_suffix(&heredoc.end).filter(|margin| {
            matches!(margin.trim(), "" | ">")
                && (margin.len() <= WIDEST_MARGIN || heredoc.strips_tabs)
        }) else {
            heredoc.lines.push(line);
            self.open = Some((entry, Some(heredoc)));
            return None;
        };
        let mut text = String::new();
        for line in &heredoc.lines {
            let line = if line == ">" { "" } else { line.strip_prefix(margin).unwrap_or(line) };
            text.extend([
                if heredoc.strips_tabs { line.trim_start_matches('\t') } else { line },
                "\n",
            ]);
        }
        let input = if heredoc.expands { unescaped(&text, &heredoc.end) } else { Ok(text) };
        Some(Entry { input: Some(input), ..entry })
    }
}

/// Cuts `<<EOF` out of a command.
fn take_heredoc(text: &mut String) -> Option<Heredoc> {
    let (before, after) = text.split_once("<<")?;
    let is_quoted = ['\'', '"'].iter().any(|quote| before.matches(*quote).count() % 2 == 1);
    let is_prose = vocabulary::PROSE.contains(&split_word(before).0);
    if is_quoted || is_prose || after.starts_with('<') || before.contains(" #") {
        return None;
    }
    let marker = after.strip_prefix('-').unwrap_or(after).trim_start();
    let (word, rest) = marker.split_at(marker.find([' ', '|', '>']).unwrap_or(marker.len()));
    let end = word.trim_matches(['\'', '"', '\\']).to_owned();
    let (expands, strips_tabs) = (end == word, after.starts_with('-'));
    if end.is_empty() {
        return None;
    }
    *text = format!("{} {}", before.trim_end(), rest.trim()).trim().to_owned();
    Some(Heredoc { end, expands, strips_tabs, lines: Vec::new() })
}

/// What a shell makes of a heredoc whose marker has no quotes.
fn unescaped(text: &str, end: &str) -> Result<String, String> {
    let (mut out, mut letters) = (String::new(), text.chars().peekable());
    while let Some(letter) = letters.next() {
        let names = |next: &char| next.is_ascii_alphanumeric() || "_({@*#?$!-".contains(*next);
        if letter == '`' || (letter == '$' && letters.peek().is_some_and(names)) {
            let cause = format!("the `{letter}` in the heredoc needs a shell to substitute it");
            return Err(problem(
                cause,
                format!("write the value, or keep it as text with <<'{end}'"),
            ));
        }
        match letters.next_if(|next| letter == '\\' && "$`\\\n".contains(*next)) {
            Some('\n') => {}
            escaped => out.push(escaped.unwrap_or(letter)),
        }
    }
    Ok(out)
}

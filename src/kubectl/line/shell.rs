//! Splits a line into words as a POSIX shell does, and refuses what only a shell could do.

use std::iter::Peekable;
use std::str::Chars;

use crate::kubectl::Invalid;
use crate::value::Str;

type Letters<'a> = Peekable<Chars<'a>>;

pub fn split(line: &str) -> Result<Vec<Str>, Invalid> {
    let line = line.trim();
    // Most lines hold nothing that means anything to a shell.
    if line.bytes().all(|byte| {
        byte.is_ascii_alphanumeric()
            || matches!(byte, b' ' | b'-' | b'.' | b'/' | b',' | b':' | b'=')
    }) {
        return Ok(line.split_ascii_whitespace().map(Str::new).collect());
    }
    let mut letters = line.strip_prefix("$ ").unwrap_or(line).chars().peekable();
    let mut words = Vec::with_capacity(8);
    let mut word = String::with_capacity(64);
    let mut line_ended = false;
    while let Some(&letter) = letters.peek() {
        match letter {
            ' ' | '\t' | '\r' | '\n' => {
                line_ended |= letter == '\n' && !words.is_empty();
                letters.next();
            }
            '#' => while letters.next_if(|&next| next != '\n').is_some() {},
            _ if line_ended => {
                let fix = "give each command a step, or end a line that goes on with `\\`";
                return Err(Invalid::new("`run` holds a second line", fix));
            }
            // YAML folds the line break of a continuation into a space.
            '\\' if letters.clone().nth(1).is_none_or(char::is_whitespace) => {
                letters.next();
                while letters.next_if(|next| matches!(next, ' ' | '\t' | '\r')).is_some() {}
                letters.next_if_eq(&'\n');
            }
            _ => {
                word.clear();
                read_word(&mut letters, &mut word)?;
                words.push(Str::new(&word));
            }
        }
    }
    Ok(words)
}

fn read_word(letters: &mut Letters, word: &mut String) -> Result<(), Invalid> {
    // Where an unquoted `{` stands, and whether an unquoted comma has followed it.
    let mut brace: Option<(usize, bool)> = None;
    while let Some(letter) = letters.next_if(|next| !matches!(next, ' ' | '\t' | '\r' | '\n')) {
        match (letter, brace) {
            ('{', _) => brace = Some((word.len() + 1, false)),
            (',', Some((start, _))) => brace = Some((start, true)),
            ('}', Some((start, comma))) if comma || is_range(&word[start..]) => {
                return Err(needs_shell("a brace expansion (`{a,b}`)"));
            }
            ('}', _) => brace = None,
            _ => {}
        }
        match letter {
            '\'' | '"' => read_quoted(letters, letter, word)?,
            '\\' => {
                letters.next_if_eq(&'\r');
                word.extend(letters.next().filter(|&next| next != '\n'));
            }
            '|' => return Err(needs_shell("a pipe (`|`)")),
            '<' | '>' => return Err(needs_shell(&format!("a redirect (`{letter}`)"))),
            '&' | ';' => return Err(needs_shell(&format!("a list of commands (`{letter}`)"))),
            '(' | ')' => return Err(needs_shell("an unquoted parenthesis")),
            '$' if matches!(letters.peek(), Some('\'' | '"')) => {
                return Err(needs_shell("a `$'…'` string"));
            }
            _ => word.push(unexpanded(letter, letters)?),
        }
    }
    Ok(())
}

fn is_range(inside: &str) -> bool {
    let is_bound = |bound: &str| bound.len() == 1 || bound.parse::<i64>().is_ok();
    inside.split_once("..").is_some_and(|(from, to)| is_bound(from) && is_bound(to))
}

fn read_quoted(letters: &mut Letters, quote: char, word: &mut String) -> Result<(), Invalid> {
    while let Some(letter) = letters.next() {
        match letter {
            _ if letter == quote => return Ok(()),
            _ if quote == '\'' => word.push(letter),
            '\\' => match letters.next_if(|next| matches!(next, '$' | '`' | '"' | '\\' | '\n')) {
                Some('\n') => {}
                escaped => word.push(escaped.unwrap_or('\\')),
            },
            _ => word.push(unexpanded(letter, letters)?),
        }
    }
    Err(Invalid::new(format!("a quote ({quote}) is never closed"), "close it"))
}

/// `letter`, unless the shell would substitute something there.
fn unexpanded(letter: char, letters: &mut Letters) -> Result<char, Invalid> {
    match (letter, letters.peek()) {
        ('`', _) => Err(needs_shell("a command substitution (backticks)")),
        ('$', Some('(')) => Err(needs_shell("a command substitution (`$(…)`)")),
        ('$', Some(&next)) if next.is_ascii_alphanumeric() || "_{@*#?$!-".contains(next) => {
            Err(needs_shell("a variable (`$NAME`)"))
        }
        _ => Ok(letter),
    }
}

fn needs_shell(what: &str) -> Invalid {
    Invalid::new(
        format!("{what} needs a shell, and the line is never given to one"),
        "write one plain kubectl command; text in single quotes is passed as it is",
    )
}

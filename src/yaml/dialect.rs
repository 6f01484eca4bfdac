//! Where kubectl's scanner, go-yaml v2, and YAML 1.2 disagree about a document's text.
//!
//! What only kubectl accepts is respelt, and what only YAML 1.2 accepts is refused.

use std::borrow::Cow;
use std::ops::Range;

use serde_saphyr::granit_parser::{
    ErrorKind, ScalarStyle, ScanError, Scanner, StrInput, TokenType,
};

use super::parse::options;

/// go-yaml's complaint, and the line that it gives. Line 0 is not shown.
pub(super) struct Refusal {
    pub(super) line: usize,
    pub(super) words: &'static str,
}

type Edit = (Range<usize>, String);

/// `document` in a spelling that means to a YAML 1.2 parser what the original means to kubectl.
/// Each pass is paid for out of `budget`, in bytes; `None` if that runs out.
pub(super) fn respell<'a>(
    document: &'a str,
    budget: &mut usize,
) -> Result<Option<Cow<'a, str>>, Refusal> {
    let mut text = Cow::Borrowed(document);
    while may_differ(&text) {
        let Some(left) = budget.checked_sub(text.len()) else { return Ok(None) };
        *budget = left;
        let edits = Review { text: &text, ..Review::default() }.run()?;
        if edits.is_empty() {
            break;
        }
        let (mut respelt, mut copied) = (String::with_capacity(text.len()), 0);
        for (range, replacement) in edits {
            respelt.extend([&text[copied..range.start], &replacement]);
            copied = range.end;
        }
        text = Cow::Owned(respelt + &text[copied..]);
    }
    Ok(Some(text))
}

/// A quick test that spares nearly every manifest the second scan. It has no branches, so that
/// the compiler makes it take many bytes at a time.
fn may_differ(text: &str) -> bool {
    let is = |byte: u8, any_of: &[u8]| any_of.iter().fold(false, |is, own| is | (byte == *own));
    let differs = |before: u8, byte: u8| {
        is(byte, b"\t?&")
            | is(before, b"\\") & is(byte, b"/'u")
            | is(before, b":-") & is(byte, b",]}")
            | is(before, b" [,") & is(byte, b":")
            | !is(before, b" \n#") & is(byte, b"#")
    };
    let Some((&first, rest)) = text.as_bytes().split_first() else { return false };
    let pairs = text.as_bytes().iter().zip(rest);
    pairs.fold(differs(b'\n', first), |found, (&before, &byte)| found | differs(before, byte))
}

/// What came last, which decides whether go-yaml can skip a tab.
#[derive(Clone, Copy, Default, PartialEq)]
enum After {
    /// A line break, `-` or `?`. A key may follow, so outside brackets no tab may.
    #[default]
    KeyAllowed,
    /// A bare scalar that starts at this offset. It takes in the blank lines after it.
    Plain(usize),
    Comment,
    Other,
}

/// One pass over a document's tokens.
#[derive(Default)]
struct Review<'a> {
    text: &'a str,
    edits: Vec<Edit>,
    /// How far the text has been judged.
    end: usize,
    after: After,
    flow_depth: usize,
    /// The columns of the open block collections.
    indents: Vec<usize>,
}

impl Review<'_> {
    fn run(mut self) -> Result<Vec<Edit>, Refusal> {
        // With spaces for tabs the tokens keep their places, and `gap` judges the tabs.
        let spaced = self.text.replace('\t', " ");
        for token in Scanner::with_options(StrInput::new(&spaced), options()) {
            let (span, token) = match token {
                Ok(token) => token.into_parts(),
                Err(error) => return Ok(self.repair(&error).map_or(self.edits, |edit| vec![edit])),
            };
            let range = span.byte_range().unwrap_or(self.end..self.end);
            match token {
                TokenType::BlockMappingStart { .. } | TokenType::BlockSequenceStart { .. } => {
                    self.indents.push(span.start.col());
                }
                TokenType::BlockEnd { .. } => drop(self.indents.pop()),
                TokenType::StreamEnd { .. } => self.gap(self.text.len())?,
                // These have no dependable span, so `gap` finds them in the text.
                TokenType::Key { .. } | TokenType::Value { .. } | TokenType::BlockEntry { .. } => {}
                TokenType::Scalar {
                    style: ScalarStyle::Literal { .. } | ScalarStyle::Folded { .. },
                    ..
                } => {
                    self.block_scalar(range.end)?;
                }
                _ if range.is_empty() || range.start < self.end => {}
                token => self.token(&token, range)?,
            }
        }
        Ok(self.edits)
    }

    /// `first_line` is what go-yaml counts from for this fault.
    fn refuse(&self, at: usize, first_line: usize, words: &'static str) -> Result<(), Refusal> {
        let breaks = self.text.as_bytes()[..at].iter().filter(|byte| **byte == b'\n').count();
        Err(Refusal { line: if breaks == 0 { 0 } else { breaks + first_line }, words })
    }

    fn token(&mut self, token: &TokenType, range: Range<usize>) -> Result<(), Refusal> {
        self.gap(range.start)?;
        (self.after, self.end) = (After::Other, range.end);
        match token {
            TokenType::FlowMappingStart { .. } | TokenType::FlowSequenceStart { .. } => {
                self.flow_depth += 1;
            }
            TokenType::FlowMappingEnd { .. } | TokenType::FlowSequenceEnd { .. } => {
                self.flow_depth = self.flow_depth.saturating_sub(1);
            }
            TokenType::Anchor { .. } | TokenType::Alias { .. } => {
                let is_allowed = |byte: u8| byte.is_ascii_alphanumeric() || b"_-".contains(&byte);
                if !self.text[range.clone()].bytes().skip(1).all(is_allowed) {
                    let words = "did not find expected alphabetic or numeric character";
                    self.refuse(range.start, 1, words)?;
                }
            }
            TokenType::Scalar { style: ScalarStyle::DoubleQuoted { .. }, .. } => {
                self.escapes(range)?
            }
            TokenType::Scalar { style: ScalarStyle::Plain { .. }, .. } => {
                self.plain_scalar(range)?
            }
            _ => {}
        }
        Ok(())
    }

    /// Judges the tabs between the previous token and `next`, and turns those allowed into spaces.
    /// Mirrors `yaml_parser_scan_to_next_token`.
    fn gap(&mut self, next: usize) -> Result<(), Refusal> {
        for at in self.end..next {
            match (self.text.as_bytes()[at], self.after) {
                (b'\n', After::Plain(_)) | (b' ' | b'\r', _) => {}
                (b'\n', _) => self.after = After::KeyAllowed,
                (b'#', _) | (_, After::Comment) => self.after = After::Comment,
                (b'\t', After::KeyAllowed) if self.flow_depth == 0 => {
                    self.refuse(at, 1, "found character that cannot start any token")?;
                }
                (b'\t', _) => self.edits.push((at..at + 1, " ".into())),
                (b'-' | b'?', _) => self.after = After::KeyAllowed,
                // In `[a:, b]` and `{a:}` the colon belongs to the scalar.
                (b':', After::Plain(start))
                    if self.flow_depth > 0
                        && self.text[at + 1..].starts_with([',', ']', '}'])
                        && at == self.end =>
                {
                    self.edits.push((start..at + 1, single_quoted(&self.text[start..=at])));
                }
                _ => self.after = After::Other,
            }
        }
        self.end = self.end.max(next);
        Ok(())
    }

    /// Mirrors `yaml_parser_scan_plain_scalar`, where inside brackets `?` ends the scalar.
    fn plain_scalar(&mut self, range: Range<usize>) -> Result<(), Refusal> {
        let source = &self.text[range.clone()];
        if self.flow_depth > 0 && source.starts_with(':') {
            self.refuse(range.start, 0, "did not find expected node content")?;
        } else if self.flow_depth > 0 && source.starts_with('?') {
            self.edits.push((range.start..range.start + 1, "? ".into()));
            return Ok(());
        } else if self.flow_depth > 0 && source.contains('?') {
            self.refuse(range.start, 0, "did not find expected ',' or ']'")?;
        }
        self.after = After::Plain(range.start);
        let rest = self.text[range.end..].trim_start_matches([' ', '\t', '\r', '\n']);
        let indent = self.indents.last().map_or(0, |column| column + 1);
        let words = "found a tab character that violates indentation";
        self.indentation(range.start..self.text.len() - rest.len(), indent, words)
    }

    /// Mirrors `yaml_parser_scan_block_scalar_breaks`.
    fn block_scalar(&mut self, end: usize) -> Result<(), Refusal> {
        let Some(header) = self.text[self.end..].find(['|', '>']) else { return Ok(()) };
        self.gap(self.end + header)?;
        let (header, body) = self.text[self.end..].split_once('\n').unwrap_or_default();
        let content = body.trim_start_matches([' ', '\r', '\n']);
        let blanks = &body[..body.len() - content.len()];
        let indent = match header.chars().take(3).find_map(|letter| letter.to_digit(10)) {
            Some(stated) => self.indents.last().unwrap_or(&0) + stated as usize,
            // Until the first line has shown the indentation, no tab can be content.
            None if content.starts_with('\t') => usize::MAX,
            None => blanks.len() - blanks.trim_end_matches(' ').len(),
        };
        let words = "found a tab character where an indentation space is expected";
        let end = end.max(self.end + 1);
        self.indentation(self.end..end.max(self.text.len() - content.len()), indent, words)?;
        (self.after, self.end) = (After::KeyAllowed, end);
        Ok(())
    }

    /// Refuses a tab left of column `indent`, in the lines that start within `range`.
    fn indentation(
        &self,
        range: Range<usize>,
        indent: usize,
        words: &'static str,
    ) -> Result<(), Refusal> {
        for line_break in range.filter(|at| self.text.as_bytes()[*at] == b'\n') {
            let line = &self.text[line_break + 1..];
            let content = line.trim_start_matches(' ');
            if content.starts_with('\t') && line.len() - content.len() < indent {
                self.refuse(line_break + 1, 1, words)?;
            }
        }
        Ok(())
    }

    /// go-yaml lacks two of JSON's escapes: `\/` and surrogate pairs.
    fn escapes(&self, scalar: Range<usize>) -> Result<(), Refusal> {
        for at in backslashes(self.text, scalar) {
            match self.text.as_bytes()[at + 1..] {
                [b'/', ..] => return self.refuse(at, 1, "found unknown escape character"),
                [b'u', b'd' | b'D', b'8'..=b'f', ..] => {
                    return self.refuse(at, 1, "found invalid Unicode character escape code");
                }
                _ => {}
            }
        }
        Ok(())
    }

    /// The respelling of what YAML 1.2 stops at, if go-yaml reads on there.
    fn repair(&self, error: &ScanError) -> Option<Edit> {
        let at = error.marker().byte_offset()?;
        let (before, rest) = self.text.split_at_checked(at)?;
        match error.kind() {
            ErrorKind::CommentNotSeparated if rest.starts_with('#') => Some((at..at, " ".into())),
            ErrorKind::PlainScalarStartsWithDashFlowIndicator
                if rest.starts_with('-') && before.trim_end().ends_with(['[', '{', ',', ':']) =>
            {
                Some((at..at + 1, single_quoted("-")))
            }
            ErrorKind::UnknownQuotedScalarEscape => backslashes(self.text, at..self.text.len())
                .find(|at| self.text[at + 1..].starts_with('\''))
                .map(|at| (at..at + 1, String::new())),
            _ => None,
        }
    }
}

fn single_quoted(text: &str) -> String {
    format!("'{}'", text.replace('\'', "''"))
}

/// Where the escapes in `range` start.
fn backslashes(text: &str, mut range: Range<usize>) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let at = range.find(|at| text.as_bytes()[*at] == b'\\')?;
        range.next();
        Some(at)
    })
}

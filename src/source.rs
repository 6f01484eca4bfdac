//! A file's text, places in it, and what is wrong at those places.

use std::fmt;

use crate::limits;
use crate::value::Str;

/// A place in a file. Lines and columns count from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Span {
    pub line: u32,
    pub column: u32,
}

impl Span {
    pub const START: Span = Span { line: 1, column: 1 };

    /// The place of the first `needle` in `text` from this place on, or else this place.
    pub fn of_next(self, needle: &str, text: &str) -> Span {
        let mut lines = text.lines().zip(1..).skip(self.line as usize - 1);
        let found = lines.find_map(|(typed, line)| {
            let columns = typed.match_indices(needle).map(|(at, _)| typed[..at].chars().count());
            let mut places = columns.map(|before| Span { line, column: before as u32 + 1 });
            places.find(|place| *place >= self)
        });
        found.unwrap_or(self)
    }
}

/// Something wrong in a file: where, why, and what to do about it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Diagnostic {
    pub path: Str,
    pub span: Option<Span>,
    pub cause: String,
    pub fix: Option<String>,
}

impl Diagnostic {
    /// A finding at `span`, or about the whole file when that is `None`.
    pub fn new(path: &str, span: impl Into<Option<Span>>, cause: impl Into<String>) -> Self {
        Diagnostic { path: path.into(), span: span.into(), cause: cause.into(), fix: None }
    }

    /// Adds what the author should do.
    pub fn with_fix(self, fix: impl Into<String>) -> Self {
        Diagnostic { fix: Some(fix.into()), ..self }
    }
}

impl fmt::Display for Diagnostic {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(&self.path)?;
        if let Some(Span { line, column }) = self.span {
            write!(out, ":{line}:{column}")?;
        }
        write!(out, ": {}", self.cause)?;
        self.fix.iter().try_for_each(|fix| write!(out, "\n  fix: {fix}"))
    }
}

impl std::error::Error for Diagnostic {}

/// The text of the file at `path`: UTF-8 with or without a BOM, or UTF-16 with one.
pub fn decode(path: &str, bytes: &[u8]) -> Result<String, Diagnostic> {
    decode_within(path, bytes, limits::FILE_BYTES)
}

/// The fix for a file that is too large. Few kinds of file can be split.
pub const SHORTEN_IT: &str = "check that it is the right file, and take out what it does not need";

/// Refuses a file whose `size` is over `limit`, both in bytes.
pub fn check_size(path: &str, size: u64, limit: usize) -> Result<(), Diagnostic> {
    if size > limit as u64 {
        let cause = format!("the file is over the limit of {} MiB", limit >> 20);
        return Err(Diagnostic::new(path, None, cause).with_fix(SHORTEN_IT));
    }
    Ok(())
}

/// As [`decode`], for a file that may have `limit` bytes.
pub fn decode_within(path: &str, bytes: &[u8], limit: usize) -> Result<String, Diagnostic> {
    check_size(path, bytes.len() as u64, limit)?;
    match encoding_rs::UTF_8.decode(bytes) {
        (text, _, false) if !text.contains('\0') => Ok(text.into_owned()),
        _ => Err(Diagnostic::new(path, None, "the file is not UTF-8 text")
            .with_fix("save it as plain text with the UTF-8 encoding")),
    }
}

/// The candidate that `word` is most likely a slip for, if any is close.
pub fn did_you_mean<'a>(
    word: &str,
    candidates: impl IntoIterator<Item = &'a str>,
) -> Option<&'a str> {
    // Comparing two words takes the product of their lengths, and no name is longer than this.
    const LONGEST: usize = 253;
    let word = Some(word).filter(|word| word.len() <= LONGEST)?.to_lowercase();
    let allowed = (word.chars().count() / 3).clamp(1, 3);
    candidates
        .into_iter()
        .filter(|candidate| candidate.len().abs_diff(word.len()) <= 4 * allowed)
        .map(|candidate| (strsim::osa_distance(&word, &candidate.to_lowercase()), candidate))
        .filter(|(distance, _)| *distance <= allowed)
        .min_by_key(|(distance, _)| *distance)
        .map(|(_, candidate)| candidate)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn marked_encodings_give_the_same_text() {
        let text = "title: 파드\n";
        let marked = format!("\u{feff}{text}");
        let little: Vec<u8> = marked.encode_utf16().flat_map(u16::to_le_bytes).collect();
        let big: Vec<u8> = marked.encode_utf16().flat_map(u16::to_be_bytes).collect();
        for bytes in [text.as_bytes(), marked.as_bytes(), &little, &big] {
            assert_eq!(decode("a.yaml", bytes).unwrap(), text);
        }
    }

    #[test]
    fn other_encodings_are_refused_with_a_fix() {
        for bytes in [&b"title: \xc6\xc4\xb5\xe5"[..], b"\xef\xbb\xbfa: \xff", b"a\0:\0"] {
            assert_eq!(
                decode("a.yaml", bytes).unwrap_err().to_string(),
                "a.yaml: the file is not UTF-8 text\n  fix: save it as plain text with the UTF-8 encoding"
            );
        }
    }

    #[test]
    fn an_oversized_file_is_refused() {
        let refusal = decode("a.yaml", &vec![b' '; limits::FILE_BYTES + 1]).unwrap_err();
        assert!(refusal.cause.contains("16 MiB"));
    }

    #[test]
    fn only_near_words_are_suggested() {
        let keys = ["pods", "workloads", "rejected"];
        assert_eq!(did_you_mean("Pdos", keys), Some("pods"));
        assert_eq!(did_you_mean("workload", keys), Some("workloads"));
        assert_eq!(did_you_mean("services", keys), None);
        let long = "a".repeat(1 << 20);
        assert_eq!(did_you_mean(&format!("b{long}c"), [long.as_str()]), None);
    }
}

//! Aligned columns of text that is safe to print.

use std::borrow::Cow;
use std::iter::repeat_n;

use unicode_width::UnicodeWidthStr;

/// Whether a character does something other than show itself.
pub fn acts(c: char) -> bool {
    // The first two ranges reorder the text around them, and XML forbids the third.
    c.is_control()
        || matches!(c, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}' | '\u{fffe}'..='\u{ffff}')
}

/// `text` with everything that a terminal would act on written as an escape, line breaks too.
pub fn printable(text: &str) -> Cow<'_, str> {
    if text.bytes().all(|byte| matches!(byte, b' '..=b'~')) || !text.contains(acts) {
        return Cow::Borrowed(text);
    }
    let mut safe = String::with_capacity(text.len() + 8);
    for c in text.chars() {
        if acts(c) { safe.extend(c.escape_default()) } else { safe.push(c) }
    }
    Cow::Owned(safe)
}

/// The widths that align some rows. A column that is empty in every row takes no room.
pub struct Columns<const N: usize>([usize; N]);

impl<const N: usize> Columns<N> {
    /// One long cell should not push every other row off the screen.
    const WIDEST: usize = 64;

    pub fn fitting<'a, S: AsRef<str> + 'a>(rows: impl IntoIterator<Item = &'a [S; N]>) -> Self {
        let mut widths = [0; N];
        for row in rows {
            for (widest, cell) in widths.iter_mut().zip(row) {
                *widest = width(&printable(cell.as_ref())).clamp(*widest, Self::WIDEST);
            }
        }
        Columns(widths)
    }

    /// Appends one row, without trailing spaces or a line break.
    pub fn write(&self, out: &mut String, row: &[impl AsRef<str>; N]) {
        let mut gap = 0;
        for (&widest, cell) in self.0.iter().zip(row).filter(|(widest, _)| **widest > 0) {
            let cell = printable(cell.as_ref());
            if !cell.is_empty() {
                out.extend(repeat_n(' ', std::mem::take(&mut gap)));
                out.push_str(&cell);
            }
            gap += widest.saturating_sub(width(&cell)) + 2;
        }
    }
}

fn width(text: &str) -> usize {
    if text.is_ascii() { text.len() } else { text.width() }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn hangul_is_two_columns_wide_and_empty_columns_vanish() {
        let rows = [["가나", "", "1"], ["a", "", "2"], ["b", "", ""]];
        let columns = Columns::fitting(&rows);
        let lines = rows.map(|row| {
            let mut line = String::new();
            columns.write(&mut line, &row);
            line
        });
        assert_eq!(lines, ["가나  1", "a     2", "b"]);
    }

    #[test]
    fn control_characters_are_shown_not_sent() {
        assert_eq!(printable("a\x1b[2J\n\u{9b}\u{202e}한"), r"a\u{1b}[2J\n\u{9b}\u{202e}한");
    }
}

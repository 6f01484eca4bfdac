//! CSV as spreadsheets save it, and as an LMS imports it.

use std::borrow::Cow;

use unicode_normalization::UnicodeNormalization;

use crate::limits;

/// A row that has something in it.
#[derive(Clone, Debug)]
pub struct Row {
    pub line: u32,
    pub cells: Vec<String>,
}

impl Row {
    /// A cell without the spaces around it. Spreadsheets leave out a row's last empty cells.
    pub fn cell(&self, column: usize) -> &str {
        self.cells.get(column).map_or("", |cell| cell.trim())
    }

    pub fn texts(&self) -> impl Iterator<Item = &str> {
        self.cells.iter().map(|cell| cell.trim())
    }
}

/// The separators that spreadsheets use, the likeliest first.
pub const SEPARATORS: [u8; 4] = *b",;\t|";

pub fn rows(text: &str, separator: u8) -> impl Iterator<Item = Row> {
    let mut format = csv::ReaderBuilder::new();
    format.delimiter(separator).has_headers(false).flexible(true);
    // Text in memory is valid UTF-8 and rows may differ in length, so no record fails.
    let records = format.from_reader(text.as_bytes()).into_records().flatten();
    let rows = records.map(|record| {
        // A record's position is where the one before it ended, which is ahead of any line breaks.
        let line = record.position().map_or(0, |position| {
            let ahead = text.as_bytes()[position.byte() as usize..].iter();
            let breaks = ahead.take_while(|byte| matches!(byte, b'\r' | b'\n'));
            position.line() as usize + breaks.filter(|&&byte| byte == b'\n').count()
        });
        // Excel may save thousands of empty columns. One full cell more shows that a row is too wide.
        let beyond = record.iter().skip(limits::ROSTER_COLUMNS).find(|cell| !cell.is_empty());
        let cells = record.iter().take(limits::ROSTER_COLUMNS).chain(beyond);
        Row { line: line as u32, cells: cells.map(String::from).collect() }
    });
    // A Markdown fence comes along with a table that is copied from a chat.
    let is_fence = |row: &Row| row.cells.len() == 1 && row.cell(0).starts_with("```");
    rows.filter(move |row| row.texts().any(|text| !text.is_empty()) && !is_fence(row))
}

/// A number of points, with a decimal point or a decimal comma.
pub fn number(cell: &str) -> Option<f64> {
    let cell: String = cell.nfkc().collect();
    let (whole, fraction) = cell.rsplit_once(['.', ',']).unwrap_or((&cell, ""));
    let number = format!("{}.{fraction}", whole.replace(['.', ',', ' ', '\u{a0}'], ""));
    number.parse().ok().filter(|number: &f64| number.is_finite())
}

/// The cell, so that no spreadsheet or terminal runs it. Moodle writes a lone `-` for no date.
pub fn as_text(cell: &str) -> Cow<'_, str> {
    without_formulas(without_codes(cell), |text| text.len() == 1 || number(text).is_some())
}

/// The cell with a `'` before whatever could open a formula, unless that `is_plain`.
pub fn without_formulas(cell: Cow<'_, str>, is_plain: impl Fn(&str) -> bool) -> Cow<'_, str> {
    let runs = |part: &str| {
        let text = part.trim().trim_start_matches([' ', '"']);
        text.starts_with(['=', '+', '-', '@']) && !is_plain(text)
    };
    // Excel splits on semicolons in some locales, and ignores quotes that then lie inside a cell.
    if !cell.split(';').any(runs) {
        return cell;
    }
    let guard = |part| format!("{}{part}", if runs(part) { "'" } else { "" });
    cell.split(';').map(guard).collect::<Vec<_>>().join(";").into()
}

/// The text without the characters that a terminal would obey.
pub fn without_codes(text: &str) -> Cow<'_, str> {
    let is_code = |letter: char| letter.is_control() && !"\t\r\n".contains(letter);
    if text.contains(is_code) { text.replace(is_code, "\u{fffd}").into() } else { text.into() }
}

/// With commas, and a byte order mark so that Excel shows every name as it is.
pub fn write(rows: impl IntoIterator<Item = Vec<String>>) -> Vec<u8> {
    let mut out = Vec::from("\u{feff}");
    let mut format = csv::WriterBuilder::new();
    let mut writer = format.terminator(csv::Terminator::CRLF).flexible(true).from_writer(&mut out);
    rows.into_iter()
        .try_for_each(|row| writer.write_record(row))
        .expect("memory takes every write");
    drop(writer);
    out
}

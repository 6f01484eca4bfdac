//! Ids, names and headers in the forms in which they are compared.

use itertools::Itertools;
use unicode_normalization::UnicodeNormalization;

/// Hangul as it is typed. macOS keeps file names in separate letters.
pub fn composed(text: &str) -> String {
    if text.is_ascii() { text.into() } else { text.nfc().collect() }
}

/// Only the letters and digits, in lower case.
pub fn letters(text: &str) -> String {
    composed(text).chars().filter(|c| c.is_alphanumeric()).flat_map(char::to_lowercase).collect()
}

pub fn is_number(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}

/// An id without what a spreadsheet adds: `="0042"`, `'0042`, `42.0`, `20,271,234`.
pub fn plain_id(cell: &str) -> String {
    let id = cell.strip_prefix("=\"").and_then(|rest| rest.strip_suffix('"')).unwrap_or(cell);
    let id = id.strip_prefix('\'').unwrap_or(id);
    let zeros = id.rsplit_once(['.', ',']).filter(|(_, zeros)| matches!(*zeros, "0" | "00"));
    let whole = zeros.map_or(id, |(whole, _)| whole);
    let groups = whole.split([',', '.', ' ', '\u{a0}', '\u{202f}']).collect_vec();
    let in_thousands = groups[0].len() <= 3 && groups[1..].iter().all(|group| group.len() == 3);
    let is_formatted =
        groups.iter().all(|group| is_number(group)) && (groups.len() == 1 || in_thousands);
    if is_formatted { groups.concat() } else { composed(id) }
}

/// Whether a spreadsheet has rounded the id to something like `2.03E+07`.
pub fn is_rounded(id: &str) -> bool {
    let parts = id.split_once("E+").or_else(|| id.split_once("e+"));
    parts.is_some_and(|(digits, power)| {
        is_number(&digits.replace(['.', ','], "")) && is_number(power)
    })
}

/// A name with each of its words first in turn, since systems differ on where the family name goes.
pub fn name_orders(name: &str) -> Vec<String> {
    const MOST_WORDS: usize = 8;
    let words = name.splitn(MOST_WORDS, [' ', ',']).map(letters).filter(|word| !word.is_empty());
    let words = words.collect_vec();
    (0..words.len()).map(|at| words[at..].concat() + &words[..at].concat()).unique().collect()
}

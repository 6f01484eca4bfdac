//! A last line by which a file is known to be a handout's, and unchanged since it was written.

use super::File;

const LABEL: &str = "kubedrill handout";

/// The comment that seals a file whose text is `pieces`.
pub fn last_line(file: File, pieces: &[impl AsRef<str>]) -> String {
    match file {
        File::Worksheet | File::Markdown => format!("<!-- {LABEL} {} -->\n", checksum(pieces)),
        File::Answers => format!("# {LABEL} {}\n", checksum(pieces)),
    }
}

/// Whether replacing `text` would lose nobody's work.
pub fn is_untouched(text: &str) -> bool {
    let Some((body, last)) = text.trim_end().rsplit_once('\n') else { return false };
    last.trim_matches(['<', '!', '-', '>', '#', ' ']) == format!("{LABEL} {}", checksum(&[body]))
}

/// FNV-1a, which unlike a hash map's hash is the same in every build. Line ends do not count,
/// since Git may change them, nor does space at the end.
pub fn checksum(pieces: &[impl AsRef<str>]) -> String {
    let mut pieces: Vec<&str> = pieces.iter().map(AsRef::as_ref).collect();
    while pieces.pop_if(|last| last.trim_end().is_empty()).is_some() {}
    let last = pieces.pop().map(str::trim_end);
    let mut sum = 0xcbf2_9ce4_8422_2325_u64;
    for line in pieces.into_iter().chain(last).flat_map(|piece| piece.split('\r')) {
        for byte in line.bytes() {
            sum = (sum ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3);
        }
    }
    format!("{sum:016x}")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn any_edit_but_of_line_ends_breaks_the_seal() {
        let pieces = ["a\n", "b\n", "\n"];
        for sealed in File::ALL.map(|file| pieces.concat() + &last_line(file, &pieces)) {
            assert!(is_untouched(&sealed) && is_untouched(&sealed.replace('\n', "\r\n")));
            assert!(!is_untouched(&sealed.replacen('b', "c", 1)));
            assert!(!is_untouched(&format!("{sealed}more\n")));
        }
        assert!(!is_untouched(""));
    }
}

//! A last line by which a file is known to be a handout's, and unchanged since it was written.

const LABEL: &str = "kubedrill handout";

/// Seals HTML or Markdown.
pub fn markup(text: String) -> String {
    format!("{text}<!-- {LABEL} {} -->\n", checksum(&text))
}

pub fn yaml(text: String) -> String {
    format!("{text}# {LABEL} {}\n", checksum(&text))
}

/// Whether replacing `text` would lose nobody's work.
pub fn is_untouched(text: &str) -> bool {
    let Some((body, last)) = text.trim_end().rsplit_once('\n') else { return false };
    last.trim_matches(['<', '!', '-', '>', '#', ' ']) == format!("{LABEL} {}", checksum(body))
}

/// FNV-1a, which unlike a hash map's hash is the same in every build. Line ends do not count,
/// since Git may change them.
pub fn checksum(text: &str) -> String {
    let bytes = text.trim_end().bytes().filter(|byte| *byte != b'\r');
    let sum = bytes.fold(0xcbf2_9ce4_8422_2325_u64, |sum, byte| {
        (sum ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3)
    });
    format!("{sum:016x}")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn any_edit_but_of_line_ends_breaks_the_seal() {
        for sealed in [markup("a\nb\n\n".into()), yaml("a\nb\n".into())] {
            assert!(is_untouched(&sealed) && is_untouched(&sealed.replace('\n', "\r\n")));
            assert!(!is_untouched(&sealed.replacen('b', "c", 1)));
            assert!(!is_untouched(&format!("{sealed}more\n")));
        }
        assert!(!is_untouched(""));
    }
}

//! insta's `.snap` file: a YAML header between two `---` lines, then the text.

use similar::{ChangeTag, TextDiff};

use super::variants;
use crate::outcome::difference::{Line, Side};

const HEADER: &str = "---\nsource: kubedrill run\n---\n";

/// The header, or nothing if there is none, and the text after it.
fn split(stored: &str) -> (&str, &str) {
    let mut lines = stored.split_inclusive('\n');
    let is_rule = |line: &str| line.trim_end() == "---";
    let Some(first) = lines.next().filter(|line| is_rule(line)) else { return ("", stored) };
    let mut length = first.len();
    for line in lines {
        length += line.len();
        if is_rule(line) {
            return stored.split_at(length);
        }
    }
    ("", stored)
}

/// Whether a `.snap` file holds `text`. As in insta, line endings and final blanks do not count.
pub fn holds(stored: &str, text: &str) -> bool {
    split(stored).1.trim_end().lines().eq(text.trim_end().lines())
}

/// The `.snap` file for `text`, under the header of the file that it replaces.
pub fn with_header(replaced: Option<&str>, text: &str) -> String {
    let kept = replaced.map(|stored| split(stored).0).filter(|header| header.ends_with('\n'));
    format!("{}{}\n", kept.unwrap_or(HEADER).replace("\r\n", "\n"), text.trim_end())
}

/// The lines of one step that differ from the stored snapshot.
pub struct StepChange {
    /// The step's place in the scenario, from 0.
    pub step: usize,
    /// The variant that it is in, if the scenario has parameters.
    pub variant: Option<String>,
    pub lines: Vec<Line>,
}

/// How `text` differs from a `.snap` file, step by step.
pub fn changes(stored: &str, text: &str) -> Vec<StepChange> {
    let old: Vec<&str> = split(stored).1.trim_end().lines().collect();
    let new: Vec<&str> = text.trim_end().lines().collect();
    // One wider cell realigns a whole table, and that is no news to the reader.
    let words = |lines: &[&str]| -> Vec<String> {
        lines.iter().map(|line| line.split_whitespace().collect::<Vec<_>>().join(" ")).collect()
    };
    let (old_words, new_words) = (words(&old), words(&new));
    let [old_keys, new_keys]: [Vec<&str>; 2] = if old_words == new_words {
        [old.clone(), new.clone()]
    } else {
        [&old_words, &new_words].map(|lines| lines.iter().map(String::as_str).collect())
    };

    let mut steps = vec![StepChange { step: 0, variant: None, lines: Vec::new() }];
    let (mut headings, mut variant) = (0, None);
    for change in TextDiff::from_slices(&old_keys, &new_keys).iter_all_changes() {
        let (side, line) = match (change.tag(), change.new_index(), change.old_index()) {
            (ChangeTag::Equal, Some(at), _) => (Side::Both, new[at]),
            (_, Some(at), _) => (Side::Actual, new[at]),
            (_, None, at) => (Side::Predicted, at.map_or("", |at| old[at])),
        };
        if let Some(named) = line.strip_prefix(variants::HEADING) {
            let named = named.rsplit_once(variants::BRIEF).map_or(named, |(named, _)| named);
            if variant.as_deref() != Some(named) {
                (headings, variant) = (0, Some(named.to_owned()));
                steps.push(StepChange { step: 0, variant: variant.clone(), lines: Vec::new() });
            }
        } else if line.starts_with(super::STEP_HEADING) {
            // A changed heading comes twice, old then new: both belong to the new step.
            if steps.last().is_some_and(|last| last.step < headings) {
                steps.push(StepChange {
                    step: headings,
                    variant: variant.clone(),
                    lines: Vec::new(),
                });
            }
            headings += usize::from(side != Side::Predicted);
        }
        if let Some(last) = steps.last_mut().filter(|_| side != Side::Both || !line.is_empty()) {
            last.lines.push(Line { side, text: line.to_owned() });
        }
    }
    steps.retain(|step| step.lines.iter().any(|line| line.side != Side::Both));
    steps
}

#[cfg(test)]
mod tests {
    use super::*;

    const TEXT: &str = "step 1: a\n  web  x\n\nstep 2: b\n  web  x\n  db   y\n";

    #[test]
    fn a_windows_checkout_holds_the_same_text() {
        let stored = with_header(None, TEXT).replace('\n', "\r\n");
        assert!(holds(&stored, TEXT));
        assert!(!holds(&stored, "step 1: a\n"));
    }

    #[test]
    fn an_update_keeps_the_header() {
        let old = "---\nsource: tests/x.rs\n---\nold\n";
        assert_eq!(with_header(Some(old), "new\n\n"), "---\nsource: tests/x.rs\n---\nnew\n");
    }

    #[test]
    fn a_change_names_its_step_and_ignores_realignment() {
        let changed = "step 1: a\n  web  x\n\nstep 2: b\n  web       x\n  database  y\n";
        let found = changes(&with_header(None, TEXT), changed);
        assert_eq!(found.iter().map(|change| change.step).collect::<Vec<_>>(), [1]);
        let sides: Vec<Side> = found[0].lines.iter().map(|line| line.side).collect();
        assert_eq!(sides, [Side::Both, Side::Both, Side::Predicted, Side::Actual]);
    }
}

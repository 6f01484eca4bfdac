//! Handles and the `*` that stands for their generated part.

use std::ops::Range;

use crate::cluster::split_handle;
use crate::value::Str;

/// `web-#1-*` for `web-#1-#2`; any other name as it is.
pub fn without_last_number(name: &Str) -> Str {
    split_handle(name).map_or_else(|| name.clone(), |(stem, _)| [stem, "*"].into_iter().collect())
}

/// Whether `pattern` is `name`, or ends in a `*` that stands for the generated part of `name`.
pub fn covers(pattern: &str, name: &str) -> bool {
    let Some(prefix) = pattern.strip_suffix('*') else { return pattern == name };
    let generated = |part: &str| part == "*" || matches!(split_handle(part), Some(("", _)));
    name.strip_prefix(prefix).is_some_and(|rest| rest.split('-').all(generated))
}

/// The part of `sorted` that holds every name which `pattern` may cover.
pub fn candidates<T>(sorted: &[T], name: impl Fn(&T) -> &str, pattern: &str) -> Range<usize> {
    let prefix = pattern.strip_suffix('*');
    let start = sorted.partition_point(|item| name(item) < prefix.unwrap_or(pattern));
    let length = sorted[start..].partition_point(|item| match prefix {
        Some(prefix) => name(item).starts_with(prefix),
        None => name(item) == pattern,
    });
    start..start + length
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_star_stands_for_the_generated_part_and_nothing_else() {
        for name in ["web-#3", "web-#1-#2", "web-#1-*"] {
            assert!(covers("web-*", name), "{name}");
        }
        for name in ["web-0", "web-api-#1", "web", "web-", "web-0-#1"] {
            assert!(!covers("web-*", name), "{name}");
        }
        assert!(covers("web-#1-*", "web-#1-#2"));
        assert!(!covers("web-#1-*", "web-#12-#2"));
        assert!(!covers("*", "web-#1") && !covers("w*", "web-#1"));
    }

    #[test]
    fn candidates_hold_every_covered_name() {
        let sorted = ["api-*", "web", "web-#1-*", "web-#2-*", "web-0", "zoo"];
        assert_eq!(candidates(&sorted, |name| name, "web-*"), 2..5);
        assert_eq!(candidates(&sorted, |name| name, "web"), 1..2);
        assert!(candidates(&sorted, |name| name, "db").is_empty());
    }
}

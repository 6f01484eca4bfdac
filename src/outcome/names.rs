//! Handles and the `*` that stands for their generated part.

use std::ops::{Range, RangeInclusive};

use crate::cluster::split_handle;
use crate::value::Str;

/// `web-#1-*` for `web-#1-#2`; any other name as it is.
pub fn without_last_number(name: &Str) -> Str {
    split_handle(name).map_or_else(|| name.clone(), |(stem, _)| [stem, "*"].into_iter().collect())
}

/// Whether `pattern` is `name`, or ends in a `*` that stands for the generated part of `name`.
pub fn covers(pattern: &str, name: &str) -> bool {
    let Some(prefix) = pattern.strip_suffix('*') else { return pattern == name };
    name.strip_prefix(prefix).is_some_and(|rest| rest.split('-').all(is_generated))
}

/// A name without its generated part, and whether it had one: `web` for `web-#1-*` and `web-*`.
pub fn stem(name: &str) -> (&str, bool) {
    let mut stem = name;
    while let Some((before, _)) = stem.rsplit_once('-').filter(|(_, last)| is_generated(last)) {
        stem = before;
    }
    (stem, stem.len() < name.len())
}

fn is_generated(part: &str) -> bool {
    part == "*" || part.strip_prefix('#').is_some_and(|number| number.parse::<u32>().is_ok())
}

/// `web-*` for a name such as a real cluster gives, `web-7xk2p` or `web-5d4f8c9b7-x2k9q`.
/// A name that `is_real` is meant as it stands.
pub fn without_random_part(name: &str, is_real: impl Fn(&str) -> bool) -> Option<Str> {
    // Kubernetes leaves vowels out of these parts. One that a student makes up may have some.
    let looks_random = |part: &str| {
        let has = |test: fn(&u8) -> bool| part.bytes().any(|byte| test(&byte));
        part.bytes().all(|byte| b"bcdfghjklmnpqrstvwxz2456789".contains(&byte))
            || part == "abcde"
            // A CronJob names its Job after the minutes since 1970.
            || (part.len() == 8 && !has(|byte| !byte.is_ascii_digit()))
            || (has(u8::is_ascii_digit)
                && has(u8::is_ascii_lowercase)
                && !has(|byte| !byte.is_ascii_alphanumeric()))
    };
    let cut = |name: &'_ str, lengths: RangeInclusive<usize>| {
        let (before, last) = name.rsplit_once('-')?;
        let is_random = lengths.contains(&last.len()) && looks_random(last);
        (is_random && !is_real(name)).then_some(before.len())
    };
    let suffix = cut(name, 5..=5).or_else(|| name.strip_suffix("-*").map(str::len));
    let hash = cut(&name[..suffix.unwrap_or(name.len())], 6..=10);
    let end = hash.or(suffix.filter(|_| !name.ends_with('*')))?;
    Some([&name[..end], "-*"].into_iter().collect())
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
    fn a_real_looking_suffix_reads_as_a_star_unless_the_name_is_real() {
        let read =
            |name| without_random_part(name, |name| ["web-v2rs1", "db-nginx1"].contains(&name));
        for name in ["web-7xk2p", "web-5d4f8c9b7-x2k9q", "web-5d4f8c9b7", "web-5d4f8c9b7-*"] {
            assert_eq!(read(name).as_deref(), Some("web-*"), "{name}");
        }
        assert_eq!(read("db-nginx1-a1b2c").as_deref(), Some("db-nginx1-*"));
        assert_eq!(read("web-#2-x2k9q").as_deref(), Some("web-#2-*"));
        for name in
            ["web-v2rs1", "web-extra", "web-0", "web-10000", "web-*", "db-nginx1-*", "x2k9q"]
        {
            assert_eq!(read(name), None, "{name}");
        }
    }

    #[test]
    fn candidates_hold_every_covered_name() {
        let sorted = ["api-*", "web", "web-#1-*", "web-#2-*", "web-0", "zoo"];
        assert_eq!(candidates(&sorted, |name| name, "web-*"), 2..5);
        assert_eq!(candidates(&sorted, |name| name, "web"), 1..2);
        assert!(candidates(&sorted, |name| name, "db").is_empty());
    }
}

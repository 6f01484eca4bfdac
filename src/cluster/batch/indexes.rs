//! A set of completion indexes, kept as runs so that a long Job's status stays small.

use std::fmt;
use std::ops::Range;

use itertools::Itertools;

/// In order, and with a gap between any two runs.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Indexes(Vec<Range<u32>>);

impl Indexes {
    /// Reads `1,3-5`, which validation has found to be in order.
    pub fn parse(text: &str) -> Indexes {
        let runs = text.split(',').filter_map(|run| {
            let (first, last) = run.split_once('-').unwrap_or((run, run));
            Some(first.parse().ok()?..last.parse::<u32>().ok()? + 1)
        });
        let joined =
            runs.coalesce(|a, b| if a.end == b.start { Ok(a.start..b.end) } else { Err((a, b)) });
        Indexes(joined.collect())
    }

    pub fn count(&self) -> u32 {
        self.0.iter().map(|run| run.end - run.start).sum()
    }

    /// The first index from `index` on that is not in the set.
    pub fn first_absent(&self, index: u32) -> u32 {
        let run = self.0.get(self.0.partition_point(|run| run.end <= index));
        run.filter(|run| run.start <= index).map_or(index, |run| run.end)
    }

    pub fn contains(&self, index: u32) -> bool {
        self.first_absent(index) != index
    }

    pub fn count_shared(&self, other: &Indexes) -> u32 {
        let pairs = self.0.iter().cartesian_product(&other.0);
        pairs.map(|(a, b)| a.end.min(b.end).saturating_sub(a.start.max(b.start))).sum()
    }

    pub fn insert(&mut self, index: u32) {
        let from = self.0.partition_point(|run| run.end < index);
        let to = self.0.partition_point(|run| run.start <= index + 1);
        let touching = self.0[from..to].iter();
        let joined = touching.fold(index..index + 1, |a, b| a.start.min(b.start)..a.end.max(b.end));
        self.0.splice(from..to, [joined]);
    }

    /// Keeps the indexes below `end`.
    pub fn truncate(&mut self, end: u32) {
        self.0.retain(|run| run.start < end);
        if let Some(last) = self.0.last_mut() {
            last.end = last.end.min(end);
        }
    }
}

impl fmt::Display for Indexes {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let runs = self.0.iter().map(|run| match (run.start, run.end - 1) {
            (first, last) if first == last => first.to_string(),
            (first, last) if first + 1 == last => format!("{first},{last}"),
            (first, last) => format!("{first}-{last}"),
        });
        write!(out, "{}", runs.format(","))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn runs_join_and_are_cut() {
        let mut set = Indexes::default();
        [7, 3, 0, 5, 4, 4, 8].into_iter().for_each(|index| set.insert(index));
        assert_eq!(set.to_string(), "0,3-5,7,8");
        assert_eq!(Indexes::parse("0,3-5,7,8"), set);
        assert_eq!([0, 1, 3].map(|index| set.first_absent(index)), [1, 1, 6]);
        assert_eq!(set.count_shared(&Indexes::parse("4-7")), 3);
        set.truncate(5);
        assert_eq!((set.to_string().as_str(), set.count()), ("0,3,4", 3));
    }
}

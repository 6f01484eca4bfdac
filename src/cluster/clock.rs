//! The virtual clock, and what can be said for sure about ages.

/// The clock starts on Monday, 5 January 2026, at midnight UTC.
const START: i64 = 1_767_571_200;

/// Between two steps pass 1 to 5 seconds, which count for ages but fire no timer.
const SHORTEST_PAUSE: i64 = 1;
const LONGEST_PAUSE: i64 = 5;

/// A moment in a scenario.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Stamp {
    /// Seconds waited so far. Timers read this alone.
    pub clock: i64,
    /// Pauses between steps so far.
    pub pauses: u32,
}

impl Stamp {
    /// The Unix time of a reading of the clock.
    pub fn unix_at(clock: i64) -> i64 {
        START + clock
    }

    /// The Unix time to show, taking each pause at its shortest.
    pub fn unix(self) -> i64 {
        START + self.seconds_since(Stamp::default())
    }

    /// The fewest seconds that can lie between `earlier` and this.
    pub fn seconds_since(self, earlier: Stamp) -> i64 {
        self.span_from(earlier, SHORTEST_PAUSE)
    }

    /// The most seconds that can lie between `earlier` and this.
    pub fn most_seconds_since(self, earlier: Stamp) -> i64 {
        self.span_from(earlier, LONGEST_PAUSE)
    }

    /// Whether, at `now`, something from this moment is over twice as old as something from
    /// `younger`, however long the pauses were. Only then does a log scale surely part them.
    pub fn surely_twice_as_old(self, younger: Stamp, now: Stamp) -> bool {
        younger.seconds_since(self) > now.most_seconds_since(younger)
    }

    /// As RFC 3339, the form of timestamps in manifests.
    pub fn to_rfc3339(self) -> String {
        jiff::Timestamp::from_second(self.unix()).unwrap_or(jiff::Timestamp::MAX).to_string()
    }

    fn span_from(self, earlier: Stamp, pause: i64) -> i64 {
        self.clock - earlier.clock + (i64::from(self.pauses) - i64::from(earlier.pauses)) * pause
    }
}

/// Controllers that poll notice a thing within a window. The search follows both of its ends.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Pace {
    Earliest,
    Latest,
}

impl Pace {
    pub fn within(self, (earliest, latest): (i64, i64)) -> i64 {
        match self {
            Pace::Earliest => earliest,
            Pace::Latest => latest,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn at(clock: i64, pauses: u32) -> Stamp {
        Stamp { clock, pauses }
    }

    #[test]
    fn the_clock_starts_on_a_monday_at_midnight() {
        assert_eq!(Stamp::default().to_rfc3339(), "2026-01-05T00:00:00Z");
    }

    #[test]
    fn age_decides_only_when_the_gap_exceeds_the_younger_age() {
        assert!(at(0, 1).surely_twice_as_old(at(0, 2), at(0, 2)));
        assert!(!at(0, 2).surely_twice_as_old(at(0, 2), at(0, 2)));
        assert!(!at(0, 1).surely_twice_as_old(at(0, 6), at(0, 7)));
        assert!(at(0, 1).surely_twice_as_old(at(0, 7), at(0, 8)));
        assert!(at(0, 1).surely_twice_as_old(at(40, 3), at(40, 4)));
        assert!(!at(0, 1).surely_twice_as_old(at(40, 3), at(80, 4)));
    }
}

//! Ages and dates as kubectl writes them.

use jiff::Timestamp;

use crate::cluster::Stamp;
use crate::value::Value;

/// The present on the cluster's clock, in seconds since 1970.
#[derive(Clone, Copy)]
pub struct Now(pub i64);

impl Now {
    /// The moment of an RFC 3339 `timestamp`.
    pub fn at(timestamp: &Value) -> Option<Now> {
        parse(timestamp).map(|time| Now(time.as_second()))
    }

    /// The time since an RFC 3339 `timestamp` (`translateTimestampSince`).
    pub fn since(self, timestamp: &Value) -> String {
        parse(timestamp)
            .map_or("<unknown>".into(), |then| human_duration(self.0 - then.as_second()))
    }

    pub fn since_stamp(self, then: Stamp) -> String {
        human_duration(self.0 - then.unix())
    }

    /// The AGE column.
    pub fn age(self, object: &Value) -> String {
        self.since(&object["metadata"]["creationTimestamp"])
    }
}

fn parse(timestamp: &Value) -> Option<Timestamp> {
    timestamp.as_str()?.parse().ok()
}

/// An RFC 3339 `timestamp` in RFC 1123's form; Go's zero time if there is none.
pub fn date(timestamp: &Value) -> String {
    match parse(timestamp) {
        Some(time) => time.strftime("%a, %d %b %Y %H:%M:%S +0000").to_string(),
        None => "Mon, 01 Jan 0001 00:00:00 +0000".into(),
    }
}

/// Mirrors `duration.HumanDuration`: two or three significant digits.
fn human_duration(seconds: i64) -> String {
    let (minutes, hours, days) = (seconds / 60, seconds / 3600, seconds / 86_400);
    let pair = |large: i64, large_unit: char, small: i64, small_unit: char| match small {
        0 => format!("{large}{large_unit}"),
        _ => format!("{large}{large_unit}{small}{small_unit}"),
    };
    match seconds {
        ..-1 => "<invalid>".into(),
        -1..120 => format!("{}s", seconds.max(0)),
        _ if minutes < 10 => pair(minutes, 'm', seconds % 60, 's'),
        _ if hours < 3 => format!("{minutes}m"),
        _ if hours < 8 => pair(hours, 'h', minutes % 60, 'm'),
        _ if days < 2 => format!("{hours}h"),
        _ if days < 8 => pair(days, 'd', hours % 24, 'h'),
        _ if days < 2 * 365 => format!("{days}d"),
        _ if days < 8 * 365 => pair(days / 365, 'y', days % 365, 'd'),
        _ => format!("{}y", days / 365),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn durations_change_unit_where_kubectl_does() {
        let day = 86_400;
        for (seconds, text) in [
            (-2, "<invalid>"),
            (-1, "0s"),
            (119, "119s"),
            (120, "2m"),
            (599, "9m59s"),
            (601, "10m"),
            (10_799, "179m"),
            (10_860, "3h1m"),
            (28_860, "8h"),
            (2 * day - 1, "47h"),
            (2 * day + 3600, "2d1h"),
            (8 * day + 3600, "8d"),
            (731 * day, "2y1d"),
            (2921 * day, "8y"),
        ] {
            assert_eq!(human_duration(seconds), text);
        }
    }

    #[test]
    fn dates_are_rfc_1123() {
        assert_eq!(date(&"2027-01-02T16:43:59Z".into()), "Sat, 02 Jan 2027 16:43:59 +0000");
    }
}

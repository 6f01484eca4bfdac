//! A CronJob's schedule, in the dialect of robfig/cron's `ParseStandard`.
//!
//! The cron crates accept more (`L`, `#`, 7 for Sunday) and read a stepped `*` otherwise.

use jiff::civil::{Date, time};
use jiff::tz::{TimeZone, TimeZoneDatabase};
use jiff::{SignedDuration, Timestamp};

const MONTHS: &[&str] =
    &["jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec"];
const WEEKDAYS: &[&str] = &["sun", "mon", "tue", "wed", "thu", "fri", "sat"];
/// The least value, the greatest and the names, for each of the five fields.
const FIELDS: [(u32, u32, &[&str]); 5] =
    [(0, 59, &[]), (0, 23, &[]), (1, 31, &[]), (1, 12, MONTHS), (0, 6, WEEKDAYS)];
/// Marks a field that was written as `*`.
const STAR: u64 = 1 << 63;

/// When a CronJob runs.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Schedule {
    /// A bit for each minute, hour, day of the month, month and weekday.
    Fields([u64; 5]),
    /// `@every 90s`, in seconds.
    Every(i64),
}

/// The zone that a CronJob's `timeZone` names.
pub fn time_zone(name: &str) -> Option<TimeZone> {
    TimeZoneDatabase::bundled().get(name).ok().filter(|zone| zone.iana_name() == Some(name))
}

impl Schedule {
    /// Reads a schedule; the error is the API server's.
    pub fn parse(text: &str) -> Result<Schedule, String> {
        let text = match text {
            "@yearly" | "@annually" => "0 0 1 1 *",
            "@monthly" => "0 0 1 * *",
            "@weekly" => "0 0 * * 0",
            "@daily" | "@midnight" => "0 0 * * *",
            "@hourly" => "0 * * * *",
            _ if text.starts_with('@') => return every(text),
            _ => text,
        };
        let words: Vec<_> = text.split_whitespace().collect();
        if words.len() != FIELDS.len() {
            return Err(format!(
                "expected exactly 5 fields, found {}: [{}]",
                words.len(),
                words.join(" ")
            ));
        }
        let mut bits = [0; 5];
        for (at, word) in words.iter().enumerate() {
            for part in word.split(',').filter(|part| !part.is_empty()) {
                bits[at] |= range(part, FIELDS[at])?;
            }
        }
        Ok(Schedule::Fields(bits))
    }

    /// The first run after `moment`, both in Unix seconds; `None` if five years hold none.
    pub fn next_after(&self, moment: i64, zone: &TimeZone) -> Option<i64> {
        let [minutes, hours, days, months, weekdays] = match *self {
            Schedule::Every(seconds) => return moment.checked_add(seconds),
            Schedule::Fields(bits) => bits,
        };
        let has = |bits: u64, number: i8| bits >> number & 1 == 1;
        let runs_on = |date: &Date| {
            let (day, weekday) =
                (has(days, date.day()), has(weekdays, date.weekday().to_sunday_zero_offset()));
            has(months, date.month())
                && if (days | weekdays) & STAR == 0 { day || weekday } else { day && weekday }
        };
        let now = zone.to_datetime(Timestamp::from_second(moment).ok()?);
        let dates = std::iter::successors(Some(now.date()), |date| date.tomorrow().ok());
        let times = |date: Date| {
            let first = if date == now.date() { now.hour() } else { 0 };
            (first..24).filter(|hour| has(hours, *hour)).flat_map(move |hour| {
                (0..60)
                    .filter(move |minute| has(minutes, *minute))
                    .map(move |minute| date.to_datetime(time(hour, minute, 0, 0)))
            })
        };
        dates
            .take_while(|date| date.year() <= now.year() + 5)
            .filter(runs_on)
            .flat_map(times)
            .filter(|local| *local > now)
            .filter_map(|local| {
                zone.to_timestamp(local).ok().filter(|run| zone.to_datetime(*run) == local)
            })
            .map(Timestamp::as_second)
            .find(|run| *run > moment)
    }
}

fn every(text: &str) -> Result<Schedule, String> {
    let length =
        text.strip_prefix("@every ").ok_or_else(|| format!("unrecognized descriptor: {text}"))?;
    // Go has no spaces or long units.
    let in_go_syntax =
        length.chars().all(|next| next.is_ascii_digit() || ".+-hmsuµn".contains(next));
    match length.parse::<SignedDuration>() {
        Ok(duration) if in_go_syntax => Ok(Schedule::Every(duration.as_secs().max(1))),
        _ => Err(format!("failed to parse duration {text}: time: invalid duration {length:?}")),
    }
}

fn number(text: &str) -> Result<u32, String> {
    text.parse().map_err(|_| {
        format!("failed to parse int from {text}: strconv.Atoi: parsing {text:?}: invalid syntax")
    })
}

fn range(text: &str, (least, most, names): (u32, u32, &[&str])) -> Result<u64, String> {
    let value = |word: &str| match names.iter().position(|name| name.eq_ignore_ascii_case(word)) {
        Some(at) => Ok(least + at as u32),
        None => number(word),
    };
    let (span, step) = text.split_once('/').map_or((text, None), |(span, step)| (span, Some(step)));
    let bounds: Vec<_> = span.split('-').collect();
    let (start, end, star) = match bounds[..] {
        ["*" | "?", ..] => (least, most, STAR),
        [start] if step.is_some() => (value(start)?, most, 0),
        [only] => (value(only)?, value(only)?, 0),
        [start, end] => (value(start)?, value(end)?, 0),
        _ => return Err(format!("too many hyphens: {text}")),
    };
    let step = step.map_or(Ok(1), number)?;
    let problem = if start < least {
        format!("beginning of range ({start}) below minimum ({least})")
    } else if end > most {
        format!("end of range ({end}) above maximum ({most})")
    } else if start > end {
        format!("beginning of range ({start}) beyond end of range ({end})")
    } else if step == 0 {
        "step of range should be a positive number".to_owned()
    } else {
        let marker = if step == 1 { star } else { 0 };
        return Ok((start..=end).step_by(step as usize).fold(marker, |bits, at| bits | 1 << at));
    };
    Err(format!("{problem}: {text}"))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn next(schedule: &str, zone: &str) -> Option<String> {
        // A Friday.
        let start: Timestamp = "2027-01-01T00:00:00Z".parse().unwrap();
        let run = Schedule::parse(schedule)
            .unwrap()
            .next_after(start.as_second(), &time_zone(zone).unwrap());
        run.map(|run| Timestamp::from_second(run).unwrap().to_string())
    }

    #[test]
    fn finds_the_next_run() {
        assert_eq!(next("*/5 * * * *", "UTC").unwrap(), "2027-01-01T00:05:00Z");
        assert_eq!(next("@daily", "Asia/Seoul").unwrap(), "2027-01-01T15:00:00Z");
        assert_eq!(next("@every 1m30s", "UTC").unwrap(), "2027-01-01T00:01:30Z");
        assert_eq!(next("0 0 30 feb *", "UTC"), None);
    }

    #[test]
    fn either_day_field_will_do_unless_one_is_a_star() {
        assert_eq!(next("0 0 15 * MON", "UTC").unwrap(), "2027-01-04T00:00:00Z");
        assert_eq!(next("0 0 15 * *", "UTC").unwrap(), "2027-01-15T00:00:00Z");
    }
}

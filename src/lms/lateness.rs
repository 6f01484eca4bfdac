//! What a Moodle worksheet says about when each student handed in.

use itertools::Itertools;
use jiff::civil::{Date, DateTime, Time};

use super::Roster;
use super::columns::{Origin, SUBMITTED, find};
use crate::grade::{Lateness, Student};

const MONTHS: [&str; 12] = [
    "january",
    "february",
    "march",
    "april",
    "may",
    "june",
    "july",
    "august",
    "september",
    "october",
    "november",
    "december",
];
const UNITS: [(&str, u64); 5] =
    [("sec", 1), ("min", 60), ("hour", 3600), ("day", 86_400), ("year", 365 * 86_400)];

impl Roster {
    /// Notes it on each student with a file. A Moodle download's names tell nothing of lateness.
    pub fn note_lateness(&self, students: &mut [Student]) {
        let submitted = match self.columns.origin {
            Origin::Moodle(columns) => columns.submitted,
            // A worksheet that was rearranged can no longer be filled in, but still tells the times.
            _ => find(&self.header, &[SUBMITTED]),
        };
        if submitted.is_none() && !self.is_moodle() {
            return;
        }
        let status = find(&self.header, &["status", "상태"]);
        for student in students.iter_mut().filter(|student| !student.file.is_empty()) {
            let Some(person) = student.roster_index else { continue };
            let cell = |at: Option<usize>| at.map_or("", |at| self.people[person].row.cell(at));
            let status = cell(status).to_lowercase();
            // The class's deadline does not hold for a student with an extension.
            let is_extended = status.contains("extension") || status.contains("연장");
            let at = time(&cell(submitted).to_lowercase()).filter(|_| !is_extended);
            student.lateness = Lateness::Recorded { by: seconds_late(&status), at };
        }
    }
}

/// From an English status, such as `submitted for grading - 1 day 2 hours late - graded`.
fn seconds_late(status: &str) -> Option<u64> {
    let words = status.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty());
    let words = words.collect_vec();
    let Some(end) = words.iter().position(|word| *word == "late") else {
        return status.contains("submitted").then_some(0);
    };
    let amounts = words[..end].rchunks_exact(2).map_while(|pair| {
        let (_, seconds) = UNITS.iter().find(|(unit, _)| pair[1].starts_with(unit))?;
        Some(u64::from(pair[0].parse::<u16>().ok()?) * seconds)
    });
    amounts.reduce(u64::saturating_add)
}

/// A time whose month is beyond doubt: named in English or Korean, or after the year.
fn time(text: &str) -> Option<DateTime> {
    let words = text.split(|c: char| !c.is_alphanumeric() && c != ':');
    let (clock, words): (Vec<_>, Vec<_>) = words.partition(|word| word.contains(':'));
    let mut numbers = Vec::new();
    let mut month = None;
    for word in &words {
        let named = MONTHS.iter().zip(1..).find(|(name, _)| word == *name || *word == &name[..3]);
        let named = named.map(|(_, at)| at).or_else(|| word.strip_suffix('월')?.parse().ok());
        month = month.or(named);
        numbers.extend(word.trim_end_matches(['년', '일']).parse::<i16>().ok());
    }
    let (year, month, day) = match (month, &numbers[..]) {
        (Some(month), &[year @ 1000..=9999, day] | &[day, year @ 1000..=9999]) => {
            (year, month, day)
        }
        (None, &[year @ 1000..=9999, month, day]) => (year, month, day),
        _ => return None,
    };
    let mut parts = clock.first()?.split(':').map(str::parse::<i8>);
    let (hour, minute) = (parts.next()?.ok()?, parts.next()?.ok()?);
    let says = |halves: [&str; 2]| words.iter().any(|word| halves.contains(word));
    let hour = match (says(["am", "오전"]), says(["pm", "오후"])) {
        (true, _) => hour % 12,
        (_, true) => hour % 12 + 12,
        _ => hour,
    };
    let date = Date::new(year, month.try_into().ok()?, day.try_into().ok()?).ok()?;
    Some(date.to_datetime(Time::new(hour, minute, 0, 0).ok()?))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_time_is_read_only_where_its_month_is_sure() {
        for text in [
            "monday, 15 march 2027, 1:05 pm",
            "monday, march 15, 2027, 1:05 pm",
            "2027년 3월 15일, 월요일, 오후 1:05",
            "월요일, 15 3월 2027, 1:05 오후",
            "2027-03-15 13:05:00",
        ] {
            assert_eq!(time(text).unwrap().to_string(), "2027-03-15T13:05:00", "{text}");
        }
        assert_eq!(time("2 may 2027, 12:05 am").unwrap().to_string(), "2027-05-02T00:05:00");
        for text in ["-", "3/4/2027 13:05", "15 march 2027", "martes, 6 de abril de 2027, 1:05"] {
            assert_eq!(time(text), None, "{text}");
        }
    }
}

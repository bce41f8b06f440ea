//! Cron schedules, read as robfig/cron's standard parser reads them, and the time zones that go with them.

use super::duration;
use super::text::{nearest, quoted};

/// Release 2025b of the IANA database. Each line holds an area, `/`, and locations in that area.
const TIME_ZONES: &str = include_str!("time_zones.txt");

fn areas() -> impl Iterator<Item = (&'static str, &'static str)> {
    TIME_ZONES.lines().filter_map(|line| line.split_once("/ "))
}

/// Whether a server can load a time zone of this name. Letter case counts.
pub(crate) fn is_time_zone(name: &str) -> bool {
    // Most hosts also keep these copies and links beside the database.
    let name = name.strip_prefix("posix/").or_else(|| name.strip_prefix("right/")).unwrap_or(name);
    let (area, location) = name.rsplit_once('/').unwrap_or(("", name));
    matches!(name, "posixrules" | "localtime")
        || !name.starts_with('/')
            && areas().any(|(known, locations)| known == area && locations.split(' ').any(|known| known == location))
}

/// The time zone that a name is most likely meant to be, judging by its location.
pub(crate) fn nearest_time_zone(name: &str) -> Option<String> {
    let (written_area, written) = name.rsplit_once('/').unwrap_or(("", name));
    let location = nearest(written, areas().flat_map(|(_, locations)| locations.split(' ')))?;
    let holders = areas().filter(|(_, locations)| locations.split(' ').any(|known| known == location));
    let (area, _) = holders.min_by_key(|(area, _)| !area.eq_ignore_ascii_case(written_area))?;
    Some(if area.is_empty() { location.into() } else { format!("{area}/{location}") })
}

#[derive(Debug)]
pub(crate) struct Schedule {
    times: Times,
    zone: Option<String>,
}

#[derive(Debug)]
enum Times {
    /// A number of seconds.
    Every(i64),
    Calendar([Values; 5]),
}

/// What one of the five fields selects.
#[derive(Clone, Copy, Debug, Default)]
struct Values {
    bits: u64,
    /// Written as `*` or `?`. A day must match both day fields if either is, and otherwise just one.
    wildcard: bool,
}

struct Unit {
    name: &'static str,
    least: u64,
    most: u64,
    words: &'static [&'static str],
}

const MINUTE: Unit = Unit { name: "minute", least: 0, most: 59, words: &[] };
const HOUR: Unit = Unit { name: "hour", least: 0, most: 23, words: &[] };
const DAY: Unit = Unit { name: "day of the month", least: 1, most: 31, words: &[] };
#[rustfmt::skip]
const MONTH: Unit = Unit { name: "month", least: 1, most: 12, words: &[
    "January", "February", "March", "April", "May", "June",
    "July", "August", "September", "October", "November", "December",
] };
const WEEKDAY: Unit = Unit {
    name: "day of the week",
    least: 0,
    most: 6,
    words: &["Sunday", "Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday"],
};

/// Splits a leading `TZ=` or `CRON_TZ=` off a schedule: the zone, then the rest.
pub(crate) fn split_time_zone(text: &str) -> Option<(&str, &str)> {
    let rest = text.strip_prefix("CRON_TZ=").or_else(|| text.strip_prefix("TZ="))?;
    Some(rest.split_once(' ').map_or((rest, ""), |(zone, times)| (zone, times.trim())))
}

/// Reads a schedule. The error is a clause that can follow a colon.
pub(crate) fn parse(text: &str) -> Result<Schedule, String> {
    let (zone, text) = split_time_zone(text).unwrap_or(("", text));
    if !matches!(zone, "" | "Local") && !is_time_zone(zone) {
        return Err(format!("{} is not a known time zone", quoted(zone)));
    }
    let times = match text {
        "@yearly" | "@annually" => calendar("0 0 1 1 *")?,
        "@monthly" => calendar("0 0 1 * *")?,
        "@weekly" => calendar("0 0 * * 0")?,
        "@daily" | "@midnight" => calendar("0 0 * * *")?,
        "@hourly" => calendar("0 * * * *")?,
        _ if let Some(interval) = text.strip_prefix("@every ") => {
            let fault = || format!("{} is not a duration such as `90m` or `1h30m`", quoted(interval));
            Times::Every((duration::parse(interval).ok_or_else(fault)? / 1_000_000_000).max(1))
        }
        _ if text.starts_with('@') => {
            return Err("the shorthands are `@hourly`, `@daily`, `@weekly`, `@monthly`, `@yearly` and `@every`".into());
        }
        _ => calendar(text)?,
    };
    Ok(Schedule { times, zone: (!zone.is_empty()).then(|| zone.into()) })
}

fn calendar(text: &str) -> Result<Times, String> {
    let count = text.split_whitespace().count();
    let mut fields = [Values::default(); 5];
    if count != fields.len() {
        return Err(format!("it needs 5 fields, but has {count}"));
    }
    for ((values, unit), field) in
        fields.iter_mut().zip([MINUTE, HOUR, DAY, MONTH, WEEKDAY]).zip(text.split_whitespace())
    {
        for range in field.split(',').filter(|range| !range.is_empty()) {
            unit.add_range(range, values)?;
        }
    }
    Ok(Times::Calendar(fields))
}

impl Unit {
    fn add_range(&self, text: &str, values: &mut Values) -> Result<(), String> {
        let (range, step) = text.split_once('/').map_or((text, None), |(range, step)| (range, Some(step)));
        let (low, high) = range.split_once('-').map_or((range, None), |(low, high)| (low, Some(high)));
        let wildcard = matches!(low, "*" | "?");
        let (first, last) = match (high, step) {
            _ if wildcard => (self.least, self.most),
            (Some(high), _) => (self.value(low)?, self.value(high)?),
            (None, Some(_)) => (self.value(low)?, self.most),
            (None, None) => (self.value(low)?, self.value(low)?),
        };
        if first > last {
            return Err(format!("the range {} runs backwards", quoted(range)));
        }
        let step = step.map_or(Some(1), |step| step.parse::<i64>().ok().filter(|&step| step > 0));
        let step = step.ok_or_else(|| format!("the step in {} is not a number above 0", quoted(text)))?;
        values.bits |= (first..=last).step_by(step.min(64) as usize).fold(0, |bits, value| bits | 1 << value);
        values.wildcard |= wildcard && step == 1;
        Ok(())
    }

    fn value(&self, text: &str) -> Result<u64, String> {
        let named = self.words.iter().zip(self.least..).find(|(word, _)| word[..3].eq_ignore_ascii_case(text));
        let value = named.map(|(_, value)| value).or_else(|| text.parse().ok());
        value.filter(|value| (self.least..=self.most).contains(value)).ok_or_else(|| {
            let words = match self.words {
                [first, .., last] => format!(" or `{}` to `{}`", &first[..3], &last[..3]),
                _ => String::new(),
            };
            format!("the {} is {}, but must be {} to {}{words}", self.name, quoted(text), self.least, self.most)
        })
    }

    fn selected(&self, values: Values) -> Vec<u64> {
        (self.least..=self.most).filter(|value| values.bits >> value & 1 == 1).collect()
    }

    /// The step, if the values are evenly spaced all the way round from the first one.
    fn step(&self, values: Values) -> Option<u64> {
        let (selected, cycle) = (self.selected(values), self.most - self.least + 1);
        let step = selected.get(1)? - self.least;
        let even = selected.iter().zip(0..).all(|(&value, position)| value == self.least + position * step);
        (even && step * selected.len() as u64 == cycle).then_some(step)
    }

    /// The values in words, with runs of three or more as ranges.
    fn spelt(&self, values: Values) -> String {
        let word =
            |value: u64| self.words.get((value - self.least) as usize).map_or(value.to_string(), |&word| word.into());
        let selected = self.selected(values);
        let runs = selected.chunk_by(|left, right| left + 1 == *right).flat_map(|run| match run {
            [first, _, .., last] => vec![format!("{} to {}", word(*first), word(*last))],
            _ => run.iter().map(|&value| word(value)).collect(),
        });
        joined(runs.collect())
    }
}

fn joined(words: Vec<String>) -> String {
    match words.split_last() {
        Some((last, others)) if !others.is_empty() => format!("{} and {last}", others.join(", ")),
        _ => words.concat(),
    }
}

fn counted(count: i64, unit: &str) -> String {
    format!("{count} {unit}{}", if count == 1 { "" } else { "s" })
}

impl Schedule {
    /// Whether any moment matches. February 30 parses, but never comes.
    pub fn ever_fires(&self) -> bool {
        let Times::Calendar([minutes, hours, days, months, weekdays]) = self.times else { return true };
        let longest = |month: u64| match month {
            2 => 29,
            4 | 6 | 9 | 11 => 30,
            _ => 31,
        };
        let day_comes = MONTH.selected(months).into_iter().any(|month| days.bits.trailing_zeros() <= longest(month));
        let weekday_comes = weekdays.bits != 0;
        let date_comes =
            if days.wildcard || weekdays.wildcard { day_comes && weekday_comes } else { day_comes || weekday_comes };
        date_comes && minutes.bits != 0 && hours.bits != 0 && months.bits != 0
    }

    /// The schedule in plain English, with no full stop: "At 03:00, on Monday to Friday".
    pub fn describe(&self) -> String {
        let words = match self.times {
            _ if !self.ever_fires() => "Never".into(),
            Times::Every(seconds) => {
                let parts = [(seconds / 3600, "hour"), (seconds / 60 % 60, "minute"), (seconds % 60, "second")];
                let parts = parts.into_iter().filter(|&(count, _)| count > 0).map(|(count, unit)| counted(count, unit));
                format!("Every {}", joined(parts.collect()))
            }
            Times::Calendar([minutes, hours, days, months, weekdays]) => {
                let clock = clock_times(minutes, hours);
                let dates = dates(days, weekdays).or_else(|| clock.is_some().then(|| "every day".into()));
                let months = (MONTH.step(months) != Some(1)).then(|| format!("in {}", MONTH.spelt(months)));
                let times = clock.unwrap_or_else(|| recurring_times(minutes, hours));
                [Some(times), dates, months].into_iter().flatten().collect::<Vec<_>>().join(", ")
            }
        };
        self.zone.as_ref().map_or_else(|| words.clone(), |zone| format!("{words} ({zone})"))
    }
}

/// The times of day, if they are few enough to list.
fn clock_times(minutes: Values, hours: Values) -> Option<String> {
    let (minutes, hours) = (MINUTE.selected(minutes), HOUR.selected(hours));
    let times = hours.iter().flat_map(|hour| minutes.iter().map(move |minute| format!("{hour:02}:{minute:02}")));
    (minutes.len() * hours.len() <= 4).then(|| format!("At {}", joined(times.collect())))
}

fn recurring_times(minutes: Values, hours: Values) -> String {
    let plural = |values: Values| if values.bits.count_ones() == 1 { "" } else { "s" };
    let start = match MINUTE.step(minutes) {
        Some(1) => "Every minute".into(),
        Some(step) => format!("Every {step} minutes"),
        None => format!("At minute{} {}", plural(minutes), MINUTE.spelt(minutes)),
    };
    match (HOUR.step(hours), MINUTE.step(minutes)) {
        (Some(1), Some(_)) => start,
        (Some(1), None) => format!("{start} of every hour"),
        (Some(step), None) => format!("{start}, every {step} hours"),
        _ => format!("{start} of hour{} {}", plural(hours), HOUR.spelt(hours)),
    }
}

/// The days that are meant, unless that is every day.
fn dates(days: Values, weekdays: Values) -> Option<String> {
    let of_month = (DAY.step(days) != Some(1)).then(|| format!("on day {} of the month", DAY.spelt(days)));
    let of_week = (WEEKDAY.step(weekdays) != Some(1)).then(|| format!("on {}", WEEKDAY.spelt(weekdays)));
    match (of_month, of_week) {
        (Some(of_month), Some(of_week)) => Some(format!("{of_month} and also {of_week}")),
        (of_month, of_week) => of_month.or(of_week).filter(|_| days.wildcard || weekdays.wildcard),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn schedules_are_described() {
        for (text, words) in [
            ("* * * * *", "Every minute"),
            ("*/15 9-17 * * mon-FRI", "Every 15 minutes of hours 9 to 17, on Monday to Friday"),
            ("*/25 * ? * *", "At minutes 0, 25 and 50 of every hour"),
            ("30 */2 * * *", "At minute 30, every 2 hours"),
            ("0 3,15 * * *", "At 03:00 and 15:00, every day"),
            ("0 0 1,15 * 0", "At 00:00, on day 1 and 15 of the month and also on Sunday"),
            ("0 0 1-31 * 1", "At 00:00, every day"),
            ("@yearly", "At 00:00, on day 1 of the month, in January"),
            ("CRON_TZ=Asia/Tokyo @every 90m", "Every 1 hour and 30 minutes (Asia/Tokyo)"),
            ("0 0 30 2 *", "Never"),
            (", * * * *", "Never"),
        ] {
            assert_eq!(parse(text).map(|schedule| schedule.describe()).as_deref(), Ok(words));
        }
    }

    #[test]
    fn faults_name_their_field() {
        assert_eq!(parse("0 0 * * 7").unwrap_err(), "the day of the week is `7`, but must be 0 to 6 or `Sun` to `Sat`");
        for text in [
            "",
            "* * * * * *",
            "5-1 * * * *",
            "*/0 * * * *",
            "1/2/3 * * * *",
            "1-2-3 * * * *",
            "0 0 L * *",
            "@daily ",
            "@every 1d",
            "TZ=UTC",
            "TZ=Mars * * * * *",
        ] {
            assert!(parse(text).is_err(), "{text}");
        }
    }

    #[test]
    fn time_zones_are_exact_and_slips_are_recognised() {
        assert!(["UTC", "Etc/GMT+5", "America/Argentina/Salta", "Asia/Calcutta"].into_iter().all(is_time_zone));
        assert!(!["", "utc", "/UTC", "Europe", "Berlin", "Asia/Berlin", "Local"].into_iter().any(is_time_zone));
        assert_eq!(nearest_time_zone("europe/berlin").as_deref(), Some("Europe/Berlin"));
        assert_eq!(nearest_time_zone("New York").as_deref(), Some("America/New_York"));
    }
}

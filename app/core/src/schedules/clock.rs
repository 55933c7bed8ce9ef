//! What the browser knows and the core does not: time zones, and how a language writes times.

use crate::{
    Millis,
    calendar::{self, DAY, HOUR, MINUTE, SECOND},
};

/// How many milliseconds a zone's clocks are ahead of UTC at a moment, or `None` if there is no such zone.
pub type Offset = fn(&str, i64) -> Option<i64>;

#[derive(Clone)]
pub struct Clock {
    pub now: Millis,
    /// This device's.
    pub zone: String,
    pub offset: Offset,
}

#[derive(Clone, Copy)]
pub struct Wording {
    /// Of seconds since midnight.
    pub time: fn(i64) -> String,
    /// Sunday is 0.
    pub weekday: fn(i64) -> String,
    /// January is 1.
    pub month: fn(i64) -> String,
    pub moment: fn(Millis) -> String,
    /// As in "a, b and c".
    pub list: fn(&[String]) -> String,
}

impl Clock {
    /// What the clocks of a zone show at a moment, as if that were UTC.
    pub(super) fn wall(&self, zone: &str, at: i64) -> Option<i64> {
        Some(at + (self.offset)(zone, at)?)
    }

    /// The first moment at which they show `wall`. There is none in the hour that they skip in spring.
    pub(super) fn moment(&self, zone: &str, wall: i64) -> Option<i64> {
        let candidates =
            [wall - DAY, wall + DAY].into_iter().filter_map(|near| Some(wall - (self.offset)(zone, near)?));
        candidates.filter(|at| self.wall(zone, *at) == Some(wall)).min()
    }
}

impl Wording {
    pub(super) fn names(&self, values: &[i64], name: fn(i64) -> String) -> String {
        (self.list)(&values.iter().copied().map(name).collect::<Vec<_>>())
    }

    /// With runs shortened, as in "1–7 and 15".
    pub(super) fn numbers(&self, values: &[i64]) -> String {
        let write = |run: &[i64]| match run {
            [first, _, .., last] => vec![format!("{first}–{last}")],
            few => few.iter().map(i64::to_string).collect(),
        };
        (self.list)(&values.chunk_by(|one, next| one + 1 == *next).flat_map(write).collect::<Vec<_>>())
    }
}

/// As in `09:30`, which is what a time input holds.
pub(super) fn write_time(since_midnight: i64) -> String {
    format!("{:02}:{:02}", since_midnight / HOUR, since_midnight % HOUR / MINUTE)
}

/// Seconds and their fraction are optional.
pub(super) fn read_time(text: &str) -> Option<i64> {
    let (whole, fraction) = text.split_once('.').unwrap_or((text, ""));
    let mut parts = whole.splitn(3, ':').map(|part| part.parse::<u8>().ok().map(i64::from));
    let (hour, minute, second) = (parts.next()??, parts.next()??, parts.next().unwrap_or(Some(0))?);
    let millis: u16 = format!("{fraction}000").get(..3)?.parse().ok()?;
    let time = hour * HOUR + minute * MINUTE + second * SECOND + i64::from(millis);
    (hour < 24 && minute < 60 && second < 60).then_some(time)
}

/// As in `2027-03-14T09:30`.
pub(super) fn write_wall(wall: i64) -> String {
    format!("{}T{}", calendar::write_day(wall.div_euclid(DAY)), write_time(wall.rem_euclid(DAY)))
}

pub(super) fn read_wall(text: &str) -> Option<i64> {
    let (day, time) = text.split_once('T')?;
    Some(calendar::read_day(day)? * DAY + read_time(time)?)
}

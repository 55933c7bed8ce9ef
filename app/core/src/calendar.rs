//! Arithmetic on the Gregorian calendar.

pub const SECOND: i64 = 1000;
pub const MINUTE: i64 = 60 * SECOND;
pub const HOUR: i64 = 60 * MINUTE;
pub const DAY: i64 = 24 * HOUR;

/// Days since 1970, if there is such a date.
pub fn days(year: i64, month: i64, day: i64) -> Option<i64> {
    let exists = (1..=12).contains(&month) && day >= 1 && first_of(year, month) + day <= first_of(year, month + 1);
    exists.then(|| first_of(year, month) + day - 1)
}

/// Years are counted from March, which puts the leap day last.
pub fn first_of(year: i64, month: i64) -> i64 {
    let (year, month) = if month < 3 { (year - 1, month + 9) } else { (year, month - 3) };
    year * 365 + year / 4 - year / 100 + year / 400 + (153 * month + 2) / 5 - 719_468
}

/// The year, month and day of a day since 1970.
pub fn civil(days: i64) -> (i64, i64, i64) {
    let year = (1969 + days / 366..).find(|year| first_of(year + 1, 1) > days).unwrap_or(1970);
    let month = (1..12).find(|month| first_of(year, month + 1) > days).unwrap_or(12);
    (year, month, days - first_of(year, month) + 1)
}

/// Sunday is 0.
pub fn weekday(days: i64) -> i64 {
    (days + 4).rem_euclid(7)
}

/// A day since 1970, as in `2027-03-14`.
pub fn write_day(days: i64) -> String {
    let (year, month, day) = civil(days);
    format!("{year:04}-{month:02}-{day:02}")
}

pub fn read_day(text: &str) -> Option<i64> {
    let mut parts = text.splitn(3, '-').map(|part| part.parse::<u16>().ok().map(i64::from));
    days(parts.next()??, parts.next()??, parts.next()??)
}

//! Days in this device's time zone.

use ganglion_core::Millis;
use js_sys::Date;

/// As a date input writes it.
pub fn day_of(at: Millis) -> String {
    let date = Date::new(&(at as f64).into());
    format!("{:04}-{:02}-{:02}", date.get_full_year(), date.get_month() + 1, date.get_date())
}

/// Noon falls on the same day in most other time zones too.
pub fn noon_of(day: &str) -> Option<Millis> {
    let at = Date::parse(&format!("{day}T12:00"));
    (at >= 0.0).then_some(at as Millis)
}

/// How many milliseconds local time is ahead of UTC at a moment.
pub fn offset(at: i64) -> i64 {
    (Date::new(&(at as f64).into()).get_timezone_offset() * -60_000.0) as i64
}

pub fn is_before_today(at: Millis) -> bool {
    day_of(at) < day_of(super::now())
}

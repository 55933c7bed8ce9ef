//! Cron expressions as the gateway understands them, which is the dialect of the Croner library.

mod parse;
mod words;

use crate::calendar::{self, DAY, SECOND};

/// The gateway gives up here, unless the expression names its years.
const LAST_YEAR: i64 = 2999;
const SUNDAY: i64 = 0;
const SATURDAY: i64 = 6;

/// Every list is in order.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Pattern {
    seconds: Vec<i64>,
    minutes: Vec<i64>,
    hours: Vec<i64>,
    days: Days,
    months: Vec<i64>,
    years: Option<Vec<i64>>,
}

#[derive(Debug, Clone, PartialEq, Eq)]
struct Days {
    dates: Vec<Date>,
    weekdays: Vec<(i64, Week)>,
    /// A day needs only its date or its weekday to fit, as when both fields are given.
    either: bool,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Date {
    Number(i64),
    /// `15W`
    WorkdayNear(i64),
    /// `L`
    Last,
    /// `LW`
    LastWorkday,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Week {
    Every,
    /// `MON#2`
    Number(i64),
    /// `5L`
    Last,
}

struct Month {
    /// In days since 1970.
    start: i64,
    length: i64,
}

impl Pattern {
    /// The first time on a wall clock that fits and is later than `wall`.
    pub fn after(&self, wall: i64) -> Option<i64> {
        let from = (wall.div_euclid(SECOND) + 1) * SECOND;
        let today = from.div_euclid(DAY);
        let day = self.day_from(today)?;
        let at = |day: i64, second: i64| Some(day * DAY + self.second_from(second)? * SECOND);
        if day > today {
            return at(day, 0);
        }
        at(today, from.rem_euclid(DAY) / SECOND).or_else(|| at(self.day_from(today + 1)?, 0))
    }

    fn second_from(&self, least: i64) -> Option<i64> {
        let hours = self.hours.iter().filter(|hour| **hour >= least / 3600);
        let minutes = hours.flat_map(|hour| self.minutes.iter().map(move |minute| hour * 60 + minute));
        let minutes = minutes.filter(|minute| *minute >= least / 60);
        minutes.flat_map(|minute| self.seconds.iter().map(move |second| minute * 60 + second)).find(|at| *at >= least)
    }

    fn day_from(&self, mut day: i64) -> Option<i64> {
        loop {
            let (year, number, date) = calendar::civil(day);
            let next_year = match &self.years {
                Some(years) => *years.iter().find(|listed| **listed >= year)?,
                None => (year <= LAST_YEAR).then_some(year)?,
            };
            if next_year > year {
                day = calendar::first_of(next_year, 1);
                continue;
            }
            let start = calendar::first_of(year, number);
            let month = Month { start, length: calendar::first_of(year, number + 1) - start };
            // The gateway tries 31 days in every month and goes on from where the one that fits falls. So for
            // `1,31` it leaves February by way of 3 March, and does not run on the 1st.
            let fitting = self.months.contains(&number).then(|| (date..=31).find(|date| self.days.fit(&month, *date)));
            match fitting.flatten() {
                Some(date) if date <= month.length => return Some(start + date - 1),
                Some(date) => day = start + date - 1,
                None => day = start + month.length,
            }
        }
    }
}

impl Days {
    fn fit(&self, month: &Month, date: i64) -> bool {
        let by_date = self.dates.iter().any(|wanted| month.date(*wanted) == Some(date));
        let in_week = |week| match week {
            Week::Every => true,
            Week::Number(number) => (date + 6) / 7 == number,
            Week::Last => date + 7 > month.length,
        };
        let by_weekday = self.weekdays.iter().any(|(day, week)| *day == month.weekday(date) && in_week(*week));
        if self.either { by_date || by_weekday } else { by_date && by_weekday }
    }
}

impl Month {
    fn weekday(&self, date: i64) -> i64 {
        calendar::weekday(self.start + date - 1)
    }

    fn date(&self, wanted: Date) -> Option<i64> {
        match wanted {
            Date::Number(date) => Some(date),
            Date::WorkdayNear(date) => (date <= self.length).then(|| self.workday_near(date)),
            Date::Last => Some(self.length),
            Date::LastWorkday => Some(self.workday_near(self.length)),
        }
    }

    /// Never one of another month.
    fn workday_near(&self, date: i64) -> i64 {
        match self.weekday(date) {
            SATURDAY if date == 1 => 3,
            SATURDAY => date - 1,
            SUNDAY if date == self.length => date - 2,
            SUNDAY => date + 1,
            _ => date,
        }
    }
}

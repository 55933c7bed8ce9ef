//! An expression in words. They come from what it was read as, so they tell what the gateway will do.

use super::{Date, Days, Pattern, Week};
use crate::{schedules::Wording, text::Text};

/// More times of day than this are easier to read as a rhythm.
const MOST_TIMES: usize = 6;
const WORKDAYS: [i64; 5] = [1, 2, 3, 4, 5];
const WEEKS: [Text; 5] = [
    Text::ScheduleFirstWeek,
    Text::ScheduleSecondWeek,
    Text::ScheduleThirdWeek,
    Text::ScheduleFourthWeek,
    Text::ScheduleFifthWeek,
];

impl Pattern {
    /// Phrases that each stand alone, the later ones narrowing the first. `None` if words would be no clearer.
    pub fn phrases(&self, wording: &Wording) -> Option<Vec<String>> {
        let days = self.days.simplified();
        let mut phrases = match self.times(wording) {
            Some(times) => match days.with_times(&times, wording).filter(|_| self.months.len() == 12) {
                Some(whole) => vec![whole],
                None => [vec![Text::ScheduleAt.with(&[("times", &times)])], days.phrases(wording)?].concat(),
            },
            None => [self.rhythm(wording)?, days.phrases(wording)?].concat(),
        };
        if self.months.len() < 12 {
            phrases.push(Text::ScheduleInMonths.with(&[("months", &wording.names(&self.months, wording.month))]));
        }
        phrases
            .extend(self.years.iter().map(|years| Text::ScheduleInYears.with(&[("years", &wording.numbers(years))])));
        Some(phrases)
    }

    /// The time of day in minutes and the days of the week, if that is all there is to it.
    pub fn as_weekly(&self) -> Option<(i64, Vec<i64>)> {
        let days = self.days.simplified();
        let plain = self.seconds == [0] && self.months.len() == 12 && self.years.is_none() && days.dates.is_empty();
        let (&[hour], &[minute], true) = (self.hours.as_slice(), self.minutes.as_slice(), plain) else { return None };
        let weekdays = if days.weekdays.is_empty() { (0..7).collect() } else { days.weekdays_in(Week::Every)? };
        Some((hour * 60 + minute, weekdays))
    }

    fn times(&self, wording: &Wording) -> Option<String> {
        let next = |last: &i64| self.second_from(last + 1);
        let times: Vec<_> = std::iter::successors(self.second_from(0), next).take(MOST_TIMES + 1).collect();
        (times.len() <= MOST_TIMES).then(|| wording.names(&times, wording.time))
    }

    fn rhythm(&self, wording: &Wording) -> Option<Vec<String>> {
        let every = |step: i64, one: Text, many: Text| {
            if step == 1 { one.get().into() } else { many.with(&[("count", &step.to_string())]) }
        };
        let beat = match (step(&self.seconds, 60), step(&self.minutes, 60), step(&self.hours, 24)) {
            (Some(60), Some(60), Some(hours)) => {
                return Some(vec![every(hours, Text::ScheduleEveryHour, Text::ScheduleEveryHours)]);
            }
            (Some(60), Some(60), None) => Text::ScheduleOnTheHour.get().into(),
            (Some(60), Some(minutes), _) => every(minutes, Text::ScheduleEveryMinute, Text::ScheduleEveryMinutes),
            (Some(60), None, _) => Text::ScheduleAtMinutes.with(&[("minutes", &wording.numbers(&self.minutes))]),
            (Some(seconds), Some(1), _) => every(seconds, Text::ScheduleEverySecond, Text::ScheduleEverySeconds),
            (None, Some(1), _) => Text::ScheduleAtSeconds.with(&[("seconds", &wording.numbers(&self.seconds))]),
            _ => return None,
        };
        let (first, last) = (*self.hours.first()?, *self.hours.last()?);
        let hours = match self.hours.len() as i64 {
            24 => None,
            count if count == last - first + 1 => {
                let from = (wording.time)(first * 3600 + self.minutes.first()? * 60);
                let to = (wording.time)(last * 3600 + self.minutes.last()? * 60);
                Some(Text::ScheduleBetween.with(&[("from", &from), ("to", &to)]))
            }
            _ => Some(Text::ScheduleInHours.with(&[("hours", &wording.numbers(&self.hours))])),
        };
        Some(std::iter::once(beat).chain(hours).collect())
    }
}

impl Days {
    /// With a list emptied if it rules no day out.
    fn simplified(&self) -> Self {
        let any_date = (1..=31).all(|date| self.dates.contains(&Date::Number(date)));
        let any_weekday = (0..7).all(|day| self.weekdays.contains(&(day, Week::Every)));
        let any_day = self.either && (any_date || any_weekday);
        Self {
            dates: if any_date || any_day { Vec::new() } else { self.dates.clone() },
            weekdays: if any_weekday || any_day { Vec::new() } else { self.weekdays.clone() },
            either: self.either && !any_day,
        }
    }

    /// `None` unless every date is a plain number.
    fn numbers(&self) -> Option<Vec<i64>> {
        self.dates.iter().map(|date| if let Date::Number(number) = date { Some(*number) } else { None }).collect()
    }

    /// Monday first. `None` unless all are in that week.
    fn weekdays_in(&self, wanted: Week) -> Option<Vec<i64>> {
        let days: Option<Vec<_>> = self.weekdays.iter().map(|(day, week)| (*week == wanted).then_some(*day)).collect();
        let mut days = days?;
        if days.first() == Some(&0) {
            days.rotate_left(1);
        }
        Some(days)
    }

    /// The usual cases, as one sentence.
    fn with_times(&self, times: &str, wording: &Wording) -> Option<String> {
        let (dates, weekdays) = (self.numbers()?, self.weekdays_in(Week::Every)?);
        let sentence = match (dates.is_empty(), weekdays.is_empty()) {
            (true, true) => Text::ScheduleDailyAt,
            (true, false) if weekdays == WORKDAYS => Text::ScheduleWorkdaysAt,
            (true, false) => Text::ScheduleWeeklyAt,
            (false, true) => Text::ScheduleMonthlyAt,
            (false, false) => return None,
        };
        let (dates, days) = (wording.numbers(&dates), wording.names(&weekdays, wording.weekday));
        Some(sentence.with(&[("times", times), ("dates", &dates), ("days", &days)]))
    }

    fn phrases(&self, wording: &Wording) -> Option<Vec<String>> {
        let week = self.weekdays.first().map_or(Week::Every, |(_, week)| *week);
        let weekdays = self.weekdays_in(week)?;
        let days = wording.names(&weekdays, wording.weekday);
        if self.either {
            let dates = wording.numbers(&self.numbers().filter(|_| week == Week::Every)?);
            return Some(vec![Text::ScheduleOnEither.with(&[("dates", &dates), ("days", &days)])]);
        }
        let by_date = match self.dates.as_slice() {
            [] => None,
            [Date::Last] => Some(Text::ScheduleOnLastDay.get().into()),
            [Date::LastWorkday] => Some(Text::ScheduleOnLastWorkday.get().into()),
            [Date::WorkdayNear(date)] => Some(Text::ScheduleOnWorkdayNear.with(&[("date", &date.to_string())])),
            _ => Some(Text::ScheduleOnDates.with(&[("dates", &wording.numbers(&self.numbers()?))])),
        };
        let by_weekday = match week {
            Week::Every if weekdays.is_empty() => None,
            Week::Every if weekdays == WORKDAYS => Some(Text::ScheduleOnWorkdays),
            Week::Every => Some(Text::ScheduleOnWeekdays),
            Week::Number(number) => WEEKS.get(number as usize - 1).copied(),
            Week::Last => Some(Text::ScheduleLastWeek),
        };
        Some(by_date.into_iter().chain(by_weekday.map(|phrase| phrase.with(&[("days", &days)]))).collect())
    }
}

/// The gap between values that start at zero and come round evenly. That of `*/7` is uneven at the hour.
fn step(values: &[i64], round: i64) -> Option<i64> {
    let step = values.get(1).copied().unwrap_or(round).max(1);
    (round % step == 0 && values.iter().copied().eq((0..round).step_by(step as usize))).then_some(step)
}

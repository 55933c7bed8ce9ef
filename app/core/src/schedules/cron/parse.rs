//! Reading an expression, and saying which part of a bad one is wrong.

use super::{Date, Days, Pattern, Week};
use crate::text::Text;

const NICKNAMES: [(&str, &str); 7] = [
    ("@yearly", "0 0 1 1 *"),
    ("@annually", "0 0 1 1 *"),
    ("@monthly", "0 0 1 * *"),
    ("@weekly", "0 0 * * 0"),
    ("@daily", "0 0 * * *"),
    ("@midnight", "0 0 * * *"),
    ("@hourly", "0 * * * *"),
];

struct Field {
    least: i64,
    /// Where `*` ends.
    most: i64,
    /// What stands for `least` and the numbers after it.
    names: &'static str,
    fault: Text,
}

const SECOND: Field = Field { least: 0, most: 59, names: "", fault: Text::ScheduleBadSecond };
const MINUTE: Field = Field { least: 0, most: 59, names: "", fault: Text::ScheduleBadMinute };
const HOUR: Field = Field { least: 0, most: 23, names: "", fault: Text::ScheduleBadHour };
const DATE: Field = Field { least: 1, most: 31, names: "", fault: Text::ScheduleBadDate };
const MONTH: Field = Field {
    least: 1,
    most: 12,
    names: "jan feb mar apr may jun jul aug sep oct nov dec",
    fault: Text::ScheduleBadMonth,
};
const WEEKDAY: Field =
    Field { least: 0, most: 6, names: "sun mon tue wed thu fri sat", fault: Text::ScheduleBadWeekday };
/// Sunday is 7 too.
const WEEKDAY_WRITTEN: Field = Field { most: 7, ..WEEKDAY };
const YEAR: Field = Field { least: 1, most: 9999, names: "", fault: Text::ScheduleBadYear };

impl Pattern {
    pub fn parse(expression: &str) -> Result<Self, String> {
        let nickname = NICKNAMES.iter().find(|(name, _)| name.eq_ignore_ascii_case(expression.trim()));
        let fields: Vec<_> = nickname.map_or(expression, |(_, meant)| meant).split_whitespace().collect();
        let [second, minute, hour, date, month, weekday, year] = match *fields.as_slice() {
            [minute, hour, date, month, weekday] => ["0", minute, hour, date, month, weekday, "*"],
            [second, minute, hour, date, month, weekday] => [second, minute, hour, date, month, weekday, "*"],
            ref all => all.try_into().map_err(|_| Text::ScheduleBadFields.get())?,
        };
        let (both, weekday) = weekday.strip_prefix('+').map_or((false, weekday), |rest| (true, rest));
        Ok(Self {
            seconds: SECOND.numbers(second)?,
            minutes: MINUTE.numbers(minute)?,
            hours: HOUR.numbers(hour)?,
            days: Days {
                dates: DATE.list(date, |item| dates(item).filter(|_| item != "lw" || date.len() == 2))?,
                weekdays: WEEKDAY.list(weekday, weekdays)?,
                // Only a star leaves the choice to the other field: with `?` as its date, every day fits.
                either: !both && date != "*" && weekday != "*",
            },
            months: MONTH.numbers(month)?,
            years: if matches!(year, "*" | "?") { None } else { Some(YEAR.list(year, years)?) },
        })
    }
}

impl Field {
    fn numbers(&self, text: &str) -> Result<Vec<i64>, String> {
        self.list(text, |item| self.span(item))
    }

    fn list<T: Ord>(&self, text: &str, read: impl Fn(&str) -> Option<Vec<T>>) -> Result<Vec<T>, String> {
        let mut all = Vec::new();
        for item in text.split(',') {
            let plain = item.to_ascii_lowercase().replace('?', "*");
            all.extend(read(&plain).ok_or_else(|| self.fault.with(&[("text", text)]))?);
        }
        all.sort_unstable();
        all.dedup();
        Ok(all)
    }

    /// `5`, `1-5` or `*`; the last two may have a step.
    fn span(&self, item: &str) -> Option<Vec<i64>> {
        let (range, step) = item.split_once('/').map_or((item, None), |(range, step)| (range, Some(step)));
        let (first, last) = match range.split_once('-') {
            Some((first, last)) => (self.number(first)?, self.number(last)?),
            None if range == "*" => (self.least, self.most),
            None => self.number(range).filter(|_| step.is_none()).map(|only| (only, only))?,
        };
        let step = step.map_or(Some(1), digits).filter(|step| (1..=self.most - self.least + 1).contains(step))?;
        (first <= last).then(|| (first..=last).step_by(step as usize).collect())
    }

    fn number(&self, text: &str) -> Option<i64> {
        let named = || self.names.split_whitespace().zip(self.least..).find(|(name, _)| *name == text);
        digits(text).or_else(|| Some(named()?.1)).filter(|number| (self.least..=self.most).contains(number))
    }
}

fn digits(text: &str) -> Option<i64> {
    text.parse().ok().filter(|_| text.bytes().all(|byte| byte.is_ascii_digit()))
}

fn dates(item: &str) -> Option<Vec<Date>> {
    Some(match (item, item.strip_suffix('w')) {
        ("l", _) => vec![Date::Last],
        ("lw", _) => vec![Date::LastWorkday],
        (_, Some(date)) => vec![Date::WorkdayNear(DATE.number(date)?)],
        (_, None) => DATE.span(item)?.into_iter().map(Date::Number).collect(),
    })
}

fn weekdays(item: &str) -> Option<Vec<(i64, Week)>> {
    let (days, week) = match item.split_once('#') {
        Some((days, "l")) => (days, Week::Last),
        Some((days, number)) => (days, Week::Number(digits(number).filter(|number| (1..=5).contains(number))?)),
        None => item.strip_suffix('l').map_or((item, Week::Every), |days| (days, Week::Last)),
    };
    if (days == "*" && week != Week::Every) || days.ends_with("/8") {
        return None;
    }
    let field = if days.starts_with('*') { WEEKDAY } else { WEEKDAY_WRITTEN };
    Some(field.span(&days.replace("-sun", "-7"))?.into_iter().map(|day| (day % 7, week)).collect())
}

/// A step over all years would begin at the year 0, which the gateway refuses.
fn years(item: &str) -> Option<Vec<i64>> {
    YEAR.span(item).filter(|_| !item.starts_with("*/"))
}

//! Dates as people, spreadsheets and other boards write them.

use super::{Locale, encoding::narrow};
use crate::{
    Millis,
    calendar::{DAY, MINUTE, civil, days},
    gateway::json,
};

/// Stands for a day without a time, since it falls on that day in most other time zones too.
const NOON: i64 = DAY / 2;
/// The start of the year 10000.
pub(super) const END: i64 = 2_932_897 * DAY;
/// Excel's number for 1970-01-01.
const SERIAL_EPOCH: i64 = 25_569;

/// How each month's name begins in English, German, French, Spanish, Italian, Portuguese and Dutch.
const MONTHS: [&str; 12] = [
    "jan ene gen jän",
    "feb fév fev",
    "mar mär mrz maa mrt",
    "apr avr abr",
    "may mai mag mei",
    "jun juin giu",
    "jul juil lug",
    "aug aoû aou ago",
    "sep set",
    "oct okt ott out",
    "nov",
    "dec dez déc dic",
];

/// The moment that a text means if its day comes first, if its month does, and if its year does.
pub(super) type Readings = [Option<Millis>; 3];

pub(super) fn read(text: &str, locale: Locale) -> Readings {
    let text = narrow(text);
    let moment = |order| {
        let (time, offset) = number(&text).or_else(|| written(&text, order))?;
        let offset = offset.unwrap_or_else(|| (locale.offset)(time - (locale.offset)(time)));
        Some(time - offset).filter(|time| (0..END).contains(time)).map(|time| time as Millis)
    };
    // Most files start their dates with the year, and each reading asks the browser for its time zone.
    if text.starts_with("20") && text.get(..4).and_then(whole).is_some() {
        [moment(0); 3]
    } else {
        [0, 1, 2].map(moment)
    }
}

/// `None` unless there is one way to read it.
pub(super) fn read_certain(text: &str, locale: Locale) -> Option<Millis> {
    let mut moments = read(text, locale).into_iter().flatten();
    moments.next().filter(|first| moments.all(|other| other == *first))
}

/// Local time, which a spreadsheet takes for a date, unless only UTC can say it exactly.
pub(super) fn write(at: Millis, locale: Locale) -> String {
    let spell = |time: i64| {
        let ((year, month, day), seconds) = (civil(time.div_euclid(DAY)), time.rem_euclid(DAY) / 1000);
        let clock = format!("{:02}:{:02}:{:02}", seconds / 3600, seconds / 60 % 60, seconds % 60);
        (format!("{year}-{month:02}-{day:02}"), clock)
    };
    let time = at.min(END as Millis - 1) as i64;
    let (date, clock) = spell(time + (locale.offset)(time));
    let local = if clock == "12:00:00" { date } else { format!("{date} {clock}") };
    if read_certain(&local, locale) == Some(at) {
        return local;
    }
    let (date, clock) = spell(time);
    format!("{date}T{clock}.{:03}Z", time % 1000)
}

pub(super) fn month(word: &str) -> Option<i64> {
    MONTHS.iter().zip(1..).find(|(starts, _)| starts.split(' ').any(|start| word.starts_with(start))).map(|(_, at)| at)
}

/// A time on a clock, and that clock's offset if it is not the local one.
type Clocked = (i64, Option<i64>);

/// The size of a bare number tells what it counts.
fn number(text: &str) -> Option<Clocked> {
    let number = json::parse(&text.replace(',', "."))?.as_f64()?;
    Some(match number as i64 {
        day @ 20_000..100_000 if day as f64 == number => ((day - SERIAL_EPOCH) * DAY + NOON, None),
        20_000..100_000 => (((number - SERIAL_EPOCH as f64) * 86_400.0 + 0.5) as i64 * 1000, None),
        date @ 19_700_101..21_000_000 => (days(date / 10_000, date / 100 % 100, date % 100)? * DAY + NOON, None),
        100_000_000..10_000_000_000 => ((number * 1000.0) as i64, Some(0)),
        time @ 100_000_000_000..END => (time, Some(0)),
        _ => return None,
    })
}

fn written(text: &str, order: usize) -> Option<Clocked> {
    let hour = text.split_once(':').map(|(before, _)| before.trim_end_matches(|c: char| c.is_ascii_digit()).len());
    let (date, clock) = text.split_at_checked(hour.unwrap_or(text.len()))?;
    let numbers: Vec<&str> = date.split(|c: char| !c.is_ascii_digit()).filter(|run| !run.is_empty()).collect();
    // The last, since "mar." is also a Tuesday.
    let named = date.rsplit(|c: char| !c.is_alphabetic()).find_map(month);
    let (year, month, day) = match (numbers.as_slice(), named, order) {
        (&[year, day], Some(month), _) if year.len() == 4 => (year, month, day),
        (&[day, year], Some(month), _) => (year, month, day),
        (&[year, month, day], None, _) if year.len() == 4 => (year, whole(month)?, day),
        (&[day, month, year], None, 0) | (&[month, day, year], None, 1) => (year, whole(month)?, day),
        (&[year, month, day], None, 2) => (year, whole(month)?, day),
        _ => return None,
    };
    let year = match (year.len(), whole(year)?) {
        (2, year) => year + if year < 70 { 2000 } else { 1900 },
        (4, year) => year,
        _ => return None,
    };
    let (time, offset) = if clock.is_empty() { (NOON, None) } else { time(clock)? };
    Some((days(year, month, whole(day)?)? * DAY + time, offset))
}

/// "14:30", "2:30:05 pm", "14:30:05.250z", "14:30 gmt+0100 (cet)".
fn time(text: &str) -> Option<Clocked> {
    let end = text.find(|c: char| !c.is_ascii_digit() && !":.,".contains(c)).unwrap_or(text.len());
    let (clock, rest) = text.split_at_checked(end)?;
    let (clock, fraction) = clock.split_once(['.', ',']).unwrap_or((clock, ""));
    let mut parts = clock.split(':').map(whole);
    let (hour, minute, second) = (parts.next()??, parts.next()??, parts.next().unwrap_or(Some(0))?);
    let rest: String =
        rest.chars().take_while(|c| *c != '(').filter(|c| !c.is_whitespace() && !".:".contains(*c)).collect();
    let (hour, zone) = match (rest.strip_prefix("am"), rest.strip_prefix("pm")) {
        (Some(zone), _) if hour <= 12 => (hour % 12, zone),
        (_, Some(zone)) if hour <= 12 => (hour % 12 + 12, zone),
        _ => (hour, rest.as_str()),
    };
    let offset = match zone.trim_start_matches("gmt").trim_start_matches("utc") {
        _ if zone.is_empty() => None,
        "" | "z" => Some(0),
        signed => {
            let digits = signed.strip_prefix(['+', '-', '−'])?;
            let size = whole(digits)? * if digits.len() <= 2 { 100 } else { 1 };
            Some((size / 100 * 60 + size % 100) * if signed.starts_with('+') { MINUTE } else { -MINUTE })
        }
    };
    let millis = whole(format!("{fraction}000").get(..3)?)?;
    (hour < 24 && minute < 60 && second <= 60).then_some((((hour * 60 + minute) * 60 + second) * 1000 + millis, offset))
}

fn whole(digits: &str) -> Option<i64> {
    digits.parse::<u32>().ok().filter(|number| *number < 10_000).map(i64::from)
}

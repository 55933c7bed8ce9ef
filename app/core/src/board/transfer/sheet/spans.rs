//! Lengths of time as people write them: 90, "1,5", "1h 30m", "1:30".

use crate::{board::transfer::encoding::narrow, gateway::json, text::Text};

/// A day of work in seconds, as Jira counts it.
pub(super) const WORKDAY: u32 = 8 * 3600;

/// Whether its unit has to come from elsewhere.
pub(super) fn is_bare(text: &str) -> bool {
    !text.contains(':') && (!text.contains(char::is_alphabetic) || json::parse(text).is_some())
}

/// `unit` is the seconds in a bare number.
pub(super) fn minutes(text: &str, unit: u32) -> Result<u32, Text> {
    let text = narrow(text);
    let mut seconds = 0.0;
    if is_bare(&text) {
        seconds = number(&text, unit)?;
    } else if text.contains(':') {
        for (part, unit) in text.split(':').zip([3600, 60, 1, 0]) {
            seconds += number(part, unit)?;
        }
    } else {
        let (mut rest, mut last) = (text.as_str(), 0);
        while !rest.is_empty() {
            let (digits, after) = split(rest, char::is_alphabetic);
            let (word, after) = split(after, |c| c.is_ascii_digit());
            last = match word.trim_end_matches([' ', '.', ',']) {
                "" if last == 3600 => 60,
                "s" | "sec" | "secs" | "seconds" => 1,
                "m" | "min" | "mins" | "minute" | "minutes" | "分" | "分钟" => 60,
                "h" | "hr" | "hrs" | "hour" | "hours" | "std" | "小时" => 3600,
                "d" | "day" | "days" | "天" => WORKDAY,
                "w" | "week" | "weeks" | "周" => 5 * WORKDAY,
                _ => return Err(Text::ImportBadSpan),
            };
            seconds += number(digits, last)?;
            rest = after;
        }
    }
    let minutes = seconds / 60.0 + 0.5;
    if minutes < f64::from(u32::MAX) + 1.0 { Ok(minutes as u32) } else { Err(Text::ImportBadSpan) }
}

fn split(text: &str, at: fn(char) -> bool) -> (&str, &str) {
    text.find(at).and_then(|place| text.split_at_checked(place)).unwrap_or((text, ""))
}

/// In seconds.
fn number(text: &str, unit: u32) -> Result<f64, Text> {
    let text: String = text.chars().filter(|c| !c.is_whitespace() && !"'’+".contains(*c)).collect();
    let (whole, fraction) = text.rsplit_once(['.', ',']).unwrap_or((&text, ""));
    let mark = text.get(whole.len()..=whole.len()).unwrap_or(".");
    let in_thousands = fraction.len() == 3
        && !fraction.contains('e')
        && matches!(whole.len(), 1..=3)
        && !whole.starts_with('0')
        && !whole.contains(['.', ',']);
    // Nobody counts thousandths of a minute, but 1.125 hours are as likely as 1,125.
    if in_thousands && unit > 60 {
        return Err(Text::ImportUnsureNumber);
    }
    let (whole, fraction) = if in_thousands || whole.contains(mark) { (&*text, "") } else { (whole, fraction) };
    let grouped = whole.rsplit_once(['.', ',']).is_none_or(|(_, last)| last.len() == 3);
    let whole: String = whole.trim_start_matches('0').chars().filter(|c| !".,".contains(*c)).collect();
    let spelled = [if whole.is_empty() { "0" } else { &whole }, if fraction.is_empty() { "" } else { "." }, fraction];
    let number = json::parse(&spelled.concat()).and_then(|number| number.as_f64());
    let number = number.filter(|number| *number >= 0.0 && grouped && text.contains(|c: char| c.is_ascii_digit()));
    number.map(|number| number * f64::from(unit)).ok_or(Text::ImportBadSpan)
}

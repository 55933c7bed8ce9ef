//! Lengths of time as people type them.

use crate::text::Text;

/// Reads "90", "90 min", "1.5 h", "1h 30m" or "1:30". `Some(None)` is nothing typed, and `None` is something else.
pub fn minutes(typed: &str) -> Option<Option<u32>> {
    let typed = typed.trim().to_lowercase().replace([':', '：'], "h");
    let mut rest = typed.as_str();
    let mut total = None;
    while !rest.is_empty() {
        let (number, after) =
            rest.split_at_checked(rest.find(|c: char| !matches!(c, '0'..='9' | '.' | ',')).unwrap_or(rest.len()))?;
        let (unit, after) = after.split_at_checked(after.find(|c: char| c.is_ascii_digit()).unwrap_or(after.len()))?;
        let scale: u64 = match unit.trim() {
            "" if after.is_empty() => 1,
            unit if is_among(unit, Text::MinuteWords) => 1,
            unit if is_among(unit, Text::HourWords) => 60,
            _ => return None,
        };
        // Three digits after the sign could as well be thousands.
        let (whole, fraction) = number.split_once(['.', ',']).unwrap_or((number, ""));
        let hundredths: u64 =
            format!("{whole}{fraction:0<2}").parse().ok().filter(|_| fraction.len() <= 2 && !number.is_empty())?;
        total = Some(hundredths.checked_mul(scale)?.checked_add(total.unwrap_or(0))?);
        rest = after;
    }
    total.map_or(Some(None), |hundredths: u64| hundredths.div_ceil(100).try_into().ok().map(Some))
}

fn is_among(unit: &str, words: Text) -> bool {
    [words.english(), words.get()].iter().any(|words| words.split(' ').any(|word| word == unit))
}

#[cfg(test)]
mod tests {
    use super::minutes;

    #[test]
    fn a_length_of_time_reads_however_it_is_written() {
        for typed in ["90", " 90 min", "90m", "1.5h", "1,5 hours", "1h 30m", "1H30", "1:30"] {
            assert_eq!(minutes(typed), Some(Some(90)), "{typed}");
        }
        assert_eq!(minutes(" "), Some(None));
        for typed in ["soon", "h", "-5", "1,500", "1 30", "2 days", "99999999999999999999"] {
            assert_eq!(minutes(typed), None, "{typed}");
        }
    }
}

//! Numbers as people read them. They are written from their decimal digits, so no label shows a rounding error.

/// The sign before a fraction. The other one groups thousands.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Notation {
    Point,
    Comma,
}

const SUFFIXES: [&str; 5] = ["", "k", "M", "B", "T"];
/// The powers of ten that are written out in full.
const PLAIN: std::ops::Range<i32> = -6..15;

/// `digits` has no zero at either end, and its first counts in units of ten to the `power`. Zero has none.
pub(super) struct Decimal {
    negative: bool,
    digits: String,
    power: i32,
}

impl Decimal {
    /// `count` times ten to the `power`.
    pub fn new(count: i64, power: i32) -> Self {
        let digits = count.unsigned_abs().to_string();
        Self {
            negative: count < 0,
            power: power + digits.len() as i32 - 1,
            digits: digits.trim_end_matches('0').into(),
        }
    }

    fn rounded(value: f64, digits: usize) -> Self {
        let written = format!("{value:.*e}", digits - 1);
        let (count, power) = written.split_once('e').unwrap_or_default();
        Self::new(count.replace('.', "").parse().unwrap_or(0), power.parse::<i32>().unwrap_or(0) + 1 - digits as i32)
    }

    /// The power of its first digit, unless it is zero.
    pub fn magnitude(&self) -> Option<i32> {
        (!self.digits.is_empty()).then_some(self.power)
    }
}

impl Notation {
    /// To 15 digits, which is all that a float holds for sure.
    pub fn exact(self, value: f64) -> String {
        self.write(&Decimal::rounded(value, 15), 0, 0)
    }

    /// To a few digits, as in `1.23M`.
    pub(super) fn brief(self, value: f64) -> String {
        let decimal = Decimal::rounded(value, if (100.0..10_000.0).contains(&value.abs()) { 4 } else { 3 });
        self.write(&decimal, thousands(decimal.power), 0)
    }

    /// A part of one, as in `12.5%`.
    pub fn share(self, part: f64) -> String {
        let percent = part * 100.0;
        let digits = match percent.abs() {
            size if size < 1.0 => 2,
            size if size < 1e6 => (size.log10() as usize + 2).min(6),
            _ => 3,
        };
        self.write(&Decimal::rounded(percent, digits), 0, 0) + "%"
    }

    pub(super) fn change(self, part: f64) -> String {
        [if part > 0.0 { "+" } else { "" }, &self.share(part)].concat()
    }

    /// The ticks of one axis share a suffix and their number of decimals. `step` is the power of their last digit.
    pub(super) fn ticks(self, ticks: &[Decimal], step: i32) -> Vec<String> {
        let largest = ticks.iter().filter_map(Decimal::magnitude).max().unwrap_or(0);
        let thousands = Some(thousands(largest)).filter(|thousands| 3 * thousands - step <= 2).unwrap_or(0);
        let decimals = (3 * thousands - step).max(0) as usize;
        let plain = PLAIN.contains(&largest);
        let write = |tick| if plain { self.write(tick, thousands, decimals) } else { self.scientific(tick) };
        ticks.iter().map(write).collect()
    }

    fn signs(self) -> (char, char) {
        if self == Self::Point { ('.', ',') } else { (',', '.') }
    }

    fn write(self, number: &Decimal, thousands: i32, least_decimals: usize) -> String {
        if !number.magnitude().is_some_and(|power| PLAIN.contains(&power)) {
            return self.scientific(number);
        }
        let (point, group) = self.signs();
        let first = number.power - 3 * thousands;
        let last = (first + 1 - number.digits.len() as i32).min(-(least_decimals as i32));
        let mut text = String::from(if number.negative { "−" } else { "" });
        for power in (last..=first.max(0)).rev() {
            text.extend((power == -1).then_some(point));
            let digit = usize::try_from(first - power).ok().and_then(|place| number.digits.chars().nth(place));
            text.push(digit.unwrap_or('0'));
            text.extend((power > 0 && power % 3 == 0).then_some(group));
        }
        text + SUFFIXES.get(thousands as usize).unwrap_or(&"")
    }

    fn scientific(self, number: &Decimal) -> String {
        let Some((first, rest)) = number.digits.split_at_checked(1) else { return "0".into() };
        let sign = if number.negative { "−" } else { "" };
        let point = if rest.is_empty() { String::new() } else { self.signs().0.into() };
        format!("{sign}{first}{point}{rest}e{}", number.power)
    }
}

/// How many groups of three digits a suffix stands for. Four digits need none.
fn thousands(power: i32) -> i32 {
    if (4..PLAIN.end).contains(&power) { power / 3 } else { 0 }
}

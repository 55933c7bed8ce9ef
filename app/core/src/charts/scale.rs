//! The axis of values: round ticks that take in all the data.

use super::{Notation, numbers::Decimal};

/// Values that differ by less than this part of their size are drawn as equal.
const FINEST: f64 = 1e-12;

pub(super) struct Scale {
    /// Values are divided by this first, so that no difference overflows or vanishes.
    unit: f64,
    low: f64,
    high: f64,
    /// From the lowest to the highest, evenly spaced. There are at least two.
    pub ticks: Vec<String>,
}

impl Scale {
    /// Has about as many `intervals` as asked for.
    pub fn new(values: impl Iterator<Item = f64> + Clone, from_zero: bool, intervals: f64, notation: Notation) -> Self {
        let are_counts = values.clone().all(|value| value.fract() == 0.0);
        let (least, most) = extremes(values.chain(from_zero.then_some(0.0))).unwrap_or_default();
        let size = least.abs().max(most.abs());
        let unit_power = if size > 0.0 { (size.log10().floor() as i32).clamp(-300, 300) } else { 0 };
        let unit = 10_f64.powi(unit_power);
        let (least, most, size) = (least / unit, most / unit, size / unit);
        let (least, most) = match size {
            0.0 => (0.0, 1.0),
            _ if most - least < size * FINEST => (least - size / 10.0, most + size / 10.0),
            _ => (least, most),
        };

        let rough = (most - least) / intervals.max(1.0);
        let rough = if are_counts { rough.max(1.0 / unit) } else { rough };
        let power = rough.log10().floor() as i32;
        let (multiple, power) = match rough / 10_f64.powi(power) {
            ..1.4 => (1, power),
            ..3.0 => (2, power),
            ..7.0 => (5, power),
            _ => (1, power + 1),
        };
        let step = multiple as f64 * 10_f64.powi(power);
        // A value that misses a tick by a rounding error needs no further one.
        let first = (least / step + 1e-9).floor() as i64;
        let last = ((most / step - 1e-9).ceil() as i64).max(first + 1);
        let ticks: Vec<_> = (first..=last).map(|count| Decimal::new(count * multiple, power + unit_power)).collect();
        let ticks = notation.ticks(&ticks, power + unit_power);
        Self { unit, low: first as f64 * step, high: last as f64 * step, ticks }
    }

    /// From 0 at the lowest tick to 1 at the highest.
    pub fn part(&self, value: f64) -> f64 {
        ((value / self.unit - self.low) / (self.high - self.low)).clamp(0.0, 1.0)
    }
}

pub(super) fn extremes(values: impl Iterator<Item = f64>) -> Option<(f64, f64)> {
    values.map(|value| (value, value)).reduce(|(least, most), (value, _)| (least.min(value), most.max(value)))
}

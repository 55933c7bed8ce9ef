//! Candlesticks. Rising ones are hollow and falling ones filled, so that colour is not the only sign.

use super::{
    Chart, Mark, Paint, Scene, Viewing,
    frame::Frame,
    scale::extremes,
    scene::{Path, Stops},
};
use crate::text::Text;

pub(super) const OPEN: usize = 0;
pub(super) const CLOSE: usize = 3;

const NARROWEST_BAND: f64 = 4.0;
const WIDEST_HALF: f64 = 9.0;

pub(super) fn lay_out(chart: &Chart, viewing: &Viewing) -> Scene {
    let (frame, scale) = Frame::upright(chart, viewing);
    let size = frame.rows_in(NARROWEST_BAND);
    let half = (frame.band() * size as f64 * 0.3).clamp(1.0, WIDEST_HALF).floor();
    let level = |price| frame.level(scale.part(price)).floor() + 0.5;
    let (mut rising, mut falling, mut bodies) = <(Path, Path, Path)>::default();
    for first in (0..frame.rows).step_by(size) {
        let rows = first..(first + size).min(frame.rows);
        let prices = |place: usize| rows.clone().filter_map(move |row| chart.series.get(place)?.at(row));
        // A model's high is not always the highest of the four.
        let range = extremes((OPEN..=CLOSE).flat_map(prices));
        let (Some(open), Some(close), Some((low, high))) = (prices(OPEN).next(), prices(CLOSE).next_back(), range)
        else {
            continue;
        };
        let x = ((frame.start(rows.start) + frame.start(rows.end)) / 2.0).floor() + 0.5;
        let (top, bottom) = (level(open.max(close)), level(open.min(close)));
        let outline = if close < open { &mut falling } else { &mut rising };
        outline.line([(x, level(high)), (x, top)]);
        outline.line([(x, bottom), (x, level(low))]);
        outline.rectangle((x - half, top), (x + half, bottom));
        if close < open {
            bodies.rectangle((x - half, top), (x + half, bottom));
        }
    }
    let mut marks = frame.axes(chart, &scale);
    marks.extend([
        Mark::stroke(rising, Paint::Rising, 1.0),
        Mark::stroke(falling, Paint::Falling, 1.0),
        Mark::fill(bodies, Paint::Falling),
    ]);
    let note = (size > 1).then(|| Text::ChartMergedCandles.with(&[("count", &size.to_string())]));
    Scene { width: frame.width, height: frame.height, marks, note, stops: Stops::Labels(frame, Vec::new()) }
}

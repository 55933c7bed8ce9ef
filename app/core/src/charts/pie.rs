//! Pies, drawn as a ring with a key beside it or, where that has no room, below it.

use super::{
    Chart, Mark, Paint, Scene, Series, Viewing,
    frame::widest,
    scene::{Anchor, COLOURS, Path, Point, Stops, clipped},
};
use crate::text::Text;
use std::f64::consts::TAU;

const OUTER: f64 = 92.0;
const INNER: f64 = 56.0;
const MARGIN: f64 = 8.0;
const KEY_ROW: f64 = 24.0;
const KEY_WIDTH: f64 = 320.0;
const KEY_GAP: f64 = 40.0;

#[derive(Debug, Clone, PartialEq)]
pub struct Slice {
    pub label: String,
    pub value: f64,
    /// Its part of one.
    pub share: f64,
    pub paint: Paint,
}

#[derive(Debug, Clone, PartialEq)]
pub(super) struct Ring {
    centre: Point,
    /// Where each slice starts and ends, in turns from the top.
    spans: Vec<(f64, f64)>,
    /// The top left corner of the key.
    key: Point,
    key_width: f64,
}

impl Chart {
    /// In the order given. When the colours run out, the smallest share the last one.
    pub fn slices(&self) -> Vec<Slice> {
        let numbers = || self.series.iter().flat_map(Series::numbers);
        // Counted in parts of the largest, the total cannot overflow.
        let largest = numbers().fold(0.0, f64::max);
        let total: f64 = numbers().map(|value| value / largest).sum();
        let value = |row| Some((row, self.series.first()?.at(row)?));
        let mut rows: Vec<(usize, f64)> = (0..self.labels.len()).filter_map(value).collect();
        let mut others = Vec::new();
        if rows.len() > COLOURS {
            rows.sort_by(|one, other| other.1.total_cmp(&one.1));
            others = rows.split_off(COLOURS - 1);
            rows.sort_by_key(|(row, _)| *row);
        }
        let slice = |place, label, rows: &[(usize, f64)]| Slice {
            label,
            value: rows.iter().map(|(_, value)| value).sum::<f64>().min(f64::MAX),
            share: rows.iter().map(|(_, value)| value / largest).sum::<f64>() / total,
            paint: Paint::Series(place),
        };
        let label = |row: usize| self.labels.get(row).cloned().unwrap_or_default();
        let mut slices: Vec<_> = (0..).zip(&rows).map(|(place, row)| slice(place, label(row.0), &[*row])).collect();
        if !others.is_empty() {
            let label = Text::ChartOtherSlices.with(&[("count", &others.len().to_string())]);
            slices.push(slice(slices.len(), label, &others));
        }
        slices
    }
}

pub(super) fn lay_out(chart: &Chart, viewing: &Viewing) -> Scene {
    let (slices, width) = (chart.slices(), viewing.width);
    let (side, key_height) = (2.0 * (OUTER + MARGIN), KEY_ROW * slices.len() as f64);
    let key_width = KEY_WIDTH.min(width - 2.0 * MARGIN);
    let spare = width - side - KEY_GAP - key_width;
    let (centre, key, height) = if spare >= 0.0 {
        let left = (spare / 2.0).floor();
        ((left + side / 2.0, side / 2.0), (left + side + KEY_GAP, (side - key_height) / 2.0), side)
    } else {
        ((width / 2.0, side / 2.0), (((width - key_width) / 2.0).floor(), side + MARGIN), side + MARGIN + key_height)
    };
    let spans = slices.iter().scan(0.0, |turn, slice| Some((std::mem::replace(turn, *turn + slice.share), *turn)));
    let ring = Ring { centre, spans: spans.collect(), key, key_width };

    let mut marks: Vec<_> = slices
        .iter()
        .zip(&ring.spans)
        .map(|(slice, span)| Mark::fill(ring.sector(*span, INNER, OUTER), slice.paint))
        .collect();
    if slices.iter().filter(|slice| slice.share > 0.0).count() > 1 {
        let mut seams = Path::default();
        ring.spans
            .iter()
            .for_each(|(start, _)| seams.line([INNER - 1.0, OUTER + 1.0].map(|radius| ring.point(*start, radius))));
        marks.push(Mark::stroke(seams, Paint::Surface, 1.5));
    }
    marks.extend(ring.key_marks(&slices, viewing));
    Scene { width, height, marks, note: None, stops: Stops::Slices(ring) }
}

impl Ring {
    pub fn slices(&self) -> usize {
        self.spans.len()
    }

    /// On the ring or in the key.
    pub fn slice_at(&self, (x, y): Point) -> Option<usize> {
        let (right, down) = (x - self.centre.0, y - self.centre.1);
        if right.hypot(down) <= OUTER + MARGIN {
            let turn = (right.atan2(-down) / TAU).rem_euclid(1.0);
            return self.spans.iter().position(|(_, end)| turn < *end);
        }
        let in_key = (0.0..self.key_width).contains(&(x - self.key.0)) && y >= self.key.1;
        Some(((y - self.key.1) / KEY_ROW) as usize).filter(|slice| in_key && *slice < self.slices())
    }

    pub fn highlight(&self, slice: usize) -> (Vec<Mark>, Point) {
        let Some(span) = self.spans.get(slice) else { return (Vec::new(), self.centre) };
        let (left, top) = (self.key.0, self.key.1 + KEY_ROW * slice as f64);
        let row = Path::of(|path| path.rectangle((left - 6.0, top), (left + self.key_width + 6.0, top + KEY_ROW)));
        let halo = self.sector(*span, OUTER + 2.0, OUTER + 6.0);
        (vec![Mark::wash(halo, Paint::Series(slice), 0.5), Mark::wash(row, Paint::Text, 0.07)], self.centre)
    }

    fn key_marks(&self, slices: &[Slice], viewing: &Viewing) -> Vec<Mark> {
        let notation = viewing.notation;
        let short =
            |value| Some(notation.exact(value)).filter(|exact| exact.len() <= 10).unwrap_or(notation.brief(value));
        let values: Vec<_> = slices.iter().map(|slice| short(slice.value)).collect();
        let shares: Vec<_> = slices.iter().map(|slice| notation.share(slice.share)).collect();
        let (left, right) = (self.key.0, self.key.0 + self.key_width);
        let values_end = right - widest(&shares) - 12.0;
        let room = values_end - widest(&values) - 12.0 - (left + 18.0);
        let mut marks = Vec::new();
        for (place, (slice, (value, share))) in slices.iter().zip(values.into_iter().zip(shares)).enumerate() {
            let y = self.key.1 + KEY_ROW * (place as f64 + 0.5);
            let strong = |x, text, anchor| Mark::Label { at: (x, y), text, anchor, paint: Paint::Text };
            marks.extend([
                Mark::fill(Path::of(|path| path.dot((left + 5.0, y), 5.0)), slice.paint),
                strong(left + 18.0, clipped(&slice.label, room), Anchor::Start),
                Mark::label((values_end, y), value, Anchor::End),
                strong(right, share, Anchor::End),
            ]);
        }
        marks
    }

    fn point(&self, turn: f64, radius: f64) -> Point {
        let (sine, cosine) = (turn * TAU).sin_cos();
        (self.centre.0 + radius * sine, self.centre.1 - radius * cosine)
    }

    /// Each edge is four arcs: one arc cannot make a whole turn, and near half a turn its centre is ill defined.
    fn sector(&self, (start, end): (f64, f64), inner: f64, outer: f64) -> Path {
        let turn = |quarter: u8| start + (end - start) * f64::from(quarter) / 4.0;
        Path::of(|path| {
            path.line([self.point(start, outer)]);
            (1..=4).for_each(|quarter| path.arc(outer, true, self.point(turn(quarter), outer)));
            path.line_to(self.point(end, inner));
            (0..4).rev().for_each(|quarter| path.arc(inner, false, self.point(turn(quarter), inner)));
        })
    }
}

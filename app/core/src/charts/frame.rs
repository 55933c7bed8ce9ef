//! The two axes that lines, bars and candles share.

use super::{
    Chart, Kind, Mark, Paint, Viewing,
    scale::Scale,
    scene::{Anchor, Path, Point, clipped, text_width},
};

const GAP: f64 = 8.0;
const TOP: f64 = 18.0;
const BOTTOM: f64 = 26.0;
const WIDEST_LABEL: f64 = 150.0;
/// The least room between two labels.
pub(super) const LABEL_GAP: f64 = 4.0;

/// Labels run along one side of the plot, and values across it.
#[derive(Debug, Clone, PartialEq)]
pub(super) struct Frame {
    pub rows: usize,
    /// Where the first label's band starts and the last one's ends.
    along: (f64, f64),
    /// Where the lowest tick is, and the highest.
    across: (f64, f64),
    /// Labels run down the side.
    sideways: bool,
    /// The first and last rows are on the edges, and not in the middle of a band.
    to_edges: bool,
    pub width: f64,
    pub height: f64,
}

impl Frame {
    pub fn upright(chart: &Chart, viewing: &Viewing) -> (Self, Scale) {
        let (width, rows) = (viewing.width, chart.labels.len());
        let height = (width * 0.42).clamp(210.0, 290.0).round();
        let scale = scale(chart, viewing, (height - TOP - BOTTOM) / 50.0);
        let left = (widest(&scale.ticks) + GAP).min(width / 2.0).ceil();
        let to_edges = matches!(chart.kind, Kind::Line | Kind::Area) && rows > 1;
        let (along, across) = ((left, width - GAP), (height - BOTTOM, TOP));
        (Self { rows, along, across, sideways: false, to_edges, width, height }, scale)
    }

    /// Each label gets a `band` of that height, and the end of the longest bar some `room` for its value.
    pub fn sideways(chart: &Chart, viewing: &Viewing, band: f64, room: f64) -> (Self, Scale) {
        let (width, rows) = (viewing.width, chart.labels.len());
        let left = (widest(&chart.labels) + GAP).min(width * 0.4).ceil();
        let right = width - (room + GAP).min(width / 4.0).ceil();
        let scale = scale(chart, viewing, (right - left) / 90.0);
        let bottom = GAP + band * rows as f64;
        let (along, across, height) = ((GAP, bottom), (left, right), bottom + BOTTOM);
        (Self { rows, along, across, sideways: true, to_edges: false, width, height }, scale)
    }

    pub fn is_sideways(&self) -> bool {
        self.sideways
    }

    pub fn length(&self) -> f64 {
        self.along.1 - self.along.0
    }

    /// The distance from one row to the next.
    pub fn band(&self) -> f64 {
        self.length() / (self.rows - usize::from(self.to_edges)).max(1) as f64
    }

    /// How many rows must be drawn as one for each to get `room`.
    pub fn rows_in(&self, room: f64) -> usize {
        ((room / self.band()).ceil() as usize).clamp(1, self.rows.max(1))
    }

    pub fn middle(&self, row: usize) -> f64 {
        self.start(row) + if self.to_edges { 0.0 } else { self.band() / 2.0 }
    }

    pub fn start(&self, row: usize) -> f64 {
        self.along.0 + self.band() * row as f64
    }

    /// Where a part of the scale is.
    pub fn level(&self, part: f64) -> f64 {
        self.across.0 + (self.across.1 - self.across.0) * part
    }

    pub fn point(&self, along: f64, across: f64) -> Point {
        if self.sideways { (across, along) } else { (along, across) }
    }

    pub fn row_at(&self, (x, y): Point) -> usize {
        let along = if self.sideways { y } else { x };
        (((along - self.middle(0)) / self.band()).round() as usize).min(self.rows.saturating_sub(1))
    }

    /// The grid and the labels of both axes.
    pub fn axes(&self, chart: &Chart, scale: &Scale) -> Vec<Mark> {
        let mut marks = Vec::new();
        let intervals = scale.ticks.len().saturating_sub(1).max(1) as f64;
        let room = (self.across.1 - self.across.0).abs() / intervals;
        let every = if self.sideways { ((widest(&scale.ticks) + GAP) / room).ceil() as usize } else { 1 };
        for (place, tick) in scale.ticks.iter().enumerate() {
            // On the middle of a pixel, a thin line is sharp.
            let level = self.level(place as f64 / intervals).floor() + 0.5;
            let rule = Path::of(|path| path.line([self.along.0, self.along.1].map(|along| self.point(along, level))));
            marks.push(Mark::stroke(rule, if tick == "0" { Paint::Baseline } else { Paint::Grid }, 1.0));
            if !self.sideways {
                marks.push(Mark::label((self.along.0 - GAP, level), clipped(tick, self.along.0 - GAP), Anchor::End));
            } else if place % every.max(1) == 0 {
                marks.push(self.label_below(level, tick.clone()));
            }
        }
        if self.sideways {
            let right = self.across.0 - GAP;
            let label =
                |(row, text): (_, &String)| Mark::label((right, self.middle(row)), clipped(text, right), Anchor::End);
            marks.extend(chart.labels.iter().enumerate().map(label));
        } else {
            marks.extend(self.labels_below(&chart.labels));
        }
        marks
    }

    /// As many as have room, at even steps.
    fn labels_below(&self, labels: &[String]) -> Vec<Mark> {
        let room = widest(labels).min(WIDEST_LABEL.max(self.band() - LABEL_GAP)).min(self.width);
        let every = if room + LABEL_GAP <= self.band() { 1 } else { round_step(self.rows_in(room + 3.0 * GAP)) };
        let mut taken = f64::MIN;
        let label = |(row, text): (usize, &String)| {
            let text = clipped(text, room);
            let half = text_width(&text) / 2.0;
            let middle = self.keep_inside(self.middle(row), half);
            // One that was pushed in from the edge may have run into its neighbour.
            (middle - half >= taken).then(|| {
                taken = middle + half;
                self.label_below(middle, text)
            })
        };
        // Labels that count from one are round at the end of a step.
        let first = if labels.get(every - 1) == Some(&every.to_string()) { every - 1 } else { 0 };
        labels.iter().enumerate().skip(first).step_by(every).filter_map(label).collect()
    }

    fn label_below(&self, middle: f64, text: String) -> Mark {
        let middle = self.keep_inside(middle, text_width(&text) / 2.0);
        Mark::label((middle, self.height - BOTTOM / 2.0 + 2.0), text, Anchor::Middle)
    }

    fn keep_inside(&self, middle: f64, half_width: f64) -> f64 {
        middle.min(self.width - half_width).max(half_width)
    }

    pub fn crosshair(&self, row: usize, lines: &[(Paint, Vec<Option<f64>>)]) -> (Vec<Mark>, Point) {
        let middle = self.middle(row.min(self.rows.saturating_sub(1)));
        let (low, high) = self.across;
        let mut marks = vec![if lines.is_empty() && !self.to_edges && self.band() > GAP {
            let (start, end) = (middle - self.band() / 2.0, middle + self.band() / 2.0);
            Mark::wash(
                Path::of(|path| path.rectangle(self.point(start, low), self.point(end, high))),
                Paint::Text,
                0.07,
            )
        } else {
            let rule = Path::of(|path| path.line([low, high].map(|level| self.point(middle.floor() + 0.5, level))));
            Mark::stroke(rule, Paint::FaintText, 1.0)
        }];
        for (paint, level) in lines.iter().filter_map(|(paint, levels)| Some((*paint, (*levels.get(row)?)?))) {
            let dot = |radius| Path::of(|path| path.dot((middle, level), radius));
            marks.extend([Mark::fill(dot(6.0), Paint::Surface), Mark::wash(dot(4.0), paint, 1.0)]);
        }
        (marks, self.point(middle, high))
    }
}

/// A bar's length and an area's size mean something only from zero.
fn scale(chart: &Chart, viewing: &Viewing, intervals: f64) -> Scale {
    let values = chart.shown(viewing).flat_map(|(_, series)| series.numbers());
    Scale::new(values, matches!(chart.kind, Kind::Bar | Kind::Area), intervals, viewing.notation)
}

pub(super) fn widest(texts: &[String]) -> f64 {
    texts.iter().map(|text| text_width(text)).fold(0.0, f64::max)
}

/// Rounds a large step up to one digit and zeros, so that labels which count come out even.
fn round_step(step: usize) -> usize {
    let unit = 10_usize.pow(step.max(1).ilog10());
    step.max(1).div_ceil(unit) * unit
}

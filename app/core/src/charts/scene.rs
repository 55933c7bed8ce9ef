//! A chart as it is drawn: marks in CSS pixels, and the way from a point back to the data.

use super::{frame::Frame, pie::Ring};
use std::fmt::Write;

pub(super) const FONT_SIZE: f64 = 12.0;
/// The theme has this many colours for series. Further lines are told apart by dashes, and further bars by tint.
pub(super) const COLOURS: usize = 8;

pub(super) type Point = (f64, f64);

#[derive(Debug, Clone, PartialEq)]
pub struct Scene {
    pub width: f64,
    pub height: f64,
    pub marks: Vec<Mark>,
    /// What the reader should know about how it was drawn.
    pub note: Option<String>,
    pub(super) stops: Stops,
}

/// The places at which the crosshair can rest.
#[derive(Debug, Clone, PartialEq)]
pub(super) enum Stops {
    /// Each label. For each line there is the colour and, by label, the height at which it has a dot.
    Labels(Frame, Vec<(Paint, Vec<Option<f64>>)>),
    Slices(Ring),
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Paint {
    Series(usize),
    Rising,
    Falling,
    Grid,
    Baseline,
    Text,
    FaintText,
    Surface,
}

#[derive(Debug, Clone, PartialEq)]
pub enum Mark {
    Fill {
        path: String,
        paint: Paint,
        opacity: f64,
    },
    Stroke {
        path: String,
        paint: Paint,
        width: f64,
    },
    /// `at` is at half the height of the text.
    Label {
        at: Point,
        text: String,
        anchor: Anchor,
        paint: Paint,
    },
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Anchor {
    Start,
    Middle,
    End,
}

/// A mark in SVG's terms, for the page and for a file alike.
pub struct Element<'a> {
    pub name: &'static str,
    pub attributes: Vec<(&'static str, String)>,
    pub text: &'a str,
}

impl Scene {
    pub fn stops(&self) -> usize {
        match &self.stops {
            Stops::Labels(frame, _) => frame.rows,
            Stops::Slices(ring) => ring.slices(),
        }
    }

    pub fn stop_at(&self, point: Point) -> Option<usize> {
        match &self.stops {
            Stops::Labels(frame, _) => Some(frame.row_at(point)),
            Stops::Slices(ring) => ring.slice_at(point),
        }
    }

    /// The marks that point out a stop, and the point beside which its reading goes.
    pub fn crosshair(&self, stop: usize) -> (Vec<Mark>, Point) {
        match &self.stops {
            Stops::Labels(frame, lines) => frame.crosshair(stop, lines),
            Stops::Slices(ring) => ring.highlight(stop),
        }
    }
}

impl Paint {
    /// The theme's variable for its colour.
    pub fn variable(self) -> String {
        match self {
            Self::Series(place) => return format!("--series-{}", place % COLOURS + 1),
            Self::Rising => "--good",
            Self::Falling => "--bad",
            Self::Grid => "--line",
            Self::Baseline => "--line-strong",
            Self::Text => "--text",
            Self::FaintText => "--text-faint",
            Self::Surface => "--surface",
        }
        .into()
    }

    /// How often the colours have been used up before this series.
    pub fn round(self) -> usize {
        if let Self::Series(place) = self { place / COLOURS } else { 0 }
    }
}

impl Mark {
    pub(super) fn fill(path: Path, paint: Paint) -> Self {
        Self::Fill { path: path.0, paint, opacity: [1.0, 0.6, 0.3].get(paint.round()).copied().unwrap_or(1.0) }
    }

    pub(super) fn wash(path: Path, paint: Paint, opacity: f64) -> Self {
        Self::Fill { path: path.0, paint, opacity }
    }

    pub(super) fn stroke(path: Path, paint: Paint, width: f64) -> Self {
        Self::Stroke { path: path.0, paint, width }
    }

    pub(super) fn label(at: Point, text: String, anchor: Anchor) -> Self {
        Self::Label { at, text, anchor, paint: Paint::FaintText }
    }

    pub fn element(&self, colour: &dyn Fn(Paint) -> String) -> Element<'_> {
        match self {
            Self::Fill { path, paint, opacity } => {
                let attributes = vec![("d", path.clone()), ("fill", colour(*paint)), ("opacity", opacity.to_string())];
                Element { name: "path", attributes, text: "" }
            }
            Self::Stroke { path, paint, width } => {
                let mut attributes = vec![
                    ("d", path.clone()),
                    ("fill", "none".into()),
                    ("stroke", colour(*paint)),
                    ("stroke-width", width.to_string()),
                    ("stroke-linejoin", "round".into()),
                ];
                let dashes = ["", "6 3", "2 3"].get(paint.round()).filter(|dashes| !dashes.is_empty());
                attributes.extend(dashes.map(|dashes| ("stroke-dasharray", (*dashes).into())));
                Element { name: "path", attributes, text: "" }
            }
            Self::Label { at: (x, y), text, anchor, paint } => {
                let anchor = match anchor {
                    Anchor::Start => "start",
                    Anchor::Middle => "middle",
                    Anchor::End => "end",
                };
                let attributes = vec![
                    ("x", x.round().to_string()),
                    ("y", (y + FONT_SIZE / 3.0).round().to_string()),
                    ("text-anchor", anchor.into()),
                    ("font-size", FONT_SIZE.to_string()),
                    ("fill", colour(*paint)),
                ];
                Element { name: "text", attributes, text }
            }
        }
    }
}

/// SVG path data, to a tenth of a pixel.
#[derive(Default)]
pub(super) struct Path(String);

impl Path {
    fn step(&mut self, command: &str, (x, y): Point) {
        _ = write!(self.0, "{command}{} {}", (x * 10.0).round() / 10.0, (y * 10.0).round() / 10.0);
    }

    pub fn line(&mut self, points: impl IntoIterator<Item = Point>) {
        for (place, point) in points.into_iter().enumerate() {
            self.step(if place == 0 { "M" } else { "L" }, point);
        }
    }

    pub fn rectangle(&mut self, (left, top): Point, (right, bottom): Point) {
        self.line([(left, top), (right, top), (right, bottom), (left, bottom)]);
        self.0.push('Z');
    }

    pub fn dot(&mut self, (x, y): Point, radius: f64) {
        self.step("M", (x - radius, y));
        self.arc(radius, true, (x + radius, y));
        self.arc(radius, true, (x - radius, y));
    }

    pub fn line_to(&mut self, point: Point) {
        self.step("L", point);
    }

    /// At most half a turn.
    pub fn arc(&mut self, radius: f64, clockwise: bool, to: Point) {
        self.step(&format!("A{radius} {radius} 0 0 {} ", u8::from(clockwise)), to);
    }

    pub fn of(draw: impl FnOnce(&mut Self)) -> Self {
        let mut path = Self::default();
        draw(&mut path);
        path
    }
}

pub(super) fn usable_width(width: f64) -> f64 {
    if width.is_nan() { 640.0 } else { width.clamp(200.0, 4000.0).floor() }
}

/// The core has no fonts, so this is a guess on the wide side.
pub(super) fn text_width(text: &str) -> f64 {
    text.chars().map(letter_width).sum()
}

fn letter_width(letter: char) -> f64 {
    FONT_SIZE
        * match letter {
            ' ' | '.' | ',' | ':' | '\'' | 'i' | 'j' | 'l' | 'I' => 0.32,
            '-' | '/' | 'f' | 'r' | 't' => 0.42,
            'm' | 'w' | 'M' | 'W' | '%' | '…' => 0.95,
            'A'..='Z' => 0.72,
            '\u{2E80}'.. => 1.1,
            _ => 0.62,
        }
}

/// Shortened, if need be, to fit in `room`.
pub(super) fn clipped(text: &str, room: f64) -> String {
    if text_width(text) <= room {
        return text.into();
    }
    let mut used = letter_width('…');
    let fits = |letter: &char| {
        used += letter_width(*letter);
        used <= room
    };
    text.chars().take_while(fits).chain(['…']).collect()
}

//! A chart as an SVG file that needs nothing else: it has its title, legend, background and colours.

use super::{
    Chart, Element, Mark, Paint, Viewing,
    scene::{Anchor, Path, clipped, text_width},
};
use std::fmt::Write;

const MARGIN: f64 = 16.0;
const ROW: f64 = 22.0;

impl Chart {
    pub fn to_svg(&self, viewing: &Viewing, colour: &dyn Fn(Paint) -> String) -> String {
        let scene = self.lay_out(viewing);
        let notes = self.note.map(|note| note.get().to_owned()).into_iter().chain(scene.note.clone());
        let (heading, top) = self.heading(viewing, scene.width, notes);
        let (width, height) = (scene.width + 2.0 * MARGIN, top + scene.height + 2.0 * MARGIN);
        let draw = |marks: &[Mark]| marks.iter().map(|mark| written(&mark.element(colour))).collect::<String>();
        format!(
            "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{width}\" height=\"{height}\" viewBox=\"0 0 {width} {height}\" \
             role=\"img\" font-family=\"system-ui, sans-serif\">\n<title>{}</title>\n\
             <rect width=\"{width}\" height=\"{height}\" fill=\"{}\"/>\n\
             <g transform=\"translate({MARGIN} {MARGIN})\">\n{}<g transform=\"translate(0 {top})\">\n{}</g>\n</g>\n</svg>\n",
            escaped(self.title.as_deref().unwrap_or(self.kind.name().get())),
            escaped(&colour(Paint::Surface)),
            draw(&heading),
            draw(&scene.marks),
        )
    }

    /// What a page shows around the plot, and the height of that.
    fn heading(&self, viewing: &Viewing, width: f64, notes: impl Iterator<Item = String>) -> (Vec<Mark>, f64) {
        let mut marks = Vec::new();
        let mut top = 0.0;
        let title = self.title.clone().map(|title| (title, Paint::Text));
        for (text, paint) in title.into_iter().chain(notes.map(|note| (note, Paint::FaintText))) {
            marks.push(Mark::Label {
                at: (0.0, top + ROW / 2.0),
                text: clipped(&text, width),
                anchor: Anchor::Start,
                paint,
            });
            top += ROW;
        }
        if !self.has_legend() {
            return (marks, top);
        }
        let mut left = 0.0;
        for (place, series) in self.shown(viewing) {
            let name = clipped(&series.name, width / 2.0);
            let length = text_width(&name) + 32.0;
            if left + length > width {
                (left, top) = (0.0, top + ROW);
            }
            let y = top + ROW / 2.0;
            marks.push(Mark::stroke(
                Path::of(|path| path.line([(left, y), (left + 14.0, y)])),
                Paint::Series(place),
                4.0,
            ));
            marks.push(Mark::label((left + 20.0, y), name, Anchor::Start));
            left += length;
        }
        (marks, top + ROW)
    }
}

fn written(Element { name, attributes, text }: &Element) -> String {
    let mut tag = format!("<{name}");
    for (name, value) in attributes {
        _ = write!(tag, " {name}=\"{}\"", escaped(value));
    }
    format!("{tag}>{}</{name}>\n", escaped(text))
}

fn escaped(text: &str) -> String {
    text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;").replace('"', "&quot;")
}

//! Lines and areas.

use super::{
    Chart, Kind, Mark, Paint, Scene, Viewing,
    frame::Frame,
    scene::{Path, Point, Stops},
};

/// Points at least this far apart get a dot each.
const DOTTED_BAND: f64 = 28.0;

pub(super) fn lay_out(chart: &Chart, viewing: &Viewing) -> Scene {
    let (frame, scale) = Frame::upright(chart, viewing);
    let mut marks = frame.axes(chart, &scale);
    let level = |value| frame.level(scale.part(value));
    let lines: Vec<(Paint, Vec<_>)> = (chart.shown(viewing))
        .map(|(place, series)| (Paint::Series(place), series.values.iter().map(|value| value.map(level)).collect()))
        .collect();
    let mut above = Vec::new();
    for (paint, levels) in &lines {
        let (mut line, mut area, mut dots) = <(Path, Path, Path)>::default();
        for run in runs(&frame, levels) {
            let (Some((first, _)), Some((last, _))) = (run.first(), run.last()) else { continue };
            line.line(run.iter().copied());
            area.line(run.iter().copied().chain([(*last, level(0.0)), (*first, level(0.0))]));
            // A value between two gaps has no line to show it.
            if last - first < 1.0 || frame.band() >= DOTTED_BAND {
                run.iter().for_each(|point| dots.dot(*point, 2.5));
            }
        }
        if chart.kind == Kind::Area {
            marks.push(Mark::wash(area, *paint, if lines.len() > 1 { 0.12 } else { 0.18 }));
        }
        let width = if frame.band() < 2.0 { 1.25 } else { 2.0 };
        above.extend([Mark::stroke(line, *paint, width), Mark::wash(dots, *paint, 1.0)]);
    }
    marks.append(&mut above);
    Scene { width: frame.width, height: frame.height, marks, note: None, stops: Stops::Labels(frame, lines) }
}

/// The stretches between gaps. Of the points that share a pixel only the highest and the lowest are kept, so the
/// path's size follows the width, and no spike is lost.
fn runs(frame: &Frame, levels: &[Option<f64>]) -> Vec<Vec<Point>> {
    let size = frame.rows_in(1.0);
    let mut runs = vec![Vec::new()];
    for (place, column) in levels.chunks(size).enumerate() {
        let points = (place * size..).zip(column).filter_map(|(row, level)| Some((frame.middle(row), (*level)?)));
        let by_level = |one: &Point, other: &Point| one.1.total_cmp(&other.1);
        match (points.clone().min_by(by_level).zip(points.max_by(by_level)), runs.last_mut()) {
            (Some((top, bottom)), Some(run)) if top == bottom => run.push(top),
            (Some((top, bottom)), Some(run)) => {
                run.extend(if top.0 < bottom.0 { [top, bottom] } else { [bottom, top] })
            }
            _ => runs.push(Vec::new()),
        }
    }
    runs
}

//! Finds the lines from which the parser can start afresh, whatever text is still to come.
//!
//! Only a finished line qualifies: `#` is a heading until it becomes `#1`, which continues the paragraph above.

use std::ops::Range;

use pulldown_cmark::{CodeBlockKind, Event, Tag};

use super::blocks::Events;
use super::source::Source;

/// A line at which the parser has no block open.
pub(super) struct Restart {
    pub line: usize,
    pub blocks_before: usize,
}

/// The shape of the top level of a source, in lines.
pub(super) struct Outline {
    /// In order, and all past the first line.
    pub restarts: Vec<Restart>,
    /// The last block, if the last restart is at its start.
    pub open: Option<Shape>,
}

pub(super) struct Shape {
    pub kind: Kind,
    pub line: usize,
    /// The line of each item of a list, or of each row of a table with its head.
    pub parts: Vec<usize>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Kind {
    Fence,
    Table,
    /// A block with no marker at its start. Such a line may belong to the link definition above it.
    Unmarked,
    Marked,
}

impl Outline {
    pub fn new<'a>(source: &Source, events: &Events, definitions: impl Iterator<Item = &'a Range<usize>>) -> Self {
        let mut shapes = shapes(source, events);
        let mut restarts = Vec::new();
        let mut definitions = definition_restarts(source, definitions).into_iter().peekable();
        for (blocks_before, shape) in shapes.iter().enumerate() {
            while let Some(line) = definitions.next_if(|line| *line < shape.line) {
                restarts.push(Restart { line, blocks_before });
            }
            if shape.is_restart(source) {
                restarts.push(Restart { line: shape.line, blocks_before });
            }
        }
        restarts.extend(definitions.map(|line| Restart { line, blocks_before: shapes.len() }));
        restarts.retain(|restart| !source.is_in_math(restart.line));
        let open = shapes.pop().filter(|shape| restarts.last().is_some_and(|restart| restart.line == shape.line));
        restarts.retain(|restart| restart.line > 0);
        Self { restarts, open }
    }
}

impl Shape {
    fn is_restart(&self, source: &Source) -> bool {
        let finished = |line| line < source.unfinished_line();
        let interrupts = match self.kind {
            Kind::Fence | Kind::Marked => true,
            Kind::Table => source.line(self.line).starts_with('|') && finished(self.line + 1),
            Kind::Unmarked => false,
        };
        finished(self.line) && (interrupts || follows_blank(source, self.line))
    }
}

fn follows_blank(source: &Source, line: usize) -> bool {
    line == 0 || source.line(line - 1).bytes().all(|byte| matches!(byte, b' ' | b'\t' | b'\n'))
}

fn shapes(source: &Source, events: &Events) -> Vec<Shape> {
    let mut shapes: Vec<Shape> = Vec::new();
    let mut depth = 0_usize;
    for (event, span) in events {
        match (depth, event) {
            (0, _) => {
                shapes.push(Shape { kind: kind(source, event, span), line: source.line_at(span.start), parts: vec![] });
            }
            (1, Event::Start(Tag::Item | Tag::TableHead | Tag::TableRow)) => {
                if let Some(shape) = shapes.last_mut() {
                    shape.parts.push(source.line_at(span.start));
                }
            }
            _ => {}
        }
        depth = depth_after(depth, event);
    }
    shapes
}

pub(super) fn depth_after(depth: usize, event: &Event) -> usize {
    match event {
        Event::Start(_) => depth + 1,
        Event::End(_) => depth.saturating_sub(1),
        _ => depth,
    }
}

fn kind(source: &Source, event: &Event, span: &Range<usize>) -> Kind {
    let one_line = || source.line_at(span.start) == source.line_at(span.end.saturating_sub(1));
    match event {
        Event::Start(Tag::CodeBlock(CodeBlockKind::Fenced(_))) => Kind::Fence,
        Event::Start(Tag::Table(_)) => Kind::Table,
        Event::Start(Tag::Heading { .. }) if one_line() => Kind::Marked,
        Event::Start(Tag::List(_) | Tag::BlockQuote(_)) | Event::Rule => Kind::Marked,
        _ => Kind::Unmarked,
    }
}

/// Definitions make no block, so without these a long run of them would be parsed again and again.
fn definition_restarts<'a>(source: &Source, spans: impl Iterator<Item = &'a Range<usize>>) -> Vec<usize> {
    let mut lines = Vec::new();
    let mut next_in_run = 0;
    for span in spans {
        let (first, last) = (source.line_at(span.start), source.line_at(span.end));
        let at_top_level =
            source.line(first).starts_with('[') && (first == next_in_run || follows_blank(source, first));
        if at_top_level && last < source.unfinished_line() {
            lines.push(first);
            next_in_run = last + 1;
        }
    }
    lines
}

//! A markdown text cut at its headings, and how a section is found again after the text has changed. Texts here are
//! plain: their lines end in `\n`, and they have no byte-order mark.

use pulldown_cmark::{Event, Parser, Tag, TagEnd};
use serde::{Deserialize, Serialize};
use std::ops::Range;

pub struct Outline<'a> {
    pub text: &'a str,
    pub sections: Vec<Section<'a>>,
}

/// A heading and what follows it up to the next heading of any level, without the blank lines at the end.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Section<'a> {
    /// Zero for what comes before the first heading.
    pub level: usize,
    pub title: String,
    pub text: &'a str,
    pub start: usize,
    /// Where the heading's last line ends.
    pub body: usize,
}

impl Section<'_> {
    pub fn range(&self) -> Range<usize> {
        self.start..self.start + self.text.len()
    }

    pub fn body_text(&self) -> &str {
        self.text.get(self.body - self.start..).unwrap_or_default()
    }
}

impl<'a> Outline<'a> {
    pub fn of(text: &'a str) -> Self {
        let first_line = line_start(text, text.len() - text.trim_start().len());
        let mut sections =
            vec![Section { level: 0, title: String::new(), text: "", start: first_line, body: first_line }];
        sections.extend(headings(text));
        let mut end = text.len();
        for section in sections.iter_mut().rev() {
            section.text = without_blank_end(text.get(section.start..end).unwrap_or_default());
            end = section.start;
        }
        sections.retain(|section| !section.text.is_empty());
        Self { text, sections }
    }

    pub fn anchor(&self, place: usize) -> Option<Anchor> {
        let own = self.sections.get(place)?;
        let namesakes = self.namesakes(own.level, &own.title);
        Some(Anchor {
            level: own.level,
            title: own.title.clone(),
            text: own.text.into(),
            rank: namesakes.iter().position(|(other, _)| *other == place)?,
            namesakes: namesakes.len(),
            unique: namesakes.iter().filter(|(_, other)| other.text == own.text).count() == 1,
        })
    }

    /// Where in doubt, it is `Gone`: a guess could overwrite another section.
    pub fn find(&self, anchor: &Anchor) -> Found {
        let namesakes = self.namesakes(anchor.level, &anchor.title);
        let ranked = namesakes.get(anchor.rank).filter(|_| namesakes.len() == anchor.namesakes);
        let same: Vec<_> = namesakes.iter().filter(|(_, section)| section.text == anchor.text).collect();
        match (ranked, same.as_slice()) {
            (Some((place, section)), _) if section.text == anchor.text => Found::Same(*place),
            (_, [(place, _)]) if anchor.unique => Found::Same(*place),
            (Some((place, section)), _) if starts_with_lines(section.text, &anchor.text) => Found::Grown(*place),
            (Some((place, _)), _) => Found::Changed(*place),
            (None, _) => Found::Gone,
        }
    }

    /// The section that holds a line, counted from one.
    pub fn at_line(&self, line: usize) -> Option<usize> {
        let offset: usize = self.text.split_inclusive('\n').take(line.saturating_sub(1)).map(str::len).sum();
        self.sections.iter().position(|section| offset < section.range().end)
    }

    fn namesakes(&self, level: usize, title: &str) -> Vec<(usize, &Section<'a>)> {
        self.sections.iter().enumerate().filter(|(_, other)| other.level == level && other.title == title).collect()
    }
}

/// A section as the user saw it. It is a part of the stored form of a draft.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Anchor {
    level: usize,
    pub title: String,
    pub text: String,
    /// Its place among the sections with the same heading, and their number.
    rank: usize,
    namesakes: usize,
    /// None of the others said the same.
    unique: bool,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Found {
    Same(usize),
    /// Lines were added at its end, as agents mostly do.
    Grown(usize),
    Changed(usize),
    Gone,
}

impl Found {
    pub fn place(self) -> Option<usize> {
        match self {
            Self::Same(place) | Self::Grown(place) | Self::Changed(place) => Some(place),
            Self::Gone => None,
        }
    }
}

/// Those of the text itself: not one in a quote, a list, code or front matter.
fn headings(text: &str) -> Vec<Section<'_>> {
    let skipped = front_matter(text);
    let (mut found, mut open, mut depth) = (Vec::new(), None, 0_usize);
    for (event, range) in Parser::new(text.get(skipped..).unwrap_or_default()).into_offset_iter() {
        match (event, &mut open) {
            (Event::Start(Tag::Heading { level, .. }), _) if depth == 0 => {
                let start = line_start(text, skipped + range.start);
                let body = start + without_blank_end(text.get(start..skipped + range.end).unwrap_or_default()).len();
                (open, depth) =
                    (Some(Section { level: level as usize, title: String::new(), text: "", start, body }), 1);
            }
            (Event::Start(_), _) => depth += 1,
            (Event::End(tag), _) => {
                depth = depth.saturating_sub(1);
                found.extend(open.take_if(|_| matches!(tag, TagEnd::Heading(_))));
            }
            (Event::Text(words) | Event::Code(words), Some(section)) => section.title.push_str(&words),
            (Event::SoftBreak, Some(section)) => section.title.push(' '),
            _ => {}
        }
    }
    found
}

/// Its length. Markdown would take its closing line for the underline of a heading.
fn front_matter(text: &str) -> usize {
    let block = text
        .strip_prefix("---\n")
        .and_then(|rest| rest.split_once("\n---\n").or_else(|| Some((rest.strip_suffix("\n---")?, ""))));
    let is_data = |fields: &str| fields.lines().next().is_some_and(|line| line.contains(':') && !line.starts_with('#'));
    block.filter(|(fields, _)| is_data(fields)).map_or(0, |(_, rest)| text.len() - rest.len())
}

fn line_start(text: &str, offset: usize) -> usize {
    text.get(..offset).and_then(|before| before.rfind('\n')).map_or(0, |end| end + 1)
}

/// Spaces at the end of the last line that is not blank stay.
pub(super) fn without_blank_end(text: &str) -> &str {
    let last = text.trim_end().len();
    let spaces = text.get(last..).and_then(|rest| rest.split('\n').next()).map_or(0, str::len);
    text.get(..last + spaces).filter(|_| last > 0).unwrap_or_default()
}

pub(super) fn starts_with_lines(text: &str, lines: &str) -> bool {
    text.strip_prefix(lines).is_some_and(|rest| rest.is_empty() || rest.starts_with('\n'))
}

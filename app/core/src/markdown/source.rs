//! Text made ready for the parser, and the way back from an offset in it to a line of the original.
//!
//! Where we read a text differently from pulldown-cmark, a stand-in letter is put in to steer it, and is taken out of
//! whatever comes back.

use super::math::{self, Masker};
use super::target::after_prefix;

/// A noncharacter: neither space nor punctuation to the parser, and not meant to occur in text.
const STAND_IN: char = '\u{FDD0}';

pub(super) struct Source {
    pub text: String,
    /// The last line is the unfinished one, even when empty.
    lines: Vec<Line>,
}

struct Line {
    start: usize,
    origin: usize,
    in_math: bool,
}

impl Source {
    /// `body` begins at `origin` in the document. The whole lines of `prelude` go before it, and count as being there.
    pub fn new(prelude: &str, body: &str, origin: usize) -> Self {
        let mut source = Self { text: String::with_capacity(prelude.len() + body.len()), lines: Vec::new() };
        source.push_lines(prelude, origin);
        source.lines.pop();
        source.lines.iter_mut().for_each(|line| line.origin = origin);
        source.push_lines(body, origin);
        source
    }

    fn push_lines(&mut self, mut text: &str, origin: usize) {
        let end = origin + text.len();
        let mut masker = Masker::default();
        loop {
            self.lines.push(Line { start: self.text.len(), origin: end - text.len(), in_math: masker.is_open() });
            let (line, rest) = split_line(text);
            push_line(&mut self.text, &masker.line(line));
            let Some(rest) = rest else { return };
            self.text.push('\n');
            text = rest;
        }
    }

    pub fn line_at(&self, offset: usize) -> usize {
        self.lines.partition_point(|line| line.start <= offset).saturating_sub(1)
    }

    /// Where a line begins in the document.
    pub fn origin(&self, line: usize) -> usize {
        self.lines.get(line).or(self.lines.last()).map_or(0, |line| line.origin)
    }

    /// A formula is open where the line begins, so it would read differently if the parser started there.
    pub fn is_in_math(&self, line: usize) -> bool {
        self.lines.get(line).is_some_and(|line| line.in_math)
    }

    /// The first line that more text could still change.
    pub fn unfinished_line(&self) -> usize {
        self.lines.len().saturating_sub(1)
    }

    /// The text from the start of one finished line to the start of a later line.
    pub fn between(&self, first: usize, end: usize) -> &str {
        let range = self.lines.get(first).zip(self.lines.get(end)).map(|(first, end)| first.start..end.start);
        range.and_then(|range| self.text.get(range)).unwrap_or_default()
    }

    pub fn line(&self, line: usize) -> &str {
        self.between(line, line + 1)
    }
}

/// The first line, and what follows its line break if it has one.
pub(super) fn split_line(text: &str) -> (&str, Option<&str>) {
    match text.bytes().position(|byte| matches!(byte, b'\n' | b'\r')).and_then(|end| text.split_at_checked(end)) {
        Some((line, rest)) => (line, rest.strip_prefix("\r\n").or(rest.get(1..))),
        None => (text, None),
    }
}

/// Text from the parser, as its author wrote it.
pub(super) fn restore(text: &str) -> String {
    let text = math::unmask(text);
    if text.contains(STAND_IN) { text.replace(STAND_IN, "") } else { text.into_owned() }
}

pub(super) fn is_line_break_tag(html: &str) -> bool {
    after_prefix(html, "<br").is_some_and(|rest| matches!(rest.trim_ascii_start(), ">" | "/>"))
}

fn push_line(out: &mut String, line: &str) {
    let mut chars = line.chars().peekable();
    let mut before = ' ';
    let mut in_address = false;
    while let Some(c) = chars.next() {
        if matches!(c, '*' | '_' | '~') {
            let mut length = 1;
            while chars.next_if_eq(&c).is_some() {
                length += 1;
            }
            let after = chars.peek().copied().unwrap_or(' ');
            let emphasis = c == '*' || (c == '~' && length == 2);
            // In `https://example.com/__init__.py` the underscores belong to the address.
            let part_of_address = c == '_' && in_address && after.is_ascii_alphanumeric();
            out.extend((part_of_address || (emphasis && needs_letter(before, after))).then_some(STAND_IN));
            out.extend(std::iter::repeat_n(c, length));
            out.extend((emphasis && needs_letter(after, before)).then_some(STAND_IN));
        } else {
            out.push(if matches!(c, '\0' | STAND_IN) { char::REPLACEMENT_CHARACTER } else { c });
            if c == '\\' {
                out.extend(chars.next_if(char::is_ascii_punctuation));
            }
            in_address = match c {
                '/' => in_address || out.ends_with("://"),
                ')' | '>' | ']' | '`' | '|' => false,
                _ => in_address && c.is_ascii_graphic(),
            };
        }
        before = c;
    }
    // Alone on a line, `<br>` would open an HTML block and take the markdown below it along.
    if is_line_break_tag(line.trim_start_matches(|c: char| c != '<' && c != '[').trim_ascii_end()) {
        out.insert(out.trim_ascii_end().len(), STAND_IN);
    }
}

/// CommonMark wants a space outside a delimiter that has punctuation inside, but CJK text has no spaces.
fn needs_letter(inside: char, outside: char) -> bool {
    // A letter next to an underscore would stop that from being a delimiter itself.
    (is_cjk(inside) || is_cjk(outside))
        && outside.is_alphanumeric()
        && !(inside.is_alphanumeric() || inside.is_whitespace() || inside == '_')
}

/// Han, kana, Hangul and Bopomofo, with their punctuation and full-width forms.
pub(super) fn is_cjk(c: char) -> bool {
    matches!(
        u32::from(c),
        0x1100..=0x11FF
            | 0x2E80..=0xA4CF
            | 0xAC00..=0xD7FF
            | 0xF900..=0xFAFF
            | 0xFE10..=0xFE1F
            | 0xFE30..=0xFE6F
            | 0xFF00..=0xFFEF
            | 0x20000..=0x3FFFF
    )
}

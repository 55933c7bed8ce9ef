//! Hides formulas from the markdown parser, which would take their `_`, `*`, `\` and `|` for its own.
//!
//! A formula is put between two marks, and each punctuation sign in it is spelled in letters. Where the marks come back
//! in running text they make a formula. Anywhere else, as in code, the text is put back as it was.

mod delimiters;

use std::borrow::Cow;

use super::{Formula, source::restore};
use delimiters::{Delimiter, Found};

// Noncharacters, which the parser takes for letters.
const START: char = '\u{FDD1}';
const END: char = '\u{FDD2}';
const SIGN: char = '\u{FDD3}';
/// With punctuation outside, emphasis next to a formula works as it does next to the formula's own delimiters.
const OPENING: &str = "$\u{FDD1}";
const CLOSING: &str = "\u{FDD2}$";

/// Masks a text line by line. It never looks ahead, so a finished line keeps its meaning while a reply grows.
#[derive(Default)]
pub(super) struct Masker {
    open: Option<Open>,
}

/// A display formula that goes on in the next line.
#[derive(Clone, Copy)]
struct Open {
    delimiter: Delimiter,
    /// How many `>` begin each of its lines.
    quotes: usize,
}

impl Masker {
    pub fn is_open(&self) -> bool {
        self.open.is_some()
    }

    pub fn line<'a>(&mut self, line: &'a str) -> Cow<'a, str> {
        // Each mark begins with this byte.
        if !self.is_open() && !line.bytes().any(|byte| matches!(byte, b'$' | b'\\' | 0xEF)) {
            return line.into();
        }
        let line = line.replace([START, END, SIGN], "\u{FFFD}");
        let mut masked = String::with_capacity(line.len());
        let mut at = self.carry_on(&line, &mut masked);
        while let Some(Found { span, unclosed }) = delimiters::find(&line, at) {
            let before = line.get(at..span.start).unwrap_or_default();
            masked.extend([before, OPENING]);
            spell(line.get(span.clone()).unwrap_or_default(), &mut masked);
            match unclosed {
                Some(delimiter) => self.open = Some(Open { delimiter, quotes: quotes_before(&line) }),
                None => masked.push_str(CLOSING),
            }
            at = span.end;
        }
        masked.push_str(line.get(at..).unwrap_or_default());
        masked.into()
    }

    /// Masks as much of the line as belongs to the open formula, and returns how much that is.
    fn carry_on(&mut self, line: &str, masked: &mut String) -> usize {
        let Some(open) = self.open.take() else { return 0 };
        let unquoted = (0..open.quotes).fold(line, |rest, _| rest.trim_ascii_start().strip_prefix('>').unwrap_or(rest));
        let body = unquoted.trim_ascii_start();
        // What looked like an opening may have been code, whose end must not be hidden.
        if body.is_empty() || body.contains('`') || body.contains("~~~") {
            return 0;
        }
        let margin = line.len() - body.len();
        let length = open.delimiter.end_in(body);
        masked.push_str(line.get(..margin).unwrap_or_default());
        spell(length.and_then(|length| body.get(..length)).unwrap_or(body), masked);
        match length {
            Some(_) => masked.push_str(CLOSING),
            None => self.open = Some(open),
        }
        margin + length.unwrap_or(body.len())
    }
}

fn quotes_before(line: &str) -> usize {
    line.chars().take_while(|c| delimiters::is_margin(*c)).filter(|c| *c == '>').count()
}

const SIGNS: &str = r##"!"#$%&'()*+,-./:;<=>?@[\]^_`{|}~"##;
const LETTERS: &str = "abcdefghijklmnopqrstuvwxyzABCDEF";

fn translate(c: char, from: &str, to: &str) -> Option<char> {
    to.as_bytes().get(from.find(c)?).map(|byte| char::from(*byte))
}

fn spell(formula: &str, masked: &mut String) {
    for c in formula.chars() {
        match translate(c, SIGNS, LETTERS) {
            Some(letter) => masked.extend([SIGN, letter]),
            None => masked.push(c),
        }
    }
}

pub(super) fn unmask(masked: &str) -> Cow<'_, str> {
    if !masked.as_bytes().contains(&0xEF) {
        return masked.into();
    }
    let mut text = String::with_capacity(masked.len());
    let mut chars = masked.chars().peekable();
    while let Some(c) = chars.next() {
        match c {
            '$' if chars.peek() == Some(&START) => {}
            START => {}
            END => _ = chars.next_if_eq(&'$'),
            SIGN => text.extend(chars.next().and_then(|letter| translate(letter, LETTERS, SIGNS))),
            _ => text.push(c),
        }
    }
    text.into()
}

/// Whether the last mark in the text opens a formula, if it has any.
pub(super) fn is_open_after(masked: &str) -> Option<bool> {
    masked.chars().rfind(|c| matches!(*c, START | END)).map(|mark| mark == START)
}

/// The first whole formula, with the masked text before and after it.
pub(super) fn split(masked: &str) -> Option<(&str, Formula, &str)> {
    let (upto, after) = masked.split_once(CLOSING)?;
    let (before, inside) = upto.rsplit_once(OPENING)?;
    let written = restore(inside);
    let delimiter = Delimiter::at(&written)?;
    let source = written.strip_prefix(delimiter.opening)?.strip_suffix(delimiter.closing)?;
    Some((before, Formula { source: source.trim().into(), display: delimiter.display }, after))
}

//! Reduces text to the form in which it is compared, where case, accents, width and spacing make no difference.

use std::{cell::RefCell, collections::BTreeMap, ops::Range, rc::Rc};

#[derive(Clone)]
pub struct Folder {
    decompose: fn(char) -> String,
    known: Rc<RefCell<BTreeMap<char, Box<str>>>>,
}

impl Folder {
    /// `decompose` gives a character's NFKD form. A browser has the tables, so the app need not carry them.
    pub fn new(decompose: fn(char) -> String) -> Self {
        Self { decompose, known: Rc::default() }
    }

    pub fn fold(&self, text: &str) -> String {
        let mut folded = String::with_capacity(text.len());
        text.chars().for_each(|c| self.push(c, &mut folded));
        folded
    }

    /// Where the folded `terms` are in `text`, in order, with overlaps joined.
    pub fn spans(&self, text: &str, terms: &[String]) -> Vec<Range<usize>> {
        self.trace(text, |folded| {
            let places = terms.iter().filter(|term| !term.is_empty()).flat_map(|term| folded.match_indices(term));
            places.map(|(at, term)| at..at + term.len()).collect()
        })
    }

    /// Lets `find` pick ranges of the folded text, and gives the ranges of `text` that they come from.
    pub(super) fn trace(&self, text: &str, find: impl Fn(&str) -> Vec<Range<usize>>) -> Vec<Range<usize>> {
        let (mut folded, mut origins) = (String::with_capacity(text.len()), Vec::with_capacity(text.len()));
        for (at, c) in text.char_indices() {
            self.push(c, &mut folded);
            origins.resize(folded.len(), at);
        }
        let mut found = find(&folded);
        found.sort_unstable_by_key(|range| range.start);
        let mut spans: Vec<Range<usize>> = Vec::new();
        for range in found {
            let (Some(start), Some(last)) = (origins.get(range.start), origins.get(range.end.saturating_sub(1))) else {
                continue;
            };
            // Up to the next character that counts, so that a letter keeps its accents.
            let end = origins.iter().skip(range.end).find(|origin| *origin > last).map_or(text.len(), |next| *next);
            match spans.last_mut() {
                Some(before) if before.end > *start => before.end = before.end.max(end),
                _ => spans.push(*start..end),
            }
        }
        spans
    }

    /// The offset in `text` of the character that gave the folded byte at `offset`.
    pub(super) fn origin(&self, text: &str, offset: usize) -> usize {
        let mut folded = String::new();
        let mut passes = |c| {
            self.push(c, &mut folded);
            folded.len() > offset
        };
        text.char_indices().find(|(_, c)| passes(*c)).map_or(text.len(), |(at, _)| at)
    }

    #[inline(always)]
    fn push(&self, c: char, folded: &mut String) {
        match c {
            '!'..='~' | '\u{4e00}'..='\u{9fff}' => folded.push(c.to_ascii_lowercase()),
            _ if c.is_whitespace() => push_space(folded),
            _ => match &**self.known.borrow_mut().entry(c).or_insert_with(|| self.reduce(c)) {
                " " => push_space(folded),
                reduced => folded.push_str(reduced),
            },
        }
    }

    fn reduce(&self, c: char) -> Box<str> {
        let mut reduced = String::new();
        for c in (self.decompose)(c).chars().flat_map(char::to_lowercase).filter(|c| !is_optional(*c)) {
            match c {
                'ß' => reduced.push_str("ss"),
                'æ' => reduced.push_str("ae"),
                'œ' => reduced.push_str("oe"),
                _ => reduced.push(plainer(c)),
            }
        }
        reduced.into()
    }
}

fn push_space(folded: &mut String) {
    if folded.as_bytes().last() != Some(&b' ') {
        folded.push(' ');
    }
}

/// Marks that people leave out when they type. Indic and Thai vowel signs are not among them.
fn is_optional(c: char) -> bool {
    let accent = matches!(c as u32, 0x300..=0x36f | 0x1ab0..=0x1aff | 0x1dc0..=0x1dff | 0x20d0..=0x20ff);
    let hebrew = matches!(c as u32, 0x591..=0x5bd | 0x5bf | 0x5c1 | 0x5c2 | 0x5c4 | 0x5c5 | 0x5c7);
    let arabic = matches!(c as u32, 0x610..=0x61a | 0x61c | 0x640 | 0x64b..=0x65f | 0x670 | 0x6d6..=0x6ed);
    let unseen =
        matches!(c as u32, 0xad | 0x200b..=0x200f | 0x202a..=0x202e | 0x2060..=0x2069 | 0xfe00..=0xfe0f | 0xfeff);
    accent || hebrew || arabic || unseen
}

/// Variants that Unicode does not decompose.
fn plainer(c: char) -> char {
    let shifted = |from: char, to: char| char::from_u32(c as u32 - from as u32 + to as u32).unwrap_or(c);
    match c {
        'ø' => 'o',
        'ł' => 'l',
        'đ' => 'd',
        'ħ' => 'h',
        'ı' => 'i',
        'ς' => 'σ',
        'ٱ' => 'ا',
        'ى' | 'ی' => 'ي',
        'ک' => 'ك',
        'ة' => 'ه',
        '‘' | '’' => '\'',
        '“' | '”' => '"',
        '‐' | '–' | '−' => '-',
        '\u{660}'..='\u{669}' => shifted('\u{660}', '0'),
        '\u{6f0}'..='\u{6f9}' => shifted('\u{6f0}', '0'),
        'ァ'..='ヶ' => shifted('ァ', 'ぁ'),
        _ => c,
    }
}

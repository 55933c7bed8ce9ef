//! Lines of code as coloured pieces, with the words that changed marked.

use super::{align, start_of};
use crate::markdown::{Span, Token, highlight};

/// A longer line, as in a minified file, is one plain piece.
const LINE_BYTES: usize = 2000;
const WORD_BUDGET: usize = 10_000;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Piece<'a> {
    pub kind: Token,
    pub text: &'a str,
    pub marked: bool,
}

/// The pieces of each line of `code`.
pub fn paint<'a>(language: &str, code: &'a str) -> Vec<Vec<Piece<'a>>> {
    let mut lines = vec![vec![]];
    for Span { kind, text } in highlight(language, code) {
        for (place, text) in text.split('\n').enumerate() {
            lines.extend((place > 0).then(Vec::new));
            if let Some(line) = lines.last_mut().filter(|_| !text.is_empty()) {
                line.push(Piece { kind, text, marked: false });
            }
        }
    }
    for (pieces, line) in lines.iter_mut().zip(code.split('\n')).filter(|(_, line)| line.len() > LINE_BYTES) {
        *pieces = vec![Piece { kind: Token::Plain, text: line, marked: false }];
    }
    lines
}

/// A line and the one that replaced it. Lines that are hardly alike get no marks, which would only be noise.
pub fn paint_pair<'a>(language: &str, lines: [&'a str; 2]) -> [Vec<Piece<'a>>; 2] {
    let [old, new] = lines.map(|line| paint(language, line).concat());
    if lines.iter().any(|line| line.len() > LINE_BYTES) {
        return [old, new];
    }
    let [old_words, new_words] = lines.map(words);
    let [in_old, in_new] = align::common(&old_words, &new_words, WORD_BUDGET);
    let shared: usize =
        old_words.iter().zip(&in_old).filter(|(_, kept)| **kept).map(|(word, _)| word.trim().len()).sum();
    if shared * 3 < lines.iter().map(|line| line.trim().len()).min().unwrap_or(0) || shared == 0 {
        return [old, new];
    }
    [mark(&old, &old_words, &in_old), mark(&new, &new_words, &in_new)]
}

/// Runs of letters and digits, runs of spaces, and single signs. Scripts that use no spaces go by character.
fn words(mut line: &str) -> Vec<&str> {
    let is_letter = |c: char| c == '_' || (c.is_alphanumeric() && c < '\u{2e80}');
    let mut words = Vec::new();
    while let Some(first) = line.chars().next() {
        let belongs = |c: char| (is_letter(first) && is_letter(c)) || (first.is_whitespace() && c.is_whitespace());
        let length = line.find(|c| !belongs(c)).unwrap_or(line.len()).max(first.len_utf8());
        let Some((word, rest)) = line.split_at_checked(length) else { break };
        words.push(word);
        line = rest;
    }
    words
}

fn mark<'a>(pieces: &[Piece<'a>], words: &[&str], kept: &[bool]) -> Vec<Piece<'a>> {
    let is_changed = |place: Option<usize>| place.and_then(|place| kept.get(place)) == Some(&false);
    // The space between two changed words is marked with them.
    let is_marked = |place: usize, word: &str| {
        is_changed(Some(place)) || (word == " " && is_changed(place.checked_sub(1)) && is_changed(Some(place + 1)))
    };
    let mut bytes =
        words.iter().enumerate().flat_map(|(place, word)| std::iter::repeat_n(is_marked(place, word), word.len()));
    let mut marked = Vec::new();
    for piece in pieces {
        let flags: Vec<bool> = bytes.by_ref().take(piece.text.len()).collect();
        let mut rest = piece.text;
        for run in flags.chunk_by(bool::eq) {
            let text = start_of(rest, run.len());
            rest = rest.strip_prefix(text).unwrap_or_default();
            marked.push(Piece { text, marked: run.contains(&true), ..*piece });
        }
    }
    marked
}

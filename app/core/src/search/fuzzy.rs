//! Picks names by a few of their letters, for the palette.

use super::{Folder, Marked};
use std::{cmp::Reverse, ops::Range};

// What one typed word earns, by how it is found.
const WORD_START: u32 = 100;
const INSIDE: u32 = 70;
const INITIALS: u32 = 60;
const IN_ASIDE: u32 = 50;
const SCATTERED: u32 = 30;
// What a name earns as a whole.
const EXACT: u32 = 1000;
const FAVOURED: u32 = 200;
const TOGETHER: u32 = 20;
const OPENING: u32 = 20;

pub struct Name {
    label: String,
    aside: String,
    favoured: bool,
}

impl Name {
    /// `aside` holds other words that lead to it. A `favoured` name that holds the typed text beats any other that
    /// is not that very text.
    pub fn new(label: &str, aside: &str, favoured: bool, folder: &Folder) -> Self {
        Self { label: folder.fold(label), aside: folder.fold(aside), favoured }
    }

    fn score(&self, typed: &str) -> Option<u32> {
        if typed.is_empty() {
            return Some(0);
        }
        let word = |word| {
            let in_aside = self.aside.contains(word).then_some(IN_ASIDE);
            locate(&self.label, word).map(|(score, _)| score).max(in_aside)
        };
        let words: u32 = typed.split(' ').map(word).sum::<Option<_>>()?;
        let at = self.label.find(typed);
        let earned = [
            (self.label == typed, EXACT),
            (self.favoured && at.is_some(), FAVOURED),
            (at.is_some(), TOGETHER),
            (at == Some(0), OPENING),
        ];
        Some(words + earned.iter().filter(|(earned, _)| *earned).map(|(_, points)| points).sum::<u32>())
    }
}

/// The places of the names that match, the best first. Equals keep their order.
pub fn best_names(names: &[Name], typed: &str, most: usize, folder: &Folder) -> Vec<usize> {
    let typed = folder.fold(typed);
    let score = |(place, name): (usize, &Name)| Some((Reverse(name.score(typed.trim())?), place));
    let mut scored: Vec<_> = names.iter().enumerate().filter_map(score).collect();
    scored.sort_unstable();
    scored.into_iter().take(most).map(|(_, place)| place).collect()
}

pub fn name_marks(label: &str, typed: &str, folder: &Folder) -> Marked {
    let typed = folder.fold(typed);
    let found = |label: &str| {
        typed.split_whitespace().filter_map(|word| locate(label, word)).flat_map(|(_, ranges)| ranges).collect()
    };
    Marked::new(label, &folder.trace(label, found))
}

fn locate(label: &str, word: &str) -> Option<(u32, Vec<Range<usize>>)> {
    let places = || label.match_indices(word).map(|(at, _)| at);
    let whole = |score, at: usize| (score, std::iter::once(at..at + word.len()).collect());
    let at_start = places().find(|at| starts_word(label, *at)).map(|at| whole(WORD_START, at));
    at_start
        .or_else(|| places().next().map(|at| whole(INSIDE, at)))
        .or_else(|| Some((INITIALS, letters(label, word, true)?)))
        .or_else(|| Some((SCATTERED, letters(label, word, false)?)))
}

/// Finds the letters in order, beginning at the start of a word. With `initials`, each run of them begins at one.
fn letters(label: &str, word: &str, initials: bool) -> Option<Vec<Range<usize>>> {
    let mut rest = label.char_indices();
    let mut found: Vec<Range<usize>> = Vec::new();
    for wanted in word.chars() {
        let may_follow = |at| found.last().is_some_and(|last| !initials || last.end == at);
        let (at, _) = rest.find(|(at, c)| *c == wanted && (may_follow(*at) || starts_word(label, *at)))?;
        found.push(at..at + wanted.len_utf8());
    }
    Some(found)
}

/// Scripts from Thai on mostly put no spaces between words, so there one may start anywhere.
fn starts_word(label: &str, at: usize) -> bool {
    let before = label.get(..at).and_then(|before| before.chars().next_back());
    before.is_none_or(|c| !c.is_alphanumeric() || c >= '\u{e00}')
}

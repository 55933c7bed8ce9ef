//! What the scanner needs to know about a language.

#[derive(Clone, Copy)]
pub(super) enum Grammar {
    Code(&'static Syntax),
    Markup,
    Diff,
}

/// Lists of words are separated by spaces, which is far smaller in the binary than a slice of strings.
pub(super) struct Syntax {
    pub keywords: &'static str,
    pub types: &'static str,
    pub line_comments: &'static [&'static str],
    pub block_comment: Option<(&'static str, &'static str)>,
    /// Tried in order, so longer openings go first.
    pub strings: &'static [Quote],
    /// Characters of a word after its first, besides letters, digits and `_`.
    pub word_signs: &'static str,
    /// Characters that give the word after them a kind, as in `$HOME` and `#include`.
    pub sigils: &'static [(u8, super::Token)],
    /// The character that makes the word or string before it a key.
    pub key_sign: Option<u8>,
    pub traits: &'static [Trait],
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Trait {
    /// A word before `(` is a function.
    Calls,
    /// A capitalised word with a small letter in it is a type.
    CapitalTypes,
    /// Keywords and types are in any letter case.
    AnyCase,
    /// `'` encloses one character, and otherwise starts a lifetime or a label.
    Characters,
    /// `/` where a value is due opens a regular expression.
    Patterns,
    /// Text needs no quotes, so `#` within a word opens no comment, and `1.2-rc` is no number.
    BareText,
    /// A quote within a word, as in `it's`, opens no string.
    Apostrophes,
    /// `[name]` at the start of a line heads a section.
    Sections,
    /// `#fff` is a colour, and `a:hover {` is no key.
    Selectors,
}

pub(super) struct Quote {
    pub open: &'static str,
    pub close: &'static str,
    pub escapes: bool,
    pub multiline: bool,
}

impl Quote {
    /// Ends with its line at the latest, and has backslash escapes.
    pub const fn line(mark: &'static str) -> Self {
        Self { open: mark, close: mark, escapes: true, multiline: false }
    }

    /// May span lines, and has backslash escapes.
    pub const fn long(mark: &'static str) -> Self {
        Self { multiline: true, ..Self::line(mark) }
    }

    /// May span lines, and has no escapes.
    pub const fn raw(open: &'static str, close: &'static str) -> Self {
        Self { open, close, escapes: false, multiline: true }
    }
}

impl Syntax {
    pub fn has(&self, wanted: Trait) -> bool {
        self.traits.contains(&wanted)
    }

    pub fn lists(&self, words: &str, word: &str) -> bool {
        let any_case = self.has(Trait::AnyCase);
        (words.as_bytes().split(|byte| *byte == b' ')).any(|listed| {
            if any_case { listed.eq_ignore_ascii_case(word.as_bytes()) } else { listed == word.as_bytes() }
        })
    }
}

//! The scanner for every language that is made of words, strings and comments.

use super::syntax::{Quote, Syntax, Trait};
use super::{Scanner, Token, length_through, length_while, line_length};

/// How far to look for the end of something that may turn out not to be there.
const LOOKAHEAD: usize = 200;
/// Keywords that are followed by the name of a function.
const DEFINERS: [&str; 5] = ["fn ", "def ", "func ", "fun ", "function "];

pub(super) fn scan(scanner: &mut Scanner, syntax: &Syntax) {
    while !scanner.rest().is_empty() {
        let place = Place { syntax, before: scanner.before(), rest: scanner.rest() };
        let found = place.comment().or_else(|| place.string()).or_else(|| place.sign()).or_else(|| place.word());
        let (kind, length) = found.unwrap_or((Token::Plain, 1));
        scanner.take(kind, length);
    }
}

struct Place<'a> {
    syntax: &'a Syntax,
    before: &'a str,
    rest: &'a str,
}

/// A kind of token and its length.
type Found = Option<(Token, usize)>;

impl Place<'_> {
    fn comment(&self) -> Found {
        if let Some((open, close)) = self.syntax.block_comment
            && self.rest.starts_with(open)
        {
            return Some((Token::Comment, length_through(self.rest, open.len(), close)));
        }
        let in_text = self.syntax.has(Trait::BareText) && self.before.ends_with(|c: char| !c.is_ascii_whitespace());
        let opens = !in_text && self.syntax.line_comments.iter().any(|open| self.rest.starts_with(open));
        opens.then(|| (Token::Comment, line_length(self.rest)))
    }

    fn string(&self) -> Found {
        let quote = self.syntax.strings.iter().find(|quote| self.rest.starts_with(quote.open))?;
        if self.syntax.has(Trait::Apostrophes) && self.before.ends_with(char::is_alphanumeric) {
            return None;
        }
        let length = string_length(self.rest, quote);
        Some((if self.is_key(length) { Token::Property } else { Token::String }, length))
    }

    /// Tokens that begin with punctuation.
    fn sign(&self) -> Found {
        let has = |wanted| self.syntax.has(wanted);
        let first = self.rest.bytes().next()?;
        let word = || self.word_length(self.rest.get(1..).unwrap_or_default());
        match first {
            b'\\' => Some((Token::Plain, 2)),
            b'\'' if has(Trait::Characters) => Some(self.character().unwrap_or((Token::Type, 1 + word()))),
            b'/' if has(Trait::Patterns) => self.pattern(),
            b'[' if has(Trait::Sections) && (self.before.is_empty() || self.before.ends_with('\n')) => {
                Some((Token::Type, length_while(self.rest, |byte| !matches!(byte, b'\n' | b'#' | b';'))))
            }
            b'#' if has(Trait::Selectors) => {
                let is_colour = self.rest.bytes().skip(1).take(word()).all(|byte| byte.is_ascii_hexdigit());
                Some((if is_colour { Token::Number } else { Token::Type }, 1 + word()))
            }
            _ => {
                let (_, kind) = self.syntax.sigils.iter().find(|(sigil, _)| *sigil == first)?;
                let name = self.rest.get(1..)?;
                let length = match name.strip_prefix('{') {
                    Some(_) if first == b'$' => self.line_ahead().position(|byte| byte == b'}')?,
                    _ => length_while(name, is_word_byte),
                };
                (length > 0).then_some((*kind, 1 + length))
            }
        }
    }

    fn character(&self) -> Found {
        let mut chars = self.rest.chars().skip(1);
        match chars.next()? {
            '\\' => Some((Token::String, string_length(self.rest, &Quote::line("'")))),
            c => (chars.next()? == '\'').then_some((Token::String, c.len_utf8() + 2)),
        }
    }

    fn pattern(&self) -> Found {
        let before = self.before.trim_ascii_end();
        if !(before.ends_with(['(', ',', '=', ':', '[', '!', '&', '|', '?', '~']) || before.ends_with("return")) {
            return None;
        }
        let (mut escaped, mut in_class) = (false, false);
        let inside = self.line_ahead().skip(1).position(|byte| {
            let closes = byte == b'/' && !escaped && !in_class;
            in_class = if escaped { in_class } else { byte == b'[' || (in_class && byte != b']') };
            escaped = byte == b'\\' && !escaped;
            closes
        })?;
        Some((Token::String, inside + 2))
    }

    fn word(&self) -> Found {
        let first = self.rest.bytes().next().filter(|byte| is_word_byte(*byte))?;
        let syntax = self.syntax;
        if first.is_ascii_digit() && !syntax.has(Trait::BareText) {
            return Some((Token::Number, number_length(self.rest)));
        }
        let length = self.word_length(self.rest);
        let (word, after) = self.rest.split_at_checked(length)?;
        let is_member = self.before.ends_with('.') && !self.before.ends_with("..");
        let is_flag = syntax.has(Trait::BareText) && self.before.ends_with(['-', '/']);
        let is_call = || {
            after.starts_with('(')
                || after.starts_with("!(")
                || after.starts_with("![")
                || DEFINERS.iter().any(|definer| {
                    self.before.strip_suffix(definer).is_some_and(|lead| !lead.ends_with(char::is_alphanumeric))
                })
        };
        let is_capitalised = first.is_ascii_uppercase() && word.bytes().any(|byte| byte.is_ascii_lowercase());
        let kind = if self.is_key(length) {
            Token::Property
        } else if first.is_ascii_digit() && word.bytes().all(|byte| byte.is_ascii_digit() || b"._".contains(&byte)) {
            Token::Number
        } else if !is_member && !is_flag && syntax.lists(syntax.keywords, word) {
            Token::Keyword
        } else if !is_member && syntax.lists(syntax.types, word) {
            Token::Type
        } else if syntax.has(Trait::Calls) && is_call() {
            Token::Function
        } else if syntax.has(Trait::CapitalTypes) && is_capitalised {
            Token::Type
        } else {
            Token::Plain
        };
        Some((kind, length))
    }

    /// Whether the next `length` bytes name the value after them.
    fn is_key(&self, length: usize) -> bool {
        let Some(sign) = self.syntax.key_sign else { return false };
        let after = self.rest.get(length..).unwrap_or_default().trim_start_matches(' ');
        let Some(value) = after.strip_prefix(char::from(sign)) else { return false };
        if self.syntax.has(Trait::Selectors) {
            return value.starts_with(' ') || self.line_ahead().find(|byte| b"{;}".contains(byte)) != Some(b'{');
        }
        // In YAML, `http://host` and `nginx:latest` are values.
        sign != b':' || !self.syntax.has(Trait::BareText) || !value.starts_with(|c: char| !c.is_ascii_whitespace())
    }

    fn word_length(&self, text: &str) -> usize {
        length_while(text, |byte| is_word_byte(byte) || self.syntax.word_signs.as_bytes().contains(&byte))
    }

    fn line_ahead(&self) -> impl Iterator<Item = u8> {
        self.rest.bytes().take(LOOKAHEAD).take_while(|byte| *byte != b'\n')
    }
}

fn is_word_byte(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || byte == b'_' || !byte.is_ascii()
}

fn string_length(text: &str, quote: &Quote) -> usize {
    let mut at = quote.open.len();
    while let Some(rest @ [first, ..]) = text.as_bytes().get(at..) {
        match first {
            _ if rest.starts_with(quote.close.as_bytes()) => return at + quote.close.len(),
            b'\n' if !quote.multiline => return at,
            b'\\' if quote.escapes => at += 2,
            _ => at += 1,
        }
    }
    text.len()
}

/// With any base, exponent or suffix, but without the dots of `0..9` and `1.max(2)`.
fn number_length(text: &str) -> usize {
    let is_hex = text.starts_with("0x");
    let mut at = 0;
    loop {
        at += match text.as_bytes().get(at..).unwrap_or_default() {
            [b'e' | b'E', b'+' | b'-', b'0'..=b'9', ..] if !is_hex => 3,
            [b'.', b'0'..=b'9', ..] => 2,
            [byte, ..] if byte.is_ascii_alphanumeric() || *byte == b'_' => 1,
            _ => return at,
        };
    }
}

//! Syntax highlighting by one pass over the code, driven by a small table for each language.
//!
//! No scanner looks far ahead without taking what it saw, which keeps the time linear.

mod code;
mod diff;
mod languages;
mod markup;
mod syntax;

use syntax::Grammar;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Token {
    Plain,
    Keyword,
    String,
    Comment,
    Number,
    Type,
    Function,
    Property,
    Added,
    Removed,
}

impl Token {
    /// The name to style the token by.
    pub fn class(self) -> Option<&'static str> {
        Some(match self {
            Self::Plain => return None,
            Self::Keyword => "keyword",
            Self::String => "string",
            Self::Comment => "comment",
            Self::Number => "number",
            Self::Type => "type",
            Self::Function => "function",
            Self::Property => "property",
            Self::Added => "added",
            Self::Removed => "removed",
        })
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Span<'a> {
    pub kind: Token,
    pub text: &'a str,
}

/// Splits `code` into spans that join to it again. None is empty, neighbours differ in kind, and an unknown language
/// is plain.
pub fn highlight<'a>(language: &str, code: &'a str) -> Vec<Span<'a>> {
    let mut scanner = Scanner { code, at: 0, spans: Vec::new() };
    match languages::find(language) {
        Some(Grammar::Code(syntax)) => code::scan(&mut scanner, syntax),
        Some(Grammar::Markup) => markup::scan(&mut scanner),
        Some(Grammar::Diff) => diff::scan(&mut scanner),
        None => scanner.take(Token::Plain, code.len()),
    }
    scanner.spans
}

/// A place in the code, and the spans before it.
struct Scanner<'a> {
    code: &'a str,
    at: usize,
    spans: Vec<Span<'a>>,
}

impl<'a> Scanner<'a> {
    fn before(&self) -> &'a str {
        self.code.get(..self.at).unwrap_or_default()
    }

    fn rest(&self) -> &'a str {
        self.code.get(self.at..).unwrap_or_default()
    }

    /// Marks the next `length` bytes, rounded up to a whole character and down to the end of the code.
    fn take(&mut self, kind: Token, length: usize) {
        let mut end = (self.at + length).min(self.code.len());
        while !self.code.is_char_boundary(end) {
            end += 1;
        }
        if end > self.at {
            let merged = self.spans.pop_if(|last| last.kind == kind).map_or(0, |last| last.text.len());
            self.spans.extend(self.code.get(self.at - merged..end).map(|text| Span { kind, text }));
            self.at = end;
        }
    }
}

fn length_while(text: &str, accept: impl Fn(u8) -> bool) -> usize {
    text.bytes().position(|byte| !accept(byte)).unwrap_or(text.len())
}

fn line_length(text: &str) -> usize {
    length_while(text, |byte| byte != b'\n')
}

/// The length up to and with the first `close` past `skip` bytes. While code streams, there may be none yet.
fn length_through(text: &str, skip: usize, close: &str) -> usize {
    text.get(skip..).and_then(|rest| rest.find(close)).map_or(text.len(), |at| skip + at + close.len())
}

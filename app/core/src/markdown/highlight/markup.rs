//! HTML and XML, with the scripts and styles inside them.

use super::languages::{CSS, JAVASCRIPT};
use super::syntax::Syntax;
use super::{Scanner, Token, code, length_through, length_while};

pub(super) fn scan(scanner: &mut Scanner) {
    while !scanner.rest().is_empty() {
        let rest = scanner.rest();
        match rest.as_bytes() {
            [b'<', b'!', b'-', b'-', ..] => scanner.take(Token::Comment, length_through(rest, 4, "-->")),
            [b'<', b'!', b'[', ..] => scanner.take(Token::String, length_through(rest, 3, "]]>")),
            [b'<', b'/' | b'!' | b'?', first, ..] if first.is_ascii_alphabetic() => {
                tag(scanner, 2);
            }
            [b'<', first, ..] if first.is_ascii_alphabetic() => match tag(scanner, 1) {
                _ if scanner.before().ends_with("/>") => {}
                "script" => embedded(scanner, "</script", &JAVASCRIPT),
                "style" => embedded(scanner, "</style", &CSS),
                _ => {}
            },
            _ => scanner.take(Token::Plain, length_while(rest, |byte| byte != b'<').max(1)),
        }
    }
}

/// Takes a tag whose name begins after `opening` bytes, and returns the name.
fn tag<'a>(scanner: &mut Scanner<'a>, opening: usize) -> &'a str {
    scanner.take(Token::Plain, opening);
    let name = scanner.rest().get(..name_length(scanner.rest())).unwrap_or_default();
    scanner.take(Token::Keyword, name.len());
    loop {
        let rest = scanner.rest();
        match rest.bytes().next() {
            None | Some(b'<') => return name,
            Some(b'>') => {
                scanner.take(Token::Plain, 1);
                return name;
            }
            Some(b'"') => scanner.take(Token::String, length_through(rest, 1, "\"")),
            Some(b'\'') => scanner.take(Token::String, length_through(rest, 1, "'")),
            Some(_) => match name_length(rest) {
                0 => scanner.take(Token::Plain, 1),
                length if scanner.before().ends_with('=') => scanner.take(Token::String, length),
                length => scanner.take(Token::Property, length),
            },
        }
    }
}

fn name_length(text: &str) -> usize {
    length_while(text, |byte| byte.is_ascii_alphanumeric() || !byte.is_ascii() || b"-_:.@".contains(&byte))
}

fn embedded(scanner: &mut Scanner, end_tag: &str, syntax: &Syntax) {
    let whole = scanner.code;
    let end = scanner.rest().find(end_tag).map_or(whole.len(), |length| scanner.at + length);
    scanner.code = whole.get(..end).unwrap_or(whole);
    code::scan(scanner, syntax);
    scanner.code = whole;
}

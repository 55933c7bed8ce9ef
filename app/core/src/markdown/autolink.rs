//! GitHub's extended autolinks: web and mail addresses in plain text.

use std::ops::Range;

use super::source::is_cjk;
use super::target::after_prefix;
use super::{Inline, Target};

const SCHEMES: [&str; 3] = ["https", "http", "ftp"];
/// The limit of DNS. It also keeps the search linear.
const MAX_DOMAIN_BYTES: usize = 253;

struct Address {
    range: Range<usize>,
    implied_scheme: &'static str,
}

/// Appends `text` to `out`, with its addresses as links.
pub(super) fn link_addresses(mut text: &str, out: &mut Vec<Inline>) {
    let plain = |text: &str| (!text.is_empty()).then(|| Inline::Text(text.to_owned()));
    while let Some(Address { range, implied_scheme }) = first_address(text)
        && let Some((before, address)) = text.get(..range.start).zip(text.get(range.clone()))
    {
        out.extend(plain(before));
        out.push(Inline::Link {
            target: Target::of_link([implied_scheme, address].concat()),
            title: String::new(),
            content: vec![Inline::Text(address.to_owned())],
        });
        text = text.get(range.end..).unwrap_or_default();
    }
    out.extend(plain(text));
}

fn first_address(text: &str) -> Option<Address> {
    text.bytes().enumerate().find_map(|(at, byte)| match byte {
        b':' => with_scheme(text.get(..at)?, text.get(at..)?),
        b'w' => with_www(text.get(..at)?, text.get(at..)?),
        b'@' => mail(text.get(..at)?, text.get(at + 1..)?),
        _ => None,
    })
}

fn with_scheme(before: &str, rest: &str) -> Option<Address> {
    let location = rest.strip_prefix("://")?;
    let start = before.trim_end_matches(|c: char| c.is_ascii_alphabetic()).len();
    SCHEMES.iter().find(|scheme| before.get(start..).and_then(|word| after_prefix(word, scheme)) == Some(""))?;
    Some(Address { range: start..before.len() + "://".len() + location_length(location)?, implied_scheme: "" })
}

fn with_www(before: &str, rest: &str) -> Option<Address> {
    let location = rest.strip_prefix("www.")?;
    if before.ends_with(|c: char| !(c.is_whitespace() || is_cjk(c) || "*_~([\"'“‘".contains(c))) {
        return None;
    }
    let end = before.len() + "www.".len() + location_length(location)?;
    Some(Address { range: before.len()..end, implied_scheme: "http://" })
}

/// The length of a domain and its path, if `text` begins with one.
fn location_length(text: &str) -> Option<usize> {
    let in_domain = |c: char| c.is_alphanumeric() || matches!(c, '.' | '-' | '_');
    let end = text.char_indices().find(|&(at, c)| !in_domain(c) || at > MAX_DOMAIN_BYTES);
    let domain = text.get(..end.map_or(text.len(), |(at, _)| at))?;
    let underscored = domain.trim_end_matches(['.', '_']).rsplit('.').take(2).any(|part| part.contains('_'));
    if domain.len() > MAX_DOMAIN_BYTES || underscored || !domain.starts_with(char::is_alphanumeric) {
        return None;
    }
    // CJK text has no space after an address, so its punctuation ends one.
    let ends_address = |c: char| c.is_whitespace() || c == '<' || (is_cjk(c) && !c.is_alphanumeric());
    Some(without_trailing_punctuation(text.split(ends_address).next()?).len())
}

fn without_trailing_punctuation(mut address: &str) -> &str {
    let unopened = |open, close| address.matches(close).count().saturating_sub(address.matches(open).count());
    let (mut parentheses, mut brackets) = (unopened('(', ')'), unopened('[', ']'));
    loop {
        let mut chars = address.chars();
        let (last, mut rest) = (chars.next_back(), chars.as_str());
        match last {
            Some('?' | '!' | '.' | ',' | ':' | '*' | '_' | '~' | '"' | '\'' | '>' | '”' | '’') => {}
            Some(')') if parentheses > 0 => parentheses -= 1,
            Some(']') if brackets > 0 => brackets -= 1,
            // What looks like an entity goes as a whole.
            Some(';') => {
                rest = rest.trim_end_matches(|c: char| c.is_ascii_alphanumeric()).strip_suffix('&').unwrap_or(rest);
            }
            _ => return address,
        }
        address = rest;
    }
}

fn mail(before: &str, after: &str) -> Option<Address> {
    let in_domain = |c: char| c.is_ascii_alphanumeric() || matches!(c, '.' | '-' | '_');
    let lead = before.trim_end_matches(|c| in_domain(c) || c == '+');
    let domain = after.split(|c| !in_domain(c)).next()?.trim_end_matches('.');
    // A final digit means a version, as in `react@18.2.0`.
    if lead.len() == before.len() || !domain.contains('.') || !domain.ends_with(|c: char| c.is_ascii_alphabetic()) {
        return None;
    }
    let end = before.len() + 1 + domain.len();
    Some(if let Some(lead) = lead.strip_suffix("mailto:") {
        Address { range: lead.len()..end, implied_scheme: "" }
    } else if let Some(lead) = lead.strip_suffix("xmpp:") {
        Address { range: lead.len()..end + resource_length(after.get(domain.len()..)?), implied_scheme: "" }
    } else {
        Address { range: lead.len()..end, implied_scheme: "mailto:" }
    })
}

/// The length of the `/resource` that may follow an XMPP address.
fn resource_length(text: &str) -> usize {
    let ends = |c: char| !(c.is_ascii_alphanumeric() || matches!(c, '@' | '.'));
    let name = text.strip_prefix('/').and_then(|rest| rest.split(ends).next());
    name.map_or(0, |name| 1 + name.trim_end_matches('.').len())
}

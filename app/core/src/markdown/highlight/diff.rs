//! Unified diffs, a line at a time.

use super::{Scanner, Token, line_length};

pub(super) fn scan(scanner: &mut Scanner) {
    let mut in_file_header = false;
    while !scanner.rest().is_empty() {
        let rest = scanner.rest();
        let length = line_length(rest) + 1;
        // Without its partner, `--- x` is a removed line that began with two dashes.
        let new_name = in_file_header;
        in_file_header = rest.starts_with("--- ") && rest.get(length..).is_some_and(|next| next.starts_with("+++ "));
        let kind = match rest.bytes().next() {
            _ if in_file_header || new_name || rest.starts_with("diff ") || rest.starts_with("index ") => {
                Token::Comment
            }
            Some(b'+') => Token::Added,
            Some(b'-') => Token::Removed,
            Some(b'@') => Token::Keyword,
            Some(b'\\') => Token::Comment,
            _ => Token::Plain,
        };
        scanner.take(kind, length);
    }
}

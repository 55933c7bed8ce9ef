//! `MEDIA:` lines, by which a reply names a file. They stay in a row until the gateway has made its own copies.

use super::File;
use std::rc::Rc;

const TAG: &str = "MEDIA:";

/// The text without those lines, and their files. In code such a line is text, as is the last of a text that is `cut`.
pub fn split_mentions(text: Rc<str>, cut: bool) -> (Rc<str>, Vec<File>) {
    if !text.contains(TAG) {
        return (text, vec![]);
    }
    let (mut kept, mut files) = (String::new(), Vec::new());
    let mut open_fence: Option<&str> = None;
    for line in text.split_inclusive('\n') {
        let unindented = line.trim_start_matches(' ');
        let is_prose = open_fence.is_none() && line.len() - unindented.len() < 4 && (!cut || line.ends_with('\n'));
        match unindented.strip_prefix(TAG).filter(|_| is_prose).and_then(address) {
            Some(address) => files.push(File::at(address)),
            None => kept.push_str(line),
        }
        open_fence = match (open_fence, fence(unindented)) {
            (None, opened) => opened,
            (Some(open), Some(close)) if close.starts_with(open) && close == line.trim() => None,
            (open, _) => open,
        };
    }
    (if files.is_empty() { text } else { kept.trim_end().into() }, files)
}

fn fence(line: &str) -> Option<&str> {
    let mark = line.chars().next().filter(|mark| matches!(mark, '`' | '~'))?;
    let rest = line.trim_start_matches(mark);
    line.strip_suffix(rest).filter(|fence| fence.len() >= 3 && !rest.contains('`'))
}

/// A sentence that happens to begin with the tag names no file.
fn address(after_tag: &str) -> Option<&str> {
    let written = after_tag.trim();
    let quoted = ['"', '`'].iter().find_map(|quote| written.strip_prefix(*quote)?.strip_suffix(*quote));
    let address = quoted.unwrap_or(written);
    let first_word = quoted.or(address.split(' ').next())?;
    first_word.trim_end_matches('.').contains(['/', '\\', '.']).then_some(address)
}

//! A file's line ends and byte-order mark, which an editor neither shows nor changes.

use super::hunks::{Hunk, hunks, part};

const MARK: char = '\u{feff}';
const ENDS: [&str; 3] = ["\n", "\r\n", "\r"];

/// The text as it is edited: with no mark, and `\n` between lines.
pub fn plain(exact: &str) -> String {
    exact.strip_prefix(MARK).unwrap_or(exact).replace("\r\n", "\n").replace('\r', "\n")
}

/// `edited` in the form of `exact`. A line that was kept or changed has its own end, and a new one the commonest.
pub fn restore(exact: &str, edited: &str) -> String {
    let body = exact.strip_prefix(MARK);
    let (old, old_ends) = lines(body.unwrap_or(exact));
    let new: Vec<&str> = edited.split('\n').collect();
    let usual = commonest(&old_ends);
    let mut ends: Vec<&str> = Vec::new();
    if old_ends.iter().any(|end| *end != usual) {
        let mut kept_from = 0;
        for Hunk { old, new } in hunks(&old, &new) {
            ends.extend((kept_from..old.start).map(|line| old_ends.get(line).unwrap_or(&usual)));
            ends.extend(
                old.clone().map_while(|line| old_ends.get(line)).chain(std::iter::repeat(&usual)).take(new.len()),
            );
            kept_from = old.end;
        }
        ends.extend(part(&old_ends, kept_from..old_ends.len()));
    }
    let mut restored = String::from_iter(body.map(|_| MARK));
    for (number, line) in new.iter().enumerate() {
        restored.push_str(line);
        match *ends.get(number).unwrap_or(&usual) {
            _ if number + 1 == new.len() => {}
            // The two would be read as one line end.
            "\n" if restored.ends_with('\r') => restored.push('\r'),
            end => restored.push_str(end),
        }
    }
    restored
}

/// The last line has no end, and may be empty.
fn lines(mut text: &str) -> (Vec<&str>, Vec<&'static str>) {
    let (mut lines, mut ends) = (Vec::new(), Vec::new());
    while let Some((line, rest)) = text.find(['\r', '\n']).and_then(|at| text.split_at_checked(at)) {
        let Some((end, rest)) = ENDS.into_iter().find_map(|end| Some((end, rest.strip_prefix(end)?))) else { break };
        lines.push(line);
        ends.push(end);
        text = rest;
    }
    lines.push(text);
    (lines, ends)
}

fn commonest(ends: &[&str]) -> &'static str {
    ENDS.into_iter().rev().max_by_key(|kind| ends.iter().filter(|end| *end == kind).count()).unwrap_or("\n")
}

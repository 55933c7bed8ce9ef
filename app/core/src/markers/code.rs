//! Tells markers from their likenesses in code, with as little parsing as will do.

use super::{Kind, openings};
use pulldown_cmark::{Event, Options, Parser, Tag};
use std::ops::Range;

/// Whether a place is in code depends on all the `prose` before it, such as the list that it is indented under.
pub(super) fn first_opening_outside(prose: &str, rest: &str) -> Option<(usize, Kind)> {
    let outside = |code: Vec<Range<usize>>| {
        move |(at, _): &(usize, Kind)| {
            let at = prose.len() + at;
            code.get(code.partition_point(|range| range.end <= at)).is_none_or(|range| !range.contains(&at))
        }
    };
    // The first is most often the one, and then the body of a long marker is never parsed.
    let first = openings(rest).next()?;
    if !may_end_in_code(prose, rest.get(..first.0)?) || outside(code_up_to(prose, rest, first.0))(&first) {
        return Some(first);
    }
    let (last, _) = openings(rest).next_back()?;
    openings(rest).find(outside(code_up_to(prose, rest, last)))
}

/// Drops what has no bearing on any later opening, so that no stretch is parsed once for each marker. The prose must
/// end outside code; a last paragraph at the margin, with no fence in it, then begins afresh.
pub(super) fn forget_settled(prose: &mut String) {
    if let Some((settled, last)) = prose.rsplit_once("\n\n")
        && !last.starts_with(char::is_whitespace)
        && !has_fence(last)
    {
        prose.drain(..settled.len());
    }
}

fn has_fence(text: &str) -> bool {
    text.contains("```") || text.contains("~~~")
}

/// Only a fence reaches past a blank line unseen.
fn may_end_in_code(prose: &str, before: &str) -> bool {
    let has_sign = |text: &str| text.contains(['`', '\t']) || text.contains("    ");
    let joined = [prose, before].concat();
    has_fence(&joined) || joined.rsplit("\n\n").next().is_some_and(has_sign)
}

/// The code in the two texts joined, as far as it bears on the opening at `at` in the second.
fn code_up_to(prose: &str, rest: &str, at: usize) -> Vec<Range<usize>> {
    let (before, after) = rest.split_at_checked(at).unwrap_or((rest, ""));
    // A later backtick in the paragraph may close a span that began before the opening.
    let paragraph = after.split("\n\n").next().unwrap_or(after);
    let ahead = paragraph.rfind('`').and_then(|last| paragraph.get(..=last)).unwrap_or("[");
    Parser::new_ext(&[prose, before, ahead].concat(), Options::ENABLE_TABLES)
        .into_offset_iter()
        .filter(|(event, _)| matches!(event, Event::Code(_) | Event::Start(Tag::CodeBlock(_))))
        .map(|(_, range)| range)
        .collect()
}

//! Finds the markers in an agent's reply. A marker inside code is text.

use crate::{board::Request, gateway::json, text::Text};
use pulldown_cmark::{Event, Options, Parser, Tag};
use std::{borrow::Cow, ops::Range};

const MOST_KANBAN: usize = 5;
const KANBAN_BYTES: usize = 2048;
/// More openings than this in one reply are plain text, which keeps the work small.
const MOST_OPENINGS: usize = 50;

const CREATE: &str = "[kanban:create]";
const UPDATE: &str = "[kanban:update]";

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Piece<'a> {
    Text(&'a str),
    Kanban(Request),
    Malformed { raw: &'a str, reason: String },
}

pub fn may_hold_any(text: &str) -> bool {
    text.contains("[kanban:")
}

/// While `streaming`, a marker that has half arrived is left out.
pub fn split(text: &str, streaming: bool) -> Vec<Piece<'_>> {
    let mut pieces = cut(text, streaming);
    pieces.retain(|piece| !matches!(piece, Piece::Text(text) if text.trim().is_empty()));
    pieces
}

fn cut(text: &str, streaming: bool) -> Vec<Piece<'_>> {
    let mut pieces = Vec::new();
    let mut rest = text;
    // Markers are blanked out as they are found, so that a backtick in one opens no code.
    let mut markdown = Cow::Borrowed(text);
    for place in 0..MOST_OPENINGS {
        let from = text.len() - rest.len();
        let Some(at) = first_opening(&markdown, from) else { break };
        let Some((before, marker)) = rest.split_at_checked(at - from) else { break };
        pieces.push(Piece::Text(before));
        let (piece, after) = match length_of(marker, streaming).and_then(|length| marker.split_at_checked(length)) {
            Some((raw, after)) => (read(raw, place), after),
            None if streaming && may_yet_close(marker) => (Piece::Text(""), ""),
            None => {
                let end = marker.find('\n').into_iter().chain(openings(marker, 1).next()).min();
                let (raw, after) = end.and_then(|end| marker.split_at_checked(end)).unwrap_or((marker, ""));
                (Piece::Malformed { raw, reason: Text::MarkerUnclosed.get().into() }, after)
            }
        };
        pieces.push(piece);
        rest = after;
        let found = at..text.len() - rest.len();
        markdown.to_mut().replace_range(found.clone(), &"x".repeat(found.len()));
    }
    let begun = rest.rsplit_once('[').filter(|(_, tail)| {
        streaming && [CREATE, UPDATE].iter().any(|opening| opening.trim_start_matches('[').starts_with(tail))
    });
    pieces.push(Piece::Text(begun.map_or(rest, |(before, _)| before)));
    pieces
}

/// The reply without its well-formed markers.
pub fn strip(text: &str) -> String {
    let words = cut(text, false).into_iter().filter_map(|piece| match piece {
        Piece::Text(text) | Piece::Malformed { raw: text, .. } => Some(text),
        Piece::Kanban(_) => None,
    });
    words.collect::<String>().trim().into()
}

fn openings(text: &str, from: usize) -> impl Iterator<Item = usize> {
    let opens = |at: &usize| text.get(*at..).is_some_and(|rest| rest.starts_with(CREATE) || rest.starts_with(UPDATE));
    text.get(from..).unwrap_or_default().match_indices("[kanban:").map(move |(at, _)| from + at).filter(opens)
}

/// Whether a place is in code depends on all the text before it, such as the list that it is indented under.
fn first_opening(text: &str, from: usize) -> Option<usize> {
    let mut openings = openings(text, from).peekable();
    openings.peek()?;
    let code: Vec<Range<usize>> = Parser::new_ext(text, Options::ENABLE_TABLES)
        .into_offset_iter()
        .filter(|(event, _)| matches!(event, Event::Code(_) | Event::Start(Tag::CodeBlock(_))))
        .map(|(_, range)| range)
        .collect();
    openings.find(|at| code.get(code.partition_point(|range| range.end <= *at)).is_none_or(|range| !range.contains(at)))
}

fn closing_for(marker: &str) -> &'static str {
    if marker.starts_with(CREATE) { "[/kanban:create]" } else { "[/kanban:update]" }
}

/// A string in the JSON may hold either tag, so the first closing one that ends sound JSON is preferred.
fn length_of(marker: &str, streaming: bool) -> Option<usize> {
    let closing = closing_for(marker);
    let ends = || marker.match_indices(closing).map(|(at, _)| at).take(MOST_KANBAN);
    let sound = ends().find(|end| marker.get(CREATE.len()..*end).and_then(json::parse).is_some());
    let first = || {
        let own = |end: &usize| openings(marker, 1).next().is_none_or(|next| *end < next);
        ends().next().filter(|end| own(end) && !(streaming && may_yet_close(marker) && is_in_string(marker, *end)))
    };
    sound.or_else(first).map(|end| end + closing.len())
}

fn may_yet_close(marker: &str) -> bool {
    marker.len() <= 2 * KANBAN_BYTES
}

fn is_in_string(marker: &str, at: usize) -> bool {
    let (mut inside, mut escaped) = (false, false);
    for byte in marker.bytes().take(at) {
        inside ^= byte == b'"' && !escaped;
        escaped = byte == b'\\' && !escaped;
    }
    inside
}

fn read(raw: &str, place: usize) -> Piece<'_> {
    let body = raw.get(CREATE.len()..raw.len() - closing_for(raw).len()).unwrap_or_default().trim();
    let request = if place >= MOST_KANBAN {
        Err(Text::MarkersTooMany.with(&[("limit", &MOST_KANBAN.to_string())]))
    } else if body.len() > KANBAN_BYTES {
        Err(Text::MarkerTooLong.with(&[("limit", &KANBAN_BYTES.to_string())]))
    } else {
        match json::parse(body).filter(serde_json::Value::is_object) {
            Some(payload) if raw.starts_with(CREATE) => Request::create(&payload),
            Some(payload) => Request::update(&payload),
            None => Err(Text::MarkerNotJson.get().into()),
        }
    };
    request.map_or_else(|reason| Piece::Malformed { raw, reason }, Piece::Kanban)
}

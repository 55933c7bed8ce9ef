//! The board's markers: JSON between an opening and a closing tag.

use super::{Extent, next_opening};
use crate::{board::Request, gateway::json, text::Text};

const MOST_KANBAN: usize = 5;
const KANBAN_BYTES: usize = 2048;

pub(super) const CREATE: &str = "[kanban:create]";
pub(super) const UPDATE: &str = "[kanban:update]";

pub(super) fn extent(marker: &str, streaming: bool) -> Extent {
    match length_of(marker, streaming) {
        Some(length) => Extent::Whole(length),
        None if streaming && may_yet_close(marker) => Extent::Arriving,
        None => Extent::unclosed_line(marker),
    }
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
        let own = |end: &usize| next_opening(marker).is_none_or(|next| *end < next);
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

pub(super) fn read(raw: &str, place: usize) -> Result<Request, String> {
    let body = raw.get(CREATE.len()..raw.len() - closing_for(raw).len()).unwrap_or_default().trim();
    if place >= MOST_KANBAN {
        Err(Text::MarkersTooMany.with(&[("limit", &MOST_KANBAN.to_string())]))
    } else if body.len() > KANBAN_BYTES {
        Err(Text::MarkerTooLong.with(&[("limit", &KANBAN_BYTES.to_string())]))
    } else {
        match json::parse(body).filter(serde_json::Value::is_object) {
            Some(payload) if raw.starts_with(CREATE) => Request::create(&payload),
            Some(payload) => Request::update(&payload),
            None => Err(Text::MarkerNotJson.get().into()),
        }
    }
}

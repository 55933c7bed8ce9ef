//! Finds out from history whether the gateway has a message.

use super::Entry;
use crate::gateway::{Call, History, InputState, Message, Notice, Part};
use serde_json::json;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Verdict {
    Delivered,
    Waiting,
    Cancelled,
    Absent,
    Unprovable,
    /// The page does not reach back to the anchor; read on from this offset.
    Deeper(u64),
}

pub(super) fn look(entry: &Entry, offset: u64) -> Call {
    let limit = if offset == 0 { 50 } else { 1000 };
    // Only keys and ids matter here, so the text can be cut short.
    let params = json!({ "sessionKey": entry.session, "inputRunIds": [entry.id], "limit": limit, "maxChars": 64 });
    Call::new("chat.history", params).with("offset", (offset > 0).then_some(offset))
}

pub(super) fn judge(entry: &Entry, page: &History, offset: u64) -> Verdict {
    // The gateway may redact a stored message, so only its key identifies it.
    if page.messages.iter().any(|message| message.delivered_key() == Some(&entry.id)) {
        return Verdict::Delivered;
    }
    match page.inputs.iter().find(|(id, _)| *id == entry.id).map(|(_, state)| state) {
        Some(InputState::Consumed) => return Verdict::Delivered,
        Some(InputState::Waiting) => return Verdict::Waiting,
        Some(InputState::Cancelled) => return Verdict::Cancelled,
        Some(InputState::Interrupted) => return Verdict::Absent,
        None => {}
    }
    let anchor = &entry.anchor;
    if anchor.session.is_some() && anchor.session != page.session_id {
        return Verdict::Unprovable;
    }
    let reached = page.messages.iter().any(|message| anchor.row.as_ref() == Some(&message.id));
    if let Some(next) = page.next_offset.filter(|_| !reached) {
        return if next > offset { Verdict::Deeper(next) } else { Verdict::Unprovable };
    }
    let was_empty = anchor.row.is_none() && !page.messages.iter().any(is_reset);
    if (reached || was_empty) && !entry.is_command() { Verdict::Absent } else { Verdict::Unprovable }
}

fn is_reset(message: &Message) -> bool {
    message.parts.contains(&Part::Notice(Notice::Reset))
}

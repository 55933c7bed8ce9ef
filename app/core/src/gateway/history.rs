//! A page of `chat.history`, and the state of the session that comes with it.

use super::{Message, RunChange, Session, json::Fields};
use crate::ids::{RunId, SessionId};
use serde_json::Value;

#[derive(Debug, Clone, PartialEq, Default)]
pub struct History {
    pub session_id: Option<SessionId>,
    pub session: Option<Session>,
    pub messages: Vec<Message>,
    /// Rows in the whole transcript, hidden ones too.
    pub total: u64,
    /// Where the next older page starts, counted from the newest row.
    pub next_offset: Option<u64>,
    pub running: bool,
    /// The run under way, as the changes that lead to its present state.
    pub in_flight: Option<(RunId, Vec<RunChange>)>,
    /// Messages that the gateway has taken but that have no row of their own.
    pub inputs: Vec<(RunId, InputState)>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum InputState {
    Waiting,
    /// A restart cut it off. It never runs unless it is sent again.
    Interrupted,
    Cancelled,
    /// Merged with others into one prompt.
    Consumed,
}

impl History {
    pub fn read(page: &Value) -> Self {
        let messages = Message::read_all(page.list("messages"));
        let info = page.field("sessionInfo");
        Self {
            session_id: page.read("sessionId"),
            // A key that names no session still gets a blank row.
            session: Session::read(info).filter(|_| info.text("sessionId").is_some()),
            total: page.count("totalMessages").or(messages.last().map(|last| last.seq)).unwrap_or(0),
            next_offset: page.count("nextOffset").filter(|_| page.flag("hasMore")),
            running: info.flag("hasActiveRun"),
            in_flight: in_flight(page.field("inFlightRun")),
            inputs: inputs(page),
            messages,
        }
    }
}

fn in_flight(run: &Value) -> Option<(RunId, Vec<RunChange>)> {
    let changes = run.list("events").iter().filter_map(RunChange::from_agent);
    Some((run.read("runId")?, changes.chain(run.read("text").map(RunChange::Text)).collect()))
}

/// Listed inputs come first: a receipt says "pending" even for one that was cancelled.
fn inputs(page: &Value) -> Vec<(RunId, InputState)> {
    let read = |input: &Value| {
        let state = match input.text("state") {
            Some("interrupted") => InputState::Interrupted,
            Some("cancelled") => InputState::Cancelled,
            Some("consumed") => InputState::Consumed,
            _ => InputState::Waiting,
        };
        Some((input.read("runId")?, state))
    };
    page.field("pendingInputs").list("items").iter().chain(page.list("inputReceipts")).filter_map(read).collect()
}

//! The newest events of this tab's socket, as they came but masked. They are never stored.

use super::{Filter, Mask};
use crate::{
    Millis,
    console::{Area, News},
    gateway::{RawEvent, json::Fields},
    ids::{AgentId, SessionKey},
    routine::Port,
};
use serde_json::{Value, json};
use std::{
    cell::{OnceCell, RefCell},
    collections::VecDeque,
    rc::Rc,
};

pub const MOST_EVENTS: usize = 500;
/// Fields that say what kind of event it is.
const LABELS: [&str; 6] = ["stream", "state", "action", "reason", "phase", "decision"];
/// The other texts of a piece of a stream are left out: a secret may be spread over several pieces.
const KEPT_OF_A_PIECE: [&str; 12] = [
    "agentId",
    "itemId",
    "kind",
    "name",
    "phase",
    "role",
    "runId",
    "sessionKey",
    "state",
    "stream",
    "toolCallId",
    "type",
];

#[derive(Debug)]
pub struct Event {
    /// Counts this tab's rows.
    pub number: u64,
    pub at: Millis,
    pub name: String,
    pub label: String,
    pub session: Option<SessionKey>,
    pub agent: Option<AgentId>,
    /// How many like events it stands for, of which it is the last.
    pub count: u64,
    repeats: bool,
    payload: Value,
    searchable: OnceCell<String>,
}

impl PartialEq for Event {
    fn eq(&self, other: &Self) -> bool {
        (self.number, self.count) == (other.number, other.count)
    }
}

impl Event {
    fn read(RawEvent { name, payload }: &RawEvent, mask: Mask, at: Millis, number: u64) -> Self {
        let is_piece = name == "terminal.data"
            || payload.text("state") == Some("delta")
            || matches!(payload.text("stream"), Some("assistant" | "thinking"))
            || matches!(payload.field("data").text("phase"), Some("update" | "delta"));
        let session: Option<SessionKey> = payload.read("sessionKey").or(payload.field("request").read("sessionKey"));
        let payload = if is_piece { mask.value(&outline(payload)) } else { mask.value(payload) };
        let labels = LABELS.iter().filter_map(|field| payload.text(field)).chain(payload.field("data").text("phase"));
        Self {
            number,
            at,
            name: mask.line(name),
            label: labels.collect::<Vec<_>>().join(" "),
            agent: session.as_ref().and_then(SessionKey::agent).or(payload.read("agentId")),
            session,
            count: 1,
            repeats: is_piece || matches!(name.as_str(), "tick" | "health"),
            payload,
            searchable: OnceCell::new(),
        }
    }

    pub fn json(&self) -> String {
        format!("{:#}", self.payload)
    }

    pub fn export(&self) -> String {
        json!({ "at": self.at, "event": self.name, "count": self.count, "payload": self.payload }).to_string()
    }

    pub fn passes(&self, filter: &Filter<String>) -> bool {
        let text = || self.searchable.get_or_init(|| format!("{} {}", self.name, self.payload).to_lowercase());
        filter.admits(|kind| *kind == self.name, self.agent.as_ref(), text)
    }

    fn is_like(&self, other: &Self) -> bool {
        (&self.name, &self.label, &self.session) == (&other.name, &other.label, &other.session)
    }
}

/// Also keeps the cost of a piece apart from the length of the reply so far, which each piece repeats.
fn outline(value: &Value) -> Value {
    match value {
        Value::String(text) => format!("({} bytes)", text.len()).into(),
        Value::Array(items) => items.iter().map(outline).collect(),
        Value::Object(fields) => {
            let is_kept = |name: &str, field: &Value| field.is_string() && KEPT_OF_A_PIECE.contains(&name);
            let copy = |name, field| if is_kept(name, field) { field.clone() } else { outline(field) };
            fields.iter().map(|(name, field)| (name.clone(), copy(name, field))).collect()
        }
        _ => value.clone(),
    }
}

#[derive(Default)]
struct State {
    /// The newest first.
    events: VecDeque<Rc<Event>>,
    heard: u64,
}

#[derive(Clone)]
pub struct EventLog {
    port: Port,
    state: Rc<RefCell<State>>,
}

impl Area for EventLog {
    fn new(port: Port) -> Self {
        Self { port, state: Rc::default() }
    }

    fn hear(&self, news: &News) {
        let News::Heard(raw, secret) = news else { return };
        let State { events, heard } = &mut *self.state.borrow_mut();
        *heard += 1;
        let mut event = Event::read(raw, Mask::new(*secret), self.port.now(), *heard);
        let like = events.iter_mut().take_while(|row| event.repeats && row.repeats).find(|row| row.is_like(&event));
        if let Some(row) = like {
            (event.number, event.count) = (row.number, row.count + 1);
            *row = Rc::new(event);
        } else {
            events.truncate(MOST_EVENTS - 1);
            events.push_front(Rc::new(event));
        }
    }
}

impl EventLog {
    /// The newest first.
    pub fn events(&self) -> Vec<Rc<Event>> {
        self.state.borrow().events.iter().cloned().collect()
    }

    /// Changes whenever the events do.
    pub fn revision(&self) -> (u64, usize) {
        let state = self.state.borrow();
        (state.heard, state.events.len())
    }

    pub fn clear(&self) {
        self.state.borrow_mut().events.clear();
    }
}

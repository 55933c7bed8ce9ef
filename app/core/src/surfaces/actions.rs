//! What a widget may ask for, and how often.

use super::{Pinned, web_address};
use crate::{
    Millis,
    gateway::{Call, json::Fields},
    ids::SessionKey,
    text::Text,
};
use serde_json::{Value, json};
use std::{collections::VecDeque, rc::Rc};

const LONGEST_PROMPT: usize = 4000;
const MINUTE: Millis = 60_000;

/// Whose request it is.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Owner {
    pub session: SessionKey,
    /// A widget in the transcript has none, and so no grants.
    pub pinned: Option<Rc<Pinned>>,
}

#[derive(Debug, Clone, PartialEq)]
pub enum Request {
    Prompt(String),
    Open(String),
    /// A surface's action: a prompt where that is allowed, else a note for the agent's next turn.
    Action {
        prompt: String,
        note: Value,
    },
    /// One that the gateway checks against the widget's grants. It still lacks the ticket.
    Granted(Call),
}

#[derive(Debug, Clone, PartialEq)]
pub enum Outcome {
    Say(Rc<str>),
    /// To be sent only if the user agrees to these words.
    Confirm(Rc<str>),
    Open(String),
    Noted,
    Answer(Value),
}

impl Request {
    pub(super) fn read(said: &Value) -> Option<Self> {
        let params = said.field("params");
        let more = params.get("params").filter(|more| more.is_object()).cloned();
        let granted = |method, params| Self::Granted(Call::new(method, params).with("params", more));
        Some(match said.text("method")? {
            "prompt.send" => Self::Prompt(params.read("text").unwrap_or_default()),
            "host.open" => Self::Open(params.read("url")?),
            "state.emit" => granted("board.event", json!({ "payload": params.field("payload") })),
            "data.read" => granted("board.data.read", json!({ "bindingId": params.text("bindingId")? })),
            "action.run" => granted("board.action", json!({ "action": params.text("action")? })),
            "cron.trigger" => {
                granted("board.action", json!({ "action": "cron.trigger", "jobId": params.text("jobId")? }))
            }
            _ => return None,
        })
    }
}

pub(super) fn link(address: &str) -> Result<Outcome, Text> {
    web_address(address).map(|_| Outcome::Open(address.into())).ok_or(Text::WidgetBadLink)
}

/// The words to send. They go out as literal text, so the gateway obeys nothing further on in them.
pub(super) fn prompt(text: &str) -> Result<Rc<str>, Text> {
    let is_blank = |c: char| c.is_whitespace() || c.is_control() || matches!(c, '\u{200b}'..='\u{200f}' | '\u{feff}');
    match text.trim_matches(is_blank) {
        words if words.is_empty() || words.chars().count() > LONGEST_PROMPT => Err(Text::WidgetPromptLength),
        words if words.starts_with(['/', '!']) => Err(Text::WidgetNoCommands),
        words => Ok(words.into()),
    }
}

/// At most so many in any minute, and so far apart.
pub(super) struct Allowance {
    most: usize,
    apart: Millis,
    spent: VecDeque<Millis>,
}

impl Allowance {
    /// One click counts as a gesture for some seconds, and must not send a burst.
    pub fn of_prompts() -> Self {
        Self { most: 10, apart: 1000, spent: VecDeque::new() }
    }

    pub fn of_calls() -> Self {
        Self { most: 120, apart: 0, spent: VecDeque::new() }
    }

    pub fn take(&mut self, now: Millis) -> bool {
        self.spent.retain(|at| now.checked_sub(*at).is_some_and(|age| age < MINUTE));
        let allowed = self.spent.len() < self.most && self.spent.back().is_none_or(|last| now - last >= self.apart);
        if allowed {
            self.spent.push_back(now);
        }
        allowed
    }
}

//! The envelope around everything the gateway sends.

use super::{
    Failure, Push, Reply,
    json::{self, Fields},
};
use crate::Millis;
use serde_json::Value;

pub(super) enum Frame {
    Challenge {
        nonce: String,
        at: Millis,
    },
    Reply {
        id: String,
        reply: Reply,
    },
    /// `push` is `None` for events that are of no interest; their `seq` still counts.
    Event {
        seq: Option<u64>,
        push: Option<Push>,
        raw: RawEvent,
    },
}

/// An event as it came, with whatever secrets it holds.
#[derive(Debug, Clone, PartialEq)]
pub struct RawEvent {
    pub name: String,
    pub payload: Value,
}

impl Frame {
    pub(super) fn parse(text: &str) -> Option<Self> {
        let mut frame = json::parse(text)?;
        let payload = frame.get_mut("payload").map(Value::take).unwrap_or_default();
        Some(match (frame.text("type")?, frame.text("event")) {
            ("res", _) => Self::Reply {
                id: frame.read("id")?,
                reply: if frame.flag("ok") { Ok(payload) } else { Err(Failure::read(frame.field("error"))) },
            },
            ("event", Some("connect.challenge")) => {
                Self::Challenge { nonce: payload.read("nonce")?, at: payload.count("ts").unwrap_or(0) }
            }
            ("event", Some(name)) => Self::Event {
                seq: frame.count("seq"),
                push: Push::read(name, &payload),
                raw: RawEvent { name: name.into(), payload },
            },
            _ => return None,
        })
    }
}

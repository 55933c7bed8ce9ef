//! Answers a routine's calls as the gateway does, for one session.

use ganglion_core::{
    gateway::{Call, Failure, Reply},
    routine::{Effect, Event, Port, Routines},
};
use serde_json::{Value, json};
use std::{cell::RefCell, rc::Rc};

pub const SESSION: &str = "agent:main:a";

pub fn run<T: 'static>(work: impl AsyncFnOnce(Port) -> T + 'static, mut answer: impl FnMut(&Call) -> Reply) -> T {
    let mut routines = Routines::default();
    routines.hear(Event::Connected);
    let (port, result) = (routines.port(), Rc::new(RefCell::new(None)));
    let slot = result.clone();
    routines.port().spawn(async move { _ = slot.replace(Some(work(port).await)) });
    loop {
        let effects = routines.run();
        if let Some(result) = result.take() {
            return result;
        }
        assert!(!effects.is_empty(), "it waits for nothing");
        for effect in effects {
            let Effect::Call(ticket, call) = effect else { panic!("{effect:?}") };
            routines.hear(Event::Reply(ticket, answer(&call)));
        }
    }
}

/// As after a reset, only the rows from `cleared` on are in the history, and all of them in the search.
pub fn answer(rows: &[Value], cleared: usize, call: &Call) -> Reply {
    let number = |name: &str| call.params[name].as_u64().unwrap_or(0) as usize;
    let text = |row: &Value| row["content"].as_str().unwrap_or_default().to_owned();
    let cut = |row: &Value| {
        let mut row = row.clone();
        if text(&row).len() > number("maxChars") {
            (row["content"], row["__openclaw"]["truncated"]) = (text(&row)[..number("maxChars")].into(), true.into());
        }
        row
    };
    Ok(match call.method {
        "chat.history" => {
            let rows = &rows[cleared..];
            let end = rows.len().saturating_sub(number("offset"));
            let start = end.saturating_sub(number("limit"));
            let page: Vec<_> = rows[start..end].iter().map(cut).collect();
            json!({ "messages": page, "totalMessages": rows.len(), "hasMore": start > 0, "nextOffset": rows.len() - start })
        }
        "chat.message.get" => {
            json!({ "message": rows.iter().find(|row| row["__openclaw"]["id"] == call.params["messageId"]).map(cut) })
        }
        "sessions.search" => {
            let found = rows.iter().filter(|row| text(row).contains(call.params["query"].as_str().unwrap()));
            let hits = found.map(|row| json!({ "sessionKey": SESSION, "messageId": row["__openclaw"]["id"] }));
            json!({ "results": hits.collect::<Vec<_>>() })
        }
        _ => return Err(Failure::Disconnected),
    })
}

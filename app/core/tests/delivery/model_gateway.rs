//! The gateway's rules for messages, as observed on the real one.

use crate::wire;
use fastrand::Rng;
use serde_json::{Value, json};
use std::collections::BTreeMap;

const KEY_MEMORY: u64 = 300_000;

#[derive(Default)]
struct Session {
    rows: Vec<Value>,
    /// Acknowledged, but neither a row nor listed yet. A crash loses it.
    starting: Option<(String, String)>,
    waiting: Vec<(String, String)>,
    interrupted: Vec<String>,
    running: Option<String>,
}

#[derive(Default)]
pub struct Gateway {
    sessions: BTreeMap<String, Session>,
    known_keys: BTreeMap<String, u64>,
    /// What each session has given the model.
    pub prompts: BTreeMap<String, Vec<String>>,
}

impl Gateway {
    pub fn answer(&mut self, request: &Value, now: u64) -> String {
        let (id, params) = (request["id"].as_str().unwrap(), &request["params"]);
        match request["method"].as_str().unwrap() {
            "connect" => wire::hello(),
            "chat.send" => wire::reply(id, self.send(params, now)),
            "chat.history" => wire::reply(id, self.history(params)),
            _ => wire::reply(id, json!({})),
        }
    }

    /// Takes one session a step on, and returns the events that tell of it.
    pub fn work(&mut self, name: &str, rng: &mut Rng) -> Vec<String> {
        let session = self.sessions.entry(name.into()).or_default();
        let seq = session.rows.len() + 1;
        let stored = |row: &Value| wire::event("session.message", json!({ "sessionKey": name, "message": row }));
        if let Some(run) = session.running.take() {
            session.rows.push(wire::reply_row(seq, "Done."));
            let end = wire::event("chat", json!({ "sessionKey": name, "runId": run, "state": "final" }));
            return vec![end, stored(&session.rows[seq - 1])];
        }
        // Steering and follow-up are two queues, with no order between them.
        rng.shuffle(&mut session.waiting);
        let Some((key, text)) = session.starting.take().or_else(|| session.waiting.pop()) else { return vec![] };
        let row = wire::prompt_row(seq, &key, &text);
        self.prompts.entry(name.into()).or_default().push(text);
        session.running = Some(key);
        // An old key on a new process runs again, with no second row.
        if session.rows.iter().any(|known| known["idempotencyKey"] == row["idempotencyKey"]) {
            return vec![];
        }
        session.rows.push(row);
        vec![stored(&session.rows[seq - 1])]
    }

    /// Rows from elsewhere, enough to push a message off the newest page.
    pub fn fill(&mut self, name: &str) {
        let rows = &mut self.sessions.entry(name.into()).or_default().rows;
        rows.extend((rows.len() + 1..).take(55).map(|seq| wire::reply_row(seq, "Note.")));
    }

    pub fn restart(&mut self) {
        self.known_keys.clear();
        for session in self.sessions.values_mut() {
            (session.starting, session.running) = (None, None);
            session.interrupted.extend(session.waiting.drain(..).map(|(key, _)| key));
        }
    }

    fn send(&mut self, params: &Value, now: u64) -> Value {
        let [name, key, text] =
            ["sessionKey", "idempotencyKey", "message"].map(|field| params[field].as_str().unwrap());
        let session = self.sessions.entry(name.into()).or_default();
        let is_open = session.starting.iter().chain(&session.waiting).any(|(open, _)| open == key);
        if is_open || self.known_keys.insert(key.into(), now).is_some_and(|seen| now < seen + KEY_MEMORY) {
            return json!({ "status": "in_flight" });
        }
        session.interrupted.retain(|known| known != key);
        if session.is_busy() {
            session.waiting.push((key.into(), text.into()));
        } else {
            session.starting = Some((key.into(), text.into()));
        }
        json!({ "status": "started" })
    }

    fn history(&mut self, params: &Value) -> Value {
        let session = self.sessions.entry(params["sessionKey"].as_str().unwrap().into()).or_default();
        let [offset, limit] = ["offset", "limit"].map(|field| params[field].as_u64().unwrap_or(0) as usize);
        let end = session.rows.len().saturating_sub(offset);
        let waiting = session.waiting.iter().map(|(key, _)| json!({ "runId": key, "state": "queued" }));
        let interrupted = session.interrupted.iter().map(|key| json!({ "runId": key, "state": "interrupted" }));
        json!({
            "sessionId": "life-1",
            "messages": session.rows[end.saturating_sub(limit)..end],
            "totalMessages": session.rows.len(),
            "hasMore": end > limit,
            "nextOffset": offset + limit,
            "sessionInfo": { "hasActiveRun": session.is_busy() },
            "pendingInputs": { "items": waiting.chain(interrupted).collect::<Vec<_>>() },
        })
    }
}

impl Session {
    fn is_busy(&self) -> bool {
        self.starting.is_some() || self.running.is_some() || !self.waiting.is_empty()
    }
}

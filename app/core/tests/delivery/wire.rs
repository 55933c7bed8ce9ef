//! Frames as the gateway writes them.

use serde_json::{Value, json};

pub const TICK: u64 = 30_000;
pub const MAX_FRAME: usize = 1 << 20;

pub fn challenge() -> String {
    event("connect.challenge", json!({ "nonce": "n", "ts": 1 }))
}

pub fn hello() -> String {
    let policy = json!({ "tickIntervalMs": TICK, "maxPayload": MAX_FRAME });
    reply("connect", json!({ "auth": { "scopes": ["operator.admin"] }, "policy": policy }))
}

pub fn event(name: &str, payload: Value) -> String {
    json!({ "type": "event", "event": name, "payload": payload }).to_string()
}

pub fn tick(seq: u64) -> String {
    json!({ "type": "event", "event": "tick", "seq": seq }).to_string()
}

pub fn reply(id: &str, payload: Value) -> String {
    json!({ "type": "res", "id": id, "ok": true, "payload": payload }).to_string()
}

pub fn error(id: &str, error: Value) -> String {
    json!({ "type": "res", "id": id, "ok": false, "error": error }).to_string()
}

pub fn prompt_row(seq: usize, key: &str, text: &str) -> Value {
    let meta = json!({ "id": format!("row-{seq}"), "seq": seq });
    json!({ "role": "user", "content": text, "idempotencyKey": format!("{key}:user"), "__openclaw": meta })
}

pub fn reply_row(seq: usize, text: &str) -> Value {
    let meta = json!({ "id": format!("row-{seq}"), "seq": seq });
    json!({ "role": "assistant", "content": [{ "type": "text", "text": text }], "__openclaw": meta })
}

//! Whatever the gateway sends, the console stays up.

use crate::{
    tab::{Store, Tab},
    wire,
};
use fastrand::Rng;
use ganglion_core::{
    chat,
    console::{Command, Input, Timer},
};
use serde_json::{Value, json};

const SESSION: &str = "agent:main:a";

fn session() -> Value {
    json!({ "key": SESSION, "sessionId": "life-1", "hasActiveRun": true, "unread": true, "spawnDepth": 1,
        "parentSessionKey": SESSION, "snapshotAt": 5, "totalTokens": 9, "estimatedCostUsd": 0.5, "status": "done" })
}

fn row(rng: &mut Rng) -> Value {
    let seq = rng.usize(1..9);
    let meta = json!({ "id": format!("row-{seq}"), "seq": seq, "runId": "k0", "truncated": rng.bool() });
    let call = json!({ "type": "toolCall", "id": "c", "name": "exec", "arguments": { "command": "ls" } });
    match rng.u32(..4) {
        0 => wire::prompt_row(seq, "k0", "Hi 🦞"),
        1 => wire::reply_row(seq, "[[reply_to_current]] NO_REPLY 龙虾"),
        2 => json!({ "role": "assistant", "content": [{ "thinking": "Hm" }, call], "__openclaw": meta }),
        _ => json!({ "role": "toolResult", "toolCallId": "c", "content": "Out", "__openclaw": meta }),
    }
}

fn tool() -> Value {
    json!({ "sessionKey": SESSION, "runId": "k0", "stream": "tool", "data": { "phase": "start", "toolCallId": "c" } })
}

fn event(rng: &mut Rng) -> Value {
    let state = rng.choice(["status", "delta", "final", "aborted", "error"]);
    let run = format!("k{}", rng.u32(..3));
    let (name, payload) = match rng.u32(..4) {
        0 => (
            "chat",
            json!({ "sessionKey": SESSION, "runId": run, "state": state, "deltaText": "é", "message": row(rng) }),
        ),
        1 => ("agent", tool()),
        2 => ("session.message", json!({ "sessionKey": SESSION, "message": row(rng) })),
        _ => {
            let reason = rng.choice(["patch", "reset", "delete"]);
            ("sessions.changed", json!({ "sessionKey": SESSION, "reason": reason, "session": session() }))
        }
    };
    json!({ "type": "event", "event": name, "seq": rng.u32(..9), "payload": payload })
}

/// Holds the fields of every reply that the console reads.
fn reply(id: &Value, rng: &mut Rng) -> Value {
    let payload = json!({
        "sessionId": "life-1", "messages": [row(rng), row(rng)], "message": row(rng), "sessionInfo": session(),
        "totalMessages": 8, "hasMore": rng.bool(), "nextOffset": 2, "sessions": [session()],
        "inFlightRun": { "runId": "k0", "text": "So far", "events": [tool()] },
        "pendingInputs": { "items": [{ "runId": "k1", "state": "queued" }] },
        "agents": [{ "id": "main" }], "models": [{ "id": "m", "provider": "p" }],
    });
    let error = json!({ "retryable": rng.bool(), "retryAfterMs": 10 });
    json!({ "type": "res", "id": id, "ok": rng.u32(..8) > 0, "payload": payload, "error": error })
}

fn mutate(value: &mut Value, rng: &mut Rng) {
    match value {
        Value::Number(_) if rng.u32(..4) == 0 => *value = rng.choice([0.0, -1.0, 0.5, 4_294_967_296.0, 1e300]).into(),
        _ if rng.u32(..40) == 0 => {
            *value = rng.choice([json!(null), json!(true), json!(""), json!("🦞\0"), json!([[]]), json!({})]).unwrap();
        }
        Value::Array(items) => items.iter_mut().for_each(|item| mutate(item, rng)),
        Value::Object(fields) => fields.values_mut().for_each(|field| mutate(field, rng)),
        _ => {}
    }
}

fn connected() -> Tab {
    let mut tab = Tab::open(SESSION, &Store::default(), 0);
    tab.hear(wire::challenge(), 0);
    tab.hear(wire::hello(), 0);
    tab
}

#[test]
fn mutated_frames_never_panic_or_end_the_connection() {
    for seed in 0..100 {
        let (mut rng, mut tab, mut store) = (Rng::with_seed(seed), connected(), Store::default());
        for now in 0..60 {
            let request = tab.socket.as_mut().unwrap().up.pop_front().filter(|_| now % 8 > 0);
            let mut frame = match request {
                Some(request) => reply(&request["id"], &mut rng),
                None => event(&mut rng),
            };
            mutate(&mut frame, &mut rng);
            tab.hear(frame.to_string(), now);
            let id = format!("k{}", rng.u32(..3)).as_str().into();
            let input = match (tab.writes.pop_front(), rng.u32(..12)) {
                (Some(change), _) => Input::Outbox(store.apply(change)),
                (_, 0) => Input::Command(Command::Send { id, session: SESSION.into(), text: "Hi".into() }),
                (_, 1) => Input::Chat(SESSION.into(), chat::Event::LoadOlder),
                (_, 2) => Input::Chat(SESSION.into(), chat::Event::Sync),
                _ => Input::Timer(Timer::Save),
            };
            tab.tell(input, now);
            assert!(tab.console.chat(&SESSION.into()).online, "with seed {seed}");
        }
    }
}

#[test]
fn text_that_is_no_frame_changes_nothing() {
    let (mut rng, mut tab) = (Rng::with_seed(1), connected());
    let before = tab.console.chat(&SESSION.into());
    let pieces =
        ["{", "}", "[", "\"", "\\", "\\u", "\\ud83e", "\\udd9e", "d8", "🦞", ":", ",", "\"type\"", "1e999", "\0"];
    for _ in 0..3000 {
        tab.hear((0..rng.u32(..12)).map(|_| rng.choice(pieces).unwrap()).collect(), 0);
        let whole = event(&mut rng).to_string();
        tab.hear(whole.chars().take(rng.usize(..whole.chars().count())).collect(), 0);
    }
    tab.hear("[".repeat(100_000), 0);
    assert_eq!(tab.console.chat(&SESSION.into()), before);
}

//! What a release has stored must open in every later one. Add fixtures, and never edit one.

use ganglion_core::{
    chat::{Conversation, Event, Transcript},
    gateway::Secret,
    outbox::{Entry, Hold, State},
    sessions::Snapshot,
};
use serde::{Serialize, de::DeserializeOwned};
use serde_json::Value;

/// Opens a fixture, and checks that writing it again loses nothing.
fn open<T: Serialize + DeserializeOwned>(json: &str) -> T {
    let opened = serde_json::from_str(json).unwrap();
    assert_kept(&serde_json::from_str(json).unwrap(), &serde_json::to_value(&opened).unwrap());
    opened
}

fn assert_kept(old: &Value, new: &Value) {
    match old {
        Value::Object(fields) => fields.iter().for_each(|(name, field)| assert_kept(field, &new[name])),
        Value::Array(items) => items.iter().enumerate().for_each(|(at, item)| assert_kept(item, &new[at])),
        _ => assert_eq!(old, new),
    }
}

#[test]
fn outbox_entries_open_in_every_state() {
    let entries: Vec<Entry> = open(include_str!("stored/outbox-1.json"));
    let held = [Hold::Unconfirmed, Hold::Stopped, Hold::Refused("No.".into())].map(State::Held);
    let states: Vec<_> = entries.into_iter().map(|entry| entry.state).collect();
    assert_eq!(states, [&[State::Queued, State::Attempted][..], &held].concat());
}

#[test]
fn a_cached_transcript_opens_with_every_kind_of_part() {
    let transcript: Transcript = open(include_str!("stored/transcript-1.json"));
    assert_eq!(transcript.messages()[0].delivered_key(), Some(&"k1".into()));
}

#[test]
fn cached_calls_and_files_are_shown_in_both_their_forms() {
    for (json, files, took) in
        [(include_str!("stored/transcript-1.json"), 1, None), (include_str!("stored/transcript-2.json"), 7, Some(400))]
    {
        let mut chat = Conversation::new("agent:main:main".into());
        chat.update(Event::Cached(open(json)));
        let tool = chat.timeline().iter().flat_map(|item| item.steps()).find_map(|step| step.call()).unwrap();
        assert_eq!((&*tool.output, tool.duration(), chat.timeline().files().count()), ("Out", took, files));
    }
}

#[test]
fn a_roster_snapshot_opens() {
    let snapshot: Snapshot = open(include_str!("stored/roster-1.json"));
    assert_eq!(snapshot.catalog.model_name("test/thinker"), "Thinker");
}

#[test]
fn remembered_secrets_open() {
    let secrets: Vec<Secret> = open(r#"[{ "token": "t" }, { "password": "p" }]"#);
    assert!(secrets == [Secret::Token("t".into()), Secret::Password("p".into())]);
}

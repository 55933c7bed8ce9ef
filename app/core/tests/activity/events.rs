use crate::world::{World, agent, chat};
use ganglion_core::activity::{EventLog, Filter, MOST_EVENTS};
use serde_json::json;

#[test]
fn a_stream_takes_one_row_for_each_kind_of_piece() {
    let mut world = World::new(1);
    let pieces = (1..=50)
        .flat_map(|n| [chat("r", "delta", &"a".repeat(n)), agent("r", "assistant", 1, json!({ "delta": "a" }))]);
    pieces.chain([chat("r", "final", "Done")]).for_each(|(name, payload)| world.broadcast(name, payload));
    let events = world.tabs[0].area::<EventLog>().events();
    let rows: Vec<_> = events.iter().map(|event| (event.name.as_str(), event.label.as_str(), event.count)).collect();
    assert_eq!(rows, [("chat", "final", 1), ("agent", "assistant", 50), ("chat", "delta", 50)]);
    assert!(events[2].json().contains("(50 bytes)"));
}

#[test]
fn only_the_newest_events_are_kept_and_any_field_can_be_searched() {
    let mut world = World::new(1);
    (0..MOST_EVENTS + 5)
        .for_each(|n| world.broadcast("plugin.custom", json!({ "deep": { "words": format!("No.{n}!") } })));
    let events = world.tabs[0].area::<EventLog>().events();
    let count = |words: &str, kind: &str| {
        let filter = Filter { words: words.into(), kind: Some(kind.to_owned()), agent: None };
        events.iter().filter(|event| event.passes(&filter)).count()
    };
    let found = [("", "plugin.custom"), ("no.4!", "plugin.custom"), ("no.5!", "plugin.custom"), ("", "chat")];
    assert_eq!(found.map(|(words, kind)| count(words, kind)), [MOST_EVENTS, 0, 1, 0]);
    assert!(world.store.0.is_empty());
}

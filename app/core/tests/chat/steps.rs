//! Tool calls: how they group and nest, and what they keep as their rows arrive.

use ganglion_core::{
    chat::{
        Ask, Conversation, Event, Item, Overview,
        tool::{Tool, ToolState},
    },
    gateway::{Message, RunChange, ToolChange},
};
use serde_json::{Value, json};
use std::rc::Rc;

/// Gives rows of the run "run" their ids, "row-1" and on.
pub fn numbered(mut rows: Vec<Value>) -> Vec<Value> {
    for (row, seq) in rows.iter_mut().zip(1..) {
        let meta = [("id", json!(format!("row-{seq}"))), ("seq", json!(seq)), ("recordTimestampMs", json!(seq * 1000))];
        for (name, value) in meta.into_iter().chain([("runId", json!("run"))]) {
            row["__openclaw"][name] = value;
        }
    }
    rows
}

/// A conversation that has read all but the first `skipped` rows.
pub fn reading(rows: &[Value], skipped: usize) -> Conversation {
    let mut chat = Conversation::new("agent:main:main".into());
    chat.update(Event::Sync);
    chat.update(Event::Answer(Ask::Tail, Ok(page(rows, skipped, rows.len()))));
    chat
}

fn page(rows: &[Value], start: usize, end: usize) -> Value {
    json!({ "messages": rows[start..end], "totalMessages": rows.len(), "hasMore": start > 0, "nextOffset": rows.len() - start })
}

fn call(id: &str, name: &str) -> Value {
    json!({ "role": "assistant", "content": [{ "type": "toolCall", "id": id, "name": name, "arguments": {} }] })
}

fn result(id: &str, ended: u64, failed: bool) -> Value {
    json!({ "role": "toolResult", "toolCallId": id, "content": "out", "timestamp": ended, "isError": failed })
}

fn nested(id: &str, parent: &str, failed: bool) -> Value {
    let call = json!({ "type": "toolCall", "id": id, "name": "inner", "parentToolCallId": parent, "timestamp": 1100 });
    let result = json!({ "type": "toolResult", "toolCallId": id, "timestamp": 1350, "isError": failed, "content": [] });
    json!({ "role": "custom", "customType": "openclaw.nested-tool.v1", "content": [call, result] })
}

fn items(chat: &Conversation) -> Vec<Rc<Item>> {
    chat.timeline().iter().cloned().collect()
}

fn calls(item: &Item) -> Vec<(&str, usize)> {
    item.steps().iter().filter_map(|step| Some((&*step.call()?.call, step.depth))).collect()
}

fn event(call: &str, parent: Option<&str>, at: u64, change: ToolChange) -> Event {
    let change =
        RunChange::Tool { call: call.into(), name: "exec".into(), parent: parent.map(Rc::from), at: Some(at), change };
    Event::Run("run".into(), change)
}

fn started() -> ToolChange {
    ToolChange::Started { arguments: "{}".into() }
}

#[test]
fn calls_group_until_words_part_them_and_every_row_leads_to_its_item() {
    let rows = numbered(vec![
        call("a", "outer"),
        call("b", "exec"),
        nested("a1", "a", true),
        nested("a2", "a", false),
        result("a", 5500, true),
        result("b", 6000, false),
        json!({ "role": "assistant", "content": "Next." }),
        call("c", "exec"),
    ]);
    let chat = reading(&rows, 0);
    let items = items(&chat);
    assert_eq!(calls(&items[0]), [("a", 0), ("a1", 1), ("a2", 1), ("b", 0)]);
    let places = (1..=9).map(|seq| chat.timeline().place_of(&format!("row-{seq}").as_str().into()));
    assert_eq!(Vec::from_iter(places), [&[Some(0); 6][..], &[Some(1), Some(2), None]].concat());

    let durations = items[0].steps().iter().map(|step| step.call().and_then(Tool::duration));
    assert_eq!(Vec::from_iter(durations), [4500, 250, 250, 4000].map(Some));
    let names = vec![("inner", 2), ("exec", 1)];
    assert_eq!(
        Overview::of(items[0].steps()),
        Overview { calls: 3, names, failed: 1, running: None, duration: Some(5000) }
    );
    assert_eq!(items[2].steps()[0].call().unwrap().state, ToolState::Unknown);
}

#[test]
fn live_calls_join_the_stored_group_under_their_parent() {
    let rows = numbered(vec![call("a", "outer"), nested("a1", "a", false)]);
    let mut chat = reading(&[], 0);
    chat.update(event("a", None, 10, started()));
    let id = items(&chat)[0].id.clone();
    for step in [
        Event::Stored(Message::read(&rows[0]).unwrap()),
        event("b", None, 20, started()),
        event("a1", Some("a"), 30, started()),
        event("a1", Some("a"), 70, ToolChange::Ended { output: "".into(), failed: false, diff: None }),
        Event::Stored(Message::read(&rows[1]).unwrap()),
    ] {
        chat.update(step);
        assert_eq!(Vec::from_iter(items(&chat).iter().map(|item| &item.id)), [&id]);
    }
    let group = &items(&chat)[0];
    assert_eq!(calls(group), [("a", 0), ("a1", 1), ("b", 0)]);
    assert_eq!(group.steps()[1].call().unwrap().duration(), Some(40));
    assert_eq!(Overview::of(group.steps()).running.map(|tool| &*tool.call), Some("b"));
}

#[test]
fn a_group_keeps_its_id_as_older_pages_add_to_its_start() {
    let turn = |n: usize| {
        let mut asked = call(&format!("c{n}"), "exec");
        asked["content"].as_array_mut().unwrap().insert(0, json!({ "thinking": "Hm" }));
        [asked, result(&format!("c{n}"), 0, false)]
    };
    let rows = numbered((0..6).flat_map(turn).chain([json!({ "role": "assistant", "content": "Done." })]).collect());
    for skipped in 1..rows.len() {
        let mut chat = reading(&rows, skipped);
        let mut id = items(&chat).iter().find(|item| !item.steps().is_empty()).map(|item| item.id.clone());
        for end in (1..=skipped).rev() {
            chat.update(Event::Answer(Ask::Older((rows.len() - end) as u64), Ok(page(&rows, end - 1, end))));
            let items = items(&chat);
            assert_eq!(items.len(), 2);
            assert_eq!(*id.get_or_insert(items[0].id.clone()), items[0].id, "from {skipped}, back to {end}");
        }
        assert_eq!(calls(&items(&chat)[0]).len(), 6);
    }
}

#[test]
fn a_cut_row_does_not_shorten_what_was_seen_live() {
    let mut cut = result("a", 0, false);
    cut["__openclaw"]["truncated"] = true.into();
    let rows = numbered(vec![call("a", "exec"), cut]);
    let mut chat = reading(&rows[..1], 0);
    chat.update(event(
        "a",
        None,
        1,
        ToolChange::Ended { output: "output".into(), failed: false, diff: Some("+1 a".into()) },
    ));
    chat.update(Event::Stored(Message::read(&rows[1]).unwrap()));
    let step = items(&chat)[0].steps()[0].clone();
    assert_eq!((&*step.call().unwrap().output, step.call().unwrap().diff.as_deref()), ("output", Some("+1 a")));
    assert_eq!(step.cut, ["row-2".into()]);
}

#[test]
fn calls_from_claude_codes_history_get_their_results() {
    let call = |id| json!({ "type": "toolcall", "id": id, "name": "Bash", "arguments": {} });
    let result = |id, failed| json!({ "type": "tool_result", "tool_use_id": id, "content": "out", "is_error": failed });
    let rows = numbered(vec![
        json!({ "role": "assistant", "content": [call("a"), result("a", false)] }),
        json!({ "role": "assistant", "content": [call("b")] }),
        json!({ "role": "user", "content": [result("b", true)] }),
    ]);
    let items = items(&reading(&rows, 0));
    let tools = items.iter().flat_map(|item| item.steps()).filter_map(|step| step.call());
    let ends = tools.map(|tool| (&*tool.call, &*tool.output, tool.state));
    assert_eq!(Vec::from_iter(ends), [("a", "out", ToolState::Done), ("b", "out", ToolState::Failed)]);
}

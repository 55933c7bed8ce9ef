use crate::{
    for_seeds,
    gateway::{SESSION, answer, run},
    prompts, row, timeline, tool_rows,
};
use ganglion_core::{
    chat::Transcript,
    gateway::{Call, Failure, Reply},
    search::export::{Export, read_whole, to_json, to_markdown},
};
use pulldown_cmark::{Event, Parser, Tag, TagEnd};
use serde_json::{Value, json};

fn read(answer: impl FnMut(&Call) -> Reply) -> Result<Transcript, String> {
    run(async |port| read_whole(&port, &SESSION.into()).await, answer)
}

fn export(title: &str, rows: &[Value]) -> Export {
    Export { session: SESSION.into(), title: title.into(), timeline: timeline(rows), from_cache: true, at: 9 }
}

#[test]
fn every_row_is_read_once_and_uncut_while_more_are_added() {
    let mut rows = prompts(&["Hi"; 700]);
    rows[3]["content"] = "x".repeat(600_000).into();
    let mut stored = 650;
    let transcript = read(|call| {
        stored += 7;
        answer(&rows[..stored.min(700)], 0, call)
    });
    let messages = transcript.as_ref().unwrap().messages();
    assert!(messages.iter().map(|message| message.seq).eq(1..=657));
    assert_eq!((messages[3].size(), messages[3].cut), (600_000, false));
}

#[test]
fn a_reset_or_a_break_midway_gives_an_error_and_no_part() {
    let rows = prompts(&["Hi"; 300]);
    let is_first = |call: &Call| call.params["offset"] == 0;
    assert!(read(|call| answer(&rows, if is_first(call) { 0 } else { 299 }, call)).is_err());
    assert!(read(|call| if is_first(call) { answer(&rows, 0, call) } else { Err(Failure::Disconnected) }).is_err());
    assert!(read(|_| Ok(json!({ "hasMore": true, "nextOffset": 5 }))).is_err());
}

#[test]
fn json_keeps_its_first_form() {
    let rows =
        [vec![row(1, "user", "Hi")], tool_rows(2, "ls", "a").into(), vec![row(4, "assistant", "*Done*")]].concat();
    let call = json!({
        "type": "tool", "messageId": "row-2", "at": 2000, "callId": "c", "parentCallId": null, "name": "exec",
        "arguments": { "command": "ls" }, "output": "a", "state": "done",
    });
    let expected = json!({
        "format": "ganglion-session", "version": 1, "exportedAt": 9, "source": "cache",
        "session": { "key": SESSION, "title": "Plan" },
        "items": [
            { "type": "user", "messageId": "row-1", "at": 1000, "text": "Hi" },
            call,
            { "type": "assistant", "messageId": "row-4", "at": 4000, "text": "*Done*" },
        ],
    });
    assert_eq!(serde_json::from_str::<Value>(&to_json(&export("Plan", &rows))).unwrap(), expected);
}

#[test]
fn no_text_brings_html_into_markdown_or_swallows_what_follows() {
    for_seeds(500, |rng| {
        let pieces = ["```", "~~~", "`", "\n", "\n\n", "\r", "<script>", "<!--", "<div", "    ", "- ", "> ", "\\", "a"];
        let mut text = || (0..rng.usize(1..10)).map(|_| pieces[rng.usize(..pieces.len())]).collect::<String>();
        let mut rows = vec![row(1, "user", text()), row(2, "assistant", text())];
        rows.extend(tool_rows(3, &text(), &text()).into_iter().chain([row(5, "user", "The end")]));
        let markdown = to_markdown(&export(&text(), &rows), |at| at.to_string());
        let events: Vec<_> = Parser::new(&markdown).collect();
        assert!(!events.iter().any(|event| matches!(event, Event::Html(_) | Event::InlineHtml(_))), "{markdown}");
        let is_end = |events: &[Event]| matches!(events, [Event::Start(Tag::Heading { .. }), Event::Text(name), Event::End(TagEnd::Heading(_))] if &**name == "You · 5000");
        assert!(events.windows(3).any(is_end), "{markdown}");
    });
}

#[test]
fn a_file_name_has_no_path_in_it() {
    assert_eq!(export("../计划: a/b", &[]).file_name("2026-01-02"), "计划-a-b-2026-01-02");
    assert_eq!(export("🦞", &[]).file_name("2026-01-02"), "session-2026-01-02");
}

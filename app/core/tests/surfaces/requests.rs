//! What a widget may do, and the dashboard that grants it.

use crate::rig::{Rig, session};
use ganglion_core::{
    gateway::{Call, Push, widget::Event as Board},
    routine::Event,
    surfaces::{Outcome, Owner, Request, Said},
    text::Text,
};
use serde_json::{Value, json};

fn inline() -> Owner {
    Owner { session: session(), pinned: None }
}

fn pin(rig: &mut Rig, revision: u64, tools: &[&str]) -> Owner {
    rig.pinned = json!([{
        "name": "w", "tabId": "main", "contentKind": "html", "revision": revision, "grantState": "granted",
        "declared": { "tools": tools }, "viewTicket": format!("ticket {revision}"), "frameUrl": "/w",
    }]);
    rig.widgets.watch(session());
    rig.settle();
    Owner { session: session(), pinned: rig.widgets.dashboard(&session()).unwrap().widgets().next().cloned() }
}

fn ask(rig: &mut Rig, owner: &Owner, method: &str, params: Value, gesture: bool) -> Result<Outcome, String> {
    let said = json!({ "type": "request", "id": "1", "method": method, "params": params, "gesture": gesture });
    let Some(Said::Request { request: Some(request), gesture, .. }) = Said::read(&said.to_string()) else { panic!() };
    rig.finish(rig.widgets.clone().perform(owner.clone(), request, gesture))
}

fn prompt(text: &str) -> Result<Outcome, String> {
    ask(&mut Rig::new(), &inline(), "prompt.send", json!({ "text": text }), true)
}

fn refused(why: Text) -> Result<Outcome, String> {
    Err(why.get().into())
}

#[test]
fn a_prompt_or_a_link_needs_a_gesture() {
    let rig = &mut Rig::new();
    for (method, params) in [("prompt.send", json!({ "text": "hi" })), ("host.open", json!({ "url": "https://a.b" }))] {
        assert_eq!(ask(rig, &inline(), method, params.clone(), false), refused(Text::WidgetNeedsGesture));
        assert!(ask(rig, &inline(), method, params, true).is_ok());
    }
    let script = json!({ "url": "javascript://a.b/%0aalert(1)" });
    assert_eq!(ask(rig, &inline(), "host.open", script, true), refused(Text::WidgetBadLink));
}

#[test]
fn a_prompt_is_no_command_and_has_a_limit() {
    for command in ["/reset", " \n/approve 1", "\u{feff}/stop", "!rm x"] {
        assert_eq!(prompt(command), refused(Text::WidgetNoCommands), "{command}");
    }
    assert_eq!(prompt(" Look in /tmp/a.txt!\n"), Ok(Outcome::Say("Look in /tmp/a.txt!".into())));
    assert!(prompt(&"é".repeat(4000)).is_ok());
    assert_eq!([prompt(" "), prompt(&"é".repeat(4001))], [(); 2].map(|()| refused(Text::WidgetPromptLength)));
}

#[test]
fn prompts_are_a_second_apart_and_ten_a_minute() {
    let rig = &mut Rig::new();
    let mut sent_at = |now: &u64| {
        rig.routines.set_time(*now);
        ask(rig, &inline(), "prompt.send", json!({ "text": "hi" }), true).is_ok()
    };
    let sent: Vec<u64> = (0..=60_500).step_by(500).filter(&mut sent_at).collect();
    assert_eq!(sent, (0..10_000).step_by(1000).chain([60_000]).collect::<Vec<_>>());
}

#[test]
fn a_pinned_widget_without_the_grant_asks_first_and_its_surface_leaves_a_note() {
    let action = || Request::Action { prompt: "A2UI action go".into(), note: json!("note") };
    let rig = &mut Rig::new();
    let owner = pin(rig, 1, &[]);
    assert_eq!(ask(rig, &owner, "prompt.send", json!({ "text": "hi" }), true), Ok(Outcome::Confirm("hi".into())));
    assert_eq!(rig.finish(rig.widgets.clone().perform(owner, action(), true)), Ok(Outcome::Noted));
    assert_eq!(rig.calls.last(), Some(&Call::new("board.event", json!({ "payload": "note", "ticket": "ticket 1" }))));

    let rig = &mut Rig::new();
    let owner = pin(rig, 1, &["prompt"]);
    assert_eq!(
        rig.finish(rig.widgets.clone().perform(owner, action(), true)),
        Ok(Outcome::Say("A2UI action go".into()))
    );
}

#[test]
fn a_call_carries_a_fresh_ticket_of_its_own_revision_or_is_refused() {
    let read = |rig: &mut Rig, owner: &Owner| ask(rig, owner, "data.read", json!({ "bindingId": "health" }), false);
    let rig = &mut Rig::new();
    assert_eq!(read(rig, &inline()), refused(Text::WidgetNotPinned));
    let old = pin(rig, 1, &["health"]);
    rig.pinned[0]["viewTicket"] = "renewed".into();
    rig.routines.set_time(19 * 60_000);
    assert!(read(rig, &old).is_ok());
    assert_eq!(rig.calls.last().unwrap().params, json!({ "bindingId": "health", "ticket": "renewed" }));

    let new = pin(rig, 2, &["health"]);
    assert_eq!(read(rig, &old), refused(Text::WidgetNotServed));
    assert_eq!((0..200).filter(|_| read(rig, &new).is_ok()).count(), 118);
}

#[test]
fn the_open_dashboard_is_read_again_on_its_own_change_and_on_a_reconnect() {
    let rig = &mut Rig::new();
    pin(rig, 1, &[]);
    rig.push(Push::Widget(Board::Changed("agent:main:other".into())));
    assert_eq!(rig.calls.len(), 1);
    rig.push(Push::Widget(Board::Changed(session())));
    assert_eq!(rig.calls.len(), 2);
    rig.pinned = json!([]);
    rig.routines.hear(Event::Connected);
    rig.settle();
    assert_eq!(rig.widgets.dashboard(&session()), None);
}

use crate::world::{MINUTE, SESSION, World, command, with};
use ganglion_core::{
    approvals::{Response, Term},
    gateway::{Push, Session},
    storage::Memory,
    text::Text,
};
use serde_json::json;
use std::collections::BTreeMap;

fn granted(term: Term) -> World {
    let mut world = World::new();
    world.ask("first", command("make"));
    world.respond("first", Response::Grant(term));
    assert_eq!(world.decided["first"], "allow-once");
    world
}

#[test]
fn a_grant_answers_its_like_and_two_tabs_count_that_once() {
    let mut world = granted(Term::Session);
    world.ask("again", command("make"));
    assert_eq!(world.decided["again"], "allow-once");
    assert_eq!(world.tabs[1].desk.grants()[0].uses, 1);
}

#[test]
fn a_grant_covers_nothing_that_differs_in_anything_shown() {
    let mut world = granted(Term::Session);
    let differences = json!({
        "command": "make ", "cwd": "/work/sub", "host": "sandbox", "nodeId": "laptop", "agentId": "other",
        "sessionKey": "agent:main:other", "resolvedPath": "/work/make", "envKeys": ["PATH"], "commandArgv": ["rm"],
        "warningText": "Careful", "allowedDecisions": ["deny"],
    });
    for (field, value) in differences.as_object().unwrap() {
        world.ask(field, with(command("make"), field, value.clone()));
        assert!(world.cards(0).contains(field), "{field}");
    }
    assert_eq!(world.decided.len(), 1);
}

#[test]
fn what_is_not_shown_whole_cannot_be_granted() {
    let mut world = World::new();
    let texts = ["login sk-abc…3456", "login PASSWORD=***", "echo a\\u{A}rm b", "echo \u{FE0F}", "[REDACTED]"];
    let fields = [("envKeys", json!(["A"])), ("cwd", json!(null)), ("sessionKey", json!(null)), ("cwd", json!("/***"))];
    let requests = texts.map(command).into_iter().chain(fields.map(|(name, value)| with(command("make"), name, value)));
    for (id, request) in requests.enumerate() {
        world.ask(&id.to_string(), request);
        world.respond(&id.to_string(), Response::Grant(Term::Session));
    }
    assert!(world.decided.is_empty() && world.store.0.is_empty());
}

#[test]
fn a_grant_expires_and_leaves_the_device() {
    for (term, length) in [(Term::typed("5 min").unwrap(), 5 * MINUTE), (Term::Session, 24 * 60 * MINUTE)] {
        let mut world = granted(term);
        world.pass(length - 1);
        world.ask("in time", command("make"));
        world.pass(1);
        assert!(world.store.0.is_empty());
        world.ask("late", command("make"));
        assert_eq!(world.cards(0), ["late"]);
    }
    assert_eq!(["", "0", "25 h", "soon"].map(Term::typed), [None; 4]);
}

#[test]
fn setting_the_clock_back_ends_a_grant() {
    let mut world = granted(Term::For(MINUTE));
    world.now -= 60 * MINUTE;
    world.ask("late", command("make"));
    assert_eq!(world.cards(0), ["late"]);
}

#[test]
fn a_revocation_counts_until_the_moment_of_answering() {
    let mut world = granted(Term::Session);
    world.hold = Some("chat.history");
    world.ask("again", command("make"));
    assert!(world.cards(0).is_empty());
    // As if by a tab whose announcement is still on its way.
    world.store.0.clear();
    world.release();
    assert_eq!([world.cards(0), world.cards(1)], [["again"], ["again"]]);
}

#[test]
fn a_reset_or_deletion_ends_grants_and_a_compaction_does_not() {
    let rewritten =
        Push::SessionChanged { session: Box::new(Session::blank(SESSION.into())), rewritten: true, amended: false };
    for (resets, push, left) in [(0, &rewritten, 1), (1, &rewritten, 0), (0, &Push::SessionDeleted(SESSION.into()), 0)]
    {
        let mut world = granted(Term::Session);
        world.resets = resets;
        world.push(push);
        world.settle();
        assert_eq!(world.store.0.len(), left);
    }
}

#[test]
fn a_grant_that_cannot_be_stored_is_reported_and_answers_nothing() {
    let mut world = World::new();
    world.store_fails = true;
    world.ask("first", command("make"));
    world.respond("first", Response::Grant(Term::Session));
    world.ask("again", command("make"));
    assert_eq!(world.notices, [Text::GrantNotKept.get()]);
    assert_eq!(world.cards(0), ["again"]);
}

#[test]
fn a_grant_stored_by_an_earlier_release_still_holds() {
    let stored = include_str!("stored/grant-1.json").trim();
    let fingerprint = serde_json::from_str::<serde_json::Value>(stored).unwrap()["fingerprint"].take();
    let rows = [(format!("grant/{}", fingerprint.as_str().unwrap()), stored.into()), ("grant/x".into(), "{".into())];
    let mut world = World::with_store(Memory(rows.into()));
    world.ask("again", command("make"));
    assert_eq!(world.decided["again"], "allow-once");
}

#[test]
fn whatever_happens_exactly_the_granted_is_allowed_and_the_rest_is_shown() {
    for seed in 0..200 {
        let mut random = fastrand::Rng::with_seed(seed);
        let mut world = World::new();
        let mut online = true;
        let mut ends: BTreeMap<&str, u64> = BTreeMap::new();
        let mut open: BTreeMap<String, &str> = BTreeMap::new();
        for step in 0..60 {
            match (random.u8(..10), random.choice(open.clone())) {
                (0..=2, _) => {
                    let text = random.choice(["make", "make test", "ls"]).unwrap();
                    open.insert(format!("{step:02}"), text);
                    world.ask(&format!("{step:02}"), command(text));
                }
                (3 | 4, Some((id, text))) if online => {
                    ends.insert(text, world.now + 5 * MINUTE);
                    world.respond(&id, Response::Grant(Term::For(5 * MINUTE)));
                }
                (5, Some((id, _))) => {
                    open.remove(&id);
                    world.decide(&id, "deny");
                }
                (6, _) => {
                    ends.clear();
                    // No event tells of this reset.
                    if random.bool() { world.resets += 1 } else { world.tabs[1].desk.revoke_all(None) }
                }
                (7, _) => {
                    online = !online;
                    world.connect(online);
                }
                _ => world.pass(random.u64(..3 * MINUTE)),
            }
            world.pass(1);
            open.retain(|_, text| !online || ends.get(text).is_none_or(|end| *end < world.now));
            assert!(world.pending.keys().eq(open.keys()), "seed {seed}, step {step}");
            assert!(!online || (0..2).all(|tab| world.cards(tab).iter().eq(open.keys())), "seed {seed}, step {step}");
        }
    }
}

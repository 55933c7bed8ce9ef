use crate::tab::{SESSION, Tab};
use ganglion_core::{
    gateway::Message,
    lineage::{Subject, branch::Point, compaction::Preview},
};
use serde_json::{Value, json};

fn rows(kinds: &[(&str, usize)]) -> Vec<Message> {
    let row = |(place, (role, tokens)): (usize, &(&str, usize))| {
        Message::read(
            &json!({ "role": role, "content": "word".repeat(*tokens), "__openclaw": { "id": place.to_string(), "seq": place + 1 } }),
        )
    };
    kinds.iter().enumerate().filter_map(row).collect()
}

fn guarded(answer: impl Fn(&str, &Value) -> Result<Value, Value> + 'static) -> (Tab, Subject) {
    let mut tab = Tab::online(answer);
    let session = json!({ "key": SESSION, "permissionMode": "guarded" });
    tab.hear(json!({ "type": "event", "event": "sessions.changed", "payload": { "sessionKey": SESSION, "session": session } }));
    let subject = Subject::of(&tab.console, &SESSION.into());
    (tab, subject)
}

#[test]
fn a_branch_from_a_reply_takes_its_whole_turn() {
    let rows = rows(&[("user", 1), ("assistant", 1), ("toolResult", 1), ("user", 1), ("assistant", 1)]);
    let points = ["0", "1", "4", "9"].map(|row| Point::at(&rows, &row.into()));
    assert_eq!(points, [Some(Point::Instead("0".into())), Some(Point::Before("3".into())), Some(Point::End), None]);
}

#[test]
fn every_copy_of_a_guarded_session_is_guarded() {
    for point in [Point::End, Point::Before("3".into())] {
        let (mut tab, subject) = guarded(|_, _| Ok(json!({ "sessionKey": "agent:main:two" })));
        let key = tab.finish(subject.branch(point, None)).unwrap();
        assert!(
            tab.calls.iter().any(|(_, params)| params["key"] == key.as_str() && params["permissionMode"] == "guarded")
        );
    }
    let (mut tab, subject) = guarded(|_, _| Ok(json!({})));
    tab.finish(subject.restore("agent:main:checkpoint:a:b".into())).unwrap();
    assert_eq!(tab.calls[0].1["permissionMode"], "guarded");
}

#[test]
fn nothing_is_compacted_without_a_checkpoint() {
    let (mut tab, subject) = guarded(|_, _| Err(json!({ "code": "INVALID_REQUEST", "message": "Too large." })));
    assert!(tab.finish(subject.compact()).unwrap_err().contains("no checkpoint could be made: Too large. To compact"));
    assert_eq!(tab.methods(), ["sessions.create"]);
}

#[test]
fn a_checkpoint_is_dropped_only_if_the_compaction_surely_did_not_happen() {
    for (reply, dropped) in [(Ok(json!({ "compacted": false })), true), (Err(json!({ "code": "UNAVAILABLE" })), false)]
    {
        let (mut tab, subject) =
            guarded(move |method, _| if method == "sessions.compact" { reply.clone() } else { Ok(json!({})) });
        assert!(tab.finish(subject.compact()).is_err());
        assert_eq!(tab.methods().contains(&"sessions.delete"), dropped);
    }
}

#[test]
fn a_preview_keeps_the_newest_rows_and_parts_no_call_from_its_result() {
    let rows = rows(&[
        ("user", 5000),
        ("assistant", 5000),
        ("user", 10),
        ("assistant", 10),
        ("toolResult", 900),
        ("assistant", 80),
    ]);
    let preview = Preview::of(&rows, 0, Some(11_000), 990);
    assert_eq!((preview.condensed.messages, preview.kept.messages, preview.kept.tokens), (3, 3, 990));
    assert!(preview.tokens_after < 3000);
    assert!(Preview::of(&[], 500, None, 20_000).is_empty());
}

#[test]
fn any_preview_accounts_for_every_row_and_never_grows_the_session() {
    let mut rng = fastrand::Rng::with_seed(7);
    for _ in 0..1000 {
        let kinds: Vec<_> = (0..rng.usize(..8))
            .map(|_| (rng.choice(["user", "assistant", "toolResult"]).unwrap(), rng.usize(..900)))
            .collect();
        let preview =
            Preview::of(&rows(&kinds), rng.u64(..2) * 3000, rng.bool().then(|| rng.u64(..30_000)), rng.u64(..5000));
        assert_eq!(preview.condensed.messages + preview.kept.messages, kinds.len());
        assert!(preview.tokens_after <= preview.tokens_before);
    }
}

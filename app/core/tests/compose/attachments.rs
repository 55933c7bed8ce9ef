use crate::tab::{SESSION, Tab};
use ganglion_core::{
    compose::admission::{Allowance, MOST_FILES, smaller_sizes},
    console::{Command, Effect, Input},
    outbox::{Attached, Entry, Event, Hold, Outgoing, State},
};
use serde_json::{Value, json};

const STORED: &str = include_str!("stored/outbox-2.json");

fn file(bytes: u64) -> Attached {
    Attached { bytes, ..serde_json::from_str::<Entry>(STORED).unwrap().files.remove(0) }
}

/// Plays the store until the outbox wants nothing more of it.
fn post(text: &str, files: Vec<Attached>, contents: Option<Vec<String>>) -> Tab {
    let mut tab = Tab::online(|_, _| Ok(json!({})));
    tab.tell(Input::Command(Command::Post(Outgoing {
        files,
        ..Outgoing::words("k".into(), SESSION.into(), text.into(), true)
    })));
    while let Some(effect) = tab.effects.pop() {
        match effect {
            Effect::WriteOutbox(change) => {
                let stored = change.written().cloned().into_iter().collect();
                tab.tell(Input::Outbox(Event::Written { change, applied: true, stored }));
            }
            Effect::ReadFiles(id, _) => tab.tell(Input::Outbox(Event::FilesRead(id, contents.clone()))),
            _ => {}
        }
    }
    tab
}

#[test]
fn a_stored_message_opens_with_its_files() {
    let entry: Entry = serde_json::from_str(STORED).unwrap();
    assert_eq!(serde_json::to_value(entry).unwrap(), serde_json::from_str::<Value>(STORED).unwrap());
}

#[test]
fn a_message_goes_with_its_files_or_not_at_all() {
    let sent = post("", vec![file(3)], Some(vec!["AAAA".into()]));
    assert_eq!(
        sent.calls[0].1["attachments"],
        json!([{ "fileName": "tank.jpg", "mimeType": "image/jpeg", "content": "AAAA" }])
    );

    let held = post("Look", vec![file(3)], None);
    assert_eq!(held.methods(), [""; 0]);
    assert!(matches!(held.console.outbox().get(&"k".into()).unwrap().state, State::Held(Hold::Refused(_))));
}

#[test]
fn a_command_in_a_quotation_is_not_obeyed() {
    let suppressed = |text| post(text, vec![], None).calls[0].1.get("suppressCommandInterpretation").is_some();
    assert!(suppressed("> Try /model other\n\nWhy?") && suppressed("Read\n```\n/elevated full\n```"));
    assert!(!suppressed("Hello /think high") && !suppressed("```\nls /tmp /status/page\n```"));
}

#[test]
fn files_are_admitted_up_to_each_limit() {
    let allowance = Allowance::of(None);
    let admit = |media_type, bytes, others: &[Attached]| allowance.admit("a", media_type, bytes, others);
    assert_eq!(admit("application/zip", allowance.file, &[]), Ok(()));
    assert_eq!(allowance.objection("Here", &[file(allowance.file)]), None);
    assert!(
        admit("application/zip", 30 << 20, &[])
            .unwrap_err()
            .starts_with("a is 30.0 MiB, and the gateway takes 18.6 MiB")
    );
    assert!(admit("image/heic", 7 << 20, &[]).unwrap_err().contains("6.0 MiB"));
    assert!(admit("text/plain", 0, &[]).unwrap_err().contains("empty"));
    assert!(admit("text/plain", 10 << 20, &[file(10 << 20)]).unwrap_err().contains("does not fit"));
    assert!(admit("text/plain", 1, &vec![file(1); MOST_FILES]).unwrap_err().contains("20 files"));
    assert!(allowance.objection(&"x".repeat(1 << 20), &[file(allowance.file)]).is_some());
}

#[test]
fn a_picture_shrinks_in_proportion_and_never_grows() {
    assert_eq!(smaller_sizes((4000, 6000)).next(), Some((2351, 3527)));
    assert_eq!(smaller_sizes((800, 600)).next(), Some((800, 600)));
    assert!(smaller_sizes((1, 30_000)).all(|(width, height)| width == 1 && height > 0));
}

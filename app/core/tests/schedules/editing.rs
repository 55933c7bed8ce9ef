use super::*;
use ganglion_core::schedules::{Field, Mode};

fn open(fields: Value) -> Editing {
    Editing::of("main".into(), job(fields), &clock(NOW))
}

fn sent(editing: &Editing) -> Option<Value> {
    editing.call(&clock(NOW)).unwrap().map(|call| call.params)
}

fn patch(editing: &Editing) -> Value {
    sent(editing).unwrap()["patch"].clone()
}

#[test]
fn opening_and_saving_sends_nothing_and_a_new_name_goes_alone() {
    let schedules = [
        json!({ "kind": "cron", "expr": "0 9 * * MON-FRI", "tz": "Asia/Kathmandu", "staggerMs": 5000 }),
        json!({ "kind": "cron", "expr": "0 * * * *" }),
        json!({ "kind": "cron", "expr": " 5* 9 * * *", "tz": "Unknown/Here" }),
        json!({ "kind": "every", "everyMs": 90_000, "anchorMs": 7 }),
        json!({ "kind": "every", "everyMs": 1 }),
        json!({ "kind": "at", "at": "2020-01-01T10:00:30.250Z" }),
        // The second 2:30 of that night in Berlin.
        json!({ "kind": "at", "at": "2027-10-31T01:30:00.000Z" }),
        json!({ "kind": "on-exit", "command": "./watch" }),
        json!({ "kind": "tidal" }),
    ];
    let payloads = [
        json!({ "kind": "agentTurn", "message": "a\r\nb", "model": "gone/model" }),
        json!({ "kind": "systemEvent", "text": "Wake" }),
        json!({ "kind": "command", "argv": ["true"] }),
    ];
    for (schedule, payload) in schedules.iter().flat_map(|one| payloads.iter().map(move |other| (one, other))) {
        for delivery in [Value::Null, json!({ "mode": "none", "to": "x" }), json!({ "mode": "announce" })] {
            let fields =
                json!({ "schedule": schedule, "payload": payload, "delivery": delivery, "deleteAfterRun": true });
            let mut editing = open(fields);
            assert_eq!(sent(&editing), None, "{schedule} {payload}");
            editing.draft.name = "Other".into();
            let renaming = json!({ "id": "job-1", "expectedConfigRevision": "r1", "patch": { "name": "Other" } });
            assert_eq!(sent(&editing), Some(renaming), "{schedule} {payload}");
        }
    }
}

#[test]
fn a_changed_schedule_keeps_its_anchor_and_its_stagger() {
    let mut editing = open(json!({ "schedule": { "kind": "every", "everyMs": 90_000, "anchorMs": 7 } }));
    editing.when.count = "100".into();
    assert_eq!(patch(&editing), json!({ "schedule": { "kind": "every", "everyMs": 100_000, "anchorMs": 7 } }));

    let mut editing = open(json!({ "schedule": { "kind": "cron", "expr": "0 9 * * *", "staggerMs": 5000 } }));
    editing.when.toggle(0);
    editing.when.toggle(6);
    assert_eq!(patch(&editing), json!({ "schedule": { "kind": "cron", "expr": "0 9 * * 1-5", "staggerMs": 5000 } }));
}

#[test]
fn a_job_that_now_runs_once_is_not_deleted_unasked() {
    let mut editing = open(json!({}));
    editing.when.choose(Kind::Once);
    editing.when.moment = "2027-03-14T02:30".into();
    assert!(editing.call(&clock(NOW)).unwrap_err().message.contains("skip that time"));
    editing.when.moment = "2027-03-14T03:30".into();
    let expected = json!({ "schedule": { "kind": "at", "at": "2027-03-14T07:30:00Z" }, "deleteAfterRun": false });
    assert_eq!(patch(&editing), expected);
}

#[test]
fn an_address_is_sent_again_where_the_gateway_would_forget_it() {
    let mut editing = open(json!({ "delivery": { "mode": "none", "to": "https://example.test/hook" } }));
    editing.draft.delivery.mode = Mode::Webhook;
    assert_eq!(patch(&editing), json!({ "delivery": { "mode": "webhook", "to": "https://example.test/hook" } }));
}

#[test]
fn edits_made_elsewhere_are_kept_or_reported() {
    for seed in 0..200 {
        let mut rng = fastrand::Rng::with_seed(seed);
        let [mine, theirs] = [(); 2].map(|()| [(); 3].map(|()| rng.usize(..3)));
        let version = |[name, message, hour]: [usize; 3]| {
            json!({
                "name": format!("n{name}"),
                "payload": { "kind": "agentTurn", "message": format!("m{message}") },
                "schedule": { "kind": "cron", "expr": format!("0 {hour} * * *"), "tz": "UTC" },
            })
        };
        let mut editing = open(version([0; 3]));
        (editing.draft.name, editing.draft.message) = (format!("n{}", mine[0]), format!("m{}", mine[1]));
        editing.when.time = format!("0{}:00", mine[2]);
        let clashes = editing.rebase(job(version(theirs)), &clock(NOW));
        let patch = sent(&editing).unwrap_or_default()["patch"].clone();
        let fields = [(Field::Name, "name"), (Field::Message, "payload"), (Field::Timing, "schedule")];
        for (place, (field, name)) in fields.into_iter().enumerate() {
            let is_sent = mine[place] != 0 && mine[place] != theirs[place];
            assert_eq!(patch.get(name), is_sent.then_some(&version(mine)[name]), "seed {seed}");
            assert_eq!(clashes.contains(&field), is_sent && theirs[place] != 0, "seed {seed}");
        }
    }
}

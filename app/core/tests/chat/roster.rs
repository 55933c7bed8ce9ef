//! The list of sessions, while it changes under the reader.

use crate::for_seeds;
use fastrand::Rng;
use ganglion_core::{
    gateway::{Call, Failure, Reply, RunChange, Session},
    ids::SessionKey,
    sessions::{Ask, Edit, Effect, Event, Roster, Status},
};
use serde_json::{Value, json};
use std::collections::VecDeque;

/// Small, so that a list takes several.
const PAGE: usize = 3;

/// A roster and a stand-in gateway, which lists the session changed last first.
#[derive(Default)]
struct Tab {
    roster: Roster,
    rows: Vec<Value>,
    clock: u64,
    calls: VecDeque<(Ask, Call)>,
    events: VecDeque<Event>,
    timer: bool,
}

impl Tab {
    fn tell(&mut self, event: Event) {
        for effect in self.roster.update(event) {
            match effect {
                Effect::Call(ask, call) => self.calls.push_back((ask, call)),
                Effect::Timer(_) => self.timer = true,
                _ => {}
            }
        }
    }

    fn take(&mut self, key: &Value) -> Option<Value> {
        Some(self.rows.remove(self.rows.iter().position(|row| row["key"] == *key)?))
    }

    fn put(&mut self, mut row: Value) {
        self.clock += 1;
        row["snapshotAt"] = self.clock.into();
        self.events.extend(Session::read(&row).map(Event::Changed));
        self.rows.insert(0, row);
    }

    fn create(&mut self, running: bool) -> SessionKey {
        let key = format!("agent:main:s{}", self.clock);
        self.put(json!({ "key": key, "sessionId": key, "hasActiveRun": running }));
        key.as_str().into()
    }

    fn answer(&mut self, call: &Call) -> Reply {
        let refusal = Failure::Rejected { message: "no".into(), details: Value::Null };
        match call.method {
            "sessions.list" | "sessions.subscribe" => {
                let offset = call.params["offset"].as_u64().unwrap() as usize;
                let page: Vec<_> = self.rows.iter().skip(offset).take(PAGE).collect();
                Ok(json!({ "sessions": page, "nextOffset": offset + PAGE, "hasMore": offset + PAGE < self.rows.len() }))
            }
            "sessions.describe" => {
                let mut row = self.rows.iter().find(|row| row["key"] == call.params["key"]).cloned();
                row.iter_mut().for_each(|row| _ = row.as_object_mut().unwrap().remove("hasActiveRun"));
                Ok(json!({ "session": row }))
            }
            "sessions.patch" if call.params["label"] != "taken" => {
                let mut row = self.take(&call.params["key"]).ok_or(refusal)?;
                row["label"] = call.params["label"].clone();
                self.put(row);
                Ok(Value::Null)
            }
            _ => Err(refusal),
        }
    }

    fn carry(&mut self, rng: &mut Rng) {
        match rng.u8(..4) {
            0 => {
                let Some((ask, call)) = self.calls.pop_front() else { return };
                let reply = self.answer(&call);
                self.events.push_back(Event::Answer(ask, reply));
            }
            1 if std::mem::take(&mut self.timer) => self.tell(Event::Timer),
            _ => self.events.pop_front().into_iter().for_each(|event| self.tell(event)),
        }
    }

    fn settle(&mut self, rng: &mut Rng) {
        while self.timer || self.calls.len() + self.events.len() > 0 {
            self.carry(rng);
        }
    }
}

#[test]
fn the_roster_ends_like_the_gateway_whatever_changes_while_it_reads() {
    for_seeds(300, |rng| {
        let mut tab = Tab::default();
        (0..12).for_each(|_| _ = tab.create(false));
        tab.events.clear();
        tab.tell(Event::Connected);
        for _ in 0..80 {
            let Some(row) = rng.choice(&tab.rows).cloned() else { break };
            let key = SessionKey::from(row["key"].as_str().unwrap());
            match rng.u8(..24) {
                0 => _ = tab.create(rng.bool()),
                1 => {
                    tab.take(&row["key"]);
                    tab.events.push_back(Event::Deleted(key));
                }
                2 | 3 => {
                    let mut row = tab.take(&row["key"]).unwrap();
                    row["hasActiveRun"] = rng.bool().into();
                    tab.put(row);
                }
                4 | 5 => tab.tell(Event::Edit(key, Edit::Rename(rng.choice(["taken", "a", "b"]).unwrap().into()))),
                6 => tab.tell(Event::Stale),
                _ => tab.carry(rng),
            }
        }
        tab.settle(rng);
        let mut expected: Vec<_> = tab.rows.iter().filter_map(Session::read).collect();
        expected.sort_by_key(|session| session.key.clone());
        let facts = |session: &Session| (session.key.clone(), session.label.clone(), session.running);
        let listed: Vec<_> = tab.roster.listed().map(|session| facts(session)).collect();
        assert_eq!(listed, expected.iter().map(facts).collect::<Vec<_>>());
    });
}

#[test]
fn an_edit_during_a_run_leaves_its_status_alone() {
    for name in ["accepted", "taken"] {
        let (mut tab, rng) = (Tab::default(), &mut Rng::with_seed(0));
        let key = tab.create(true);
        tab.settle(rng);
        tab.tell(Event::Run(key.clone(), RunChange::Text("Words".into())));
        tab.tell(Event::Edit(key.clone(), Edit::Rename(name.into())));
        tab.settle(rng);
        assert_eq!(tab.roster.status(&key), Status::Streaming);
    }
}

#[test]
fn a_session_is_marked_read_once_at_a_time() {
    let mut roster = Roster::default();
    let mark = |roster: &mut Roster, unread| {
        let effects = roster.update(Event::Edit("agent:main:main".into(), Edit::Unread(unread)));
        effects.into_iter().find_map(|effect| if let Effect::Call(ask, _) = effect { Some(ask) } else { None })
    };
    let first = mark(&mut roster, false).unwrap();
    assert_eq!(mark(&mut roster, false), None);
    roster.update(Event::Answer(first, Ok(json!({}))));
    assert!([false, true, false].into_iter().all(|unread| mark(&mut roster, unread).is_some()));
}

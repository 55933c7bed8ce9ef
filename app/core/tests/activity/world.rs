//! Tabs on one device, and a gateway that answers them at once.

use ganglion_core::{
    Millis,
    activity::{Entry, EventLog, Journal},
    console::{Area, Console, Effect, Input, Timer},
    gateway::{Credentials, Secret, connection::Event},
    routine,
    storage::{Fault, Memory},
};
use serde_json::{Value, json};
use std::collections::{BTreeMap, VecDeque};

pub const SESSION: &str = "agent:main:work";
pub const TOKEN: &str = "correct horse";
pub const START: Millis = 1_800_000_000_000;

#[derive(Default)]
pub struct World {
    pub tabs: Vec<Console>,
    pub now: Millis,
    pub store: Memory,
    pub store_fails: bool,
    /// By method. A reply with an `error` is a refusal.
    pub replies: BTreeMap<&'static str, Value>,
    pub calls: Vec<(String, Value)>,
    pub notices: Vec<String>,
    /// When each tab's routines want to be woken.
    pub alarms: BTreeMap<usize, Millis>,
    queue: VecDeque<(usize, Input)>,
}

impl World {
    pub fn new(tabs: usize) -> Self {
        let mut world = Self { now: START, ..Self::default() };
        (0..tabs).for_each(|_| _ = world.open());
        world
    }

    pub fn open(&mut self) -> usize {
        let tab = self.tabs.len();
        self.tabs.push(Console::default());
        self.act(tab, |_: Journal| ());
        self.act(tab, |_: EventLog| ());
        let credentials = Credentials { secret: Some(Secret::Token(TOKEN.into())), device: None };
        self.feed(tab, Input::Connection(Event::Start(credentials)));
        tab
    }

    pub fn act<A: Area, T>(&mut self, tab: usize, work: impl FnOnce(A) -> T) -> T {
        let (result, effects) = self.tabs[tab].act(self.now, |console| work(console.area()));
        effects.into_iter().for_each(|effect| self.carry_out(tab, effect));
        self.settle();
        result
    }

    pub fn tell(&mut self, tab: usize, event: &str, payload: Value) {
        self.feed(tab, frame(json!({ "type": "event", "event": event, "payload": payload })));
    }

    pub fn broadcast(&mut self, event: &str, payload: Value) {
        (0..self.tabs.len()).for_each(|tab| self.tell(tab, event, payload.clone()));
    }

    pub fn pass(&mut self, time: Millis) {
        let end = self.now + time;
        while let Some((tab, due)) =
            self.alarms.clone().into_iter().filter(|(_, due)| *due <= end).min_by_key(|it| it.1)
        {
            self.now = self.now.max(due);
            self.alarms.remove(&tab);
            self.feed(tab, Input::Timer(Timer::Routines));
        }
        self.now = end;
    }

    pub fn entries(&self, tab: usize) -> Vec<Entry> {
        self.tabs[tab].area::<Journal>().entries().iter().rev().map(|entry| Entry::clone(entry)).collect()
    }

    /// The oldest first.
    pub fn lines(&self, tab: usize) -> Vec<String> {
        let line = |entry: &Entry| {
            let parts = [&entry.sentence(self.tabs[tab].roster()), &entry.gist, entry.failure()];
            parts.into_iter().filter(|part| !part.is_empty()).collect::<Vec<_>>().join(" | ")
        };
        self.entries(tab).iter().map(line).collect()
    }

    pub fn stored_entries(&self) -> usize {
        self.store.0.keys().filter(|key| key.starts_with("activity/1/")).count()
    }

    pub fn count(&self, method: &str) -> usize {
        self.calls.iter().filter(|(called, _)| called == method).count()
    }

    fn feed(&mut self, tab: usize, input: Input) {
        self.queue.push_back((tab, input));
        self.settle();
    }

    fn settle(&mut self) {
        while let Some((tab, input)) = self.queue.pop_front() {
            for effect in self.tabs[tab].update(input, self.now) {
                self.carry_out(tab, effect);
            }
        }
    }

    fn carry_out(&mut self, tab: usize, effect: Effect) {
        match effect {
            Effect::OpenSocket => {
                let challenge = json!({ "type": "event", "event": "connect.challenge", "payload": { "nonce": "n" } });
                self.queue.push_back((tab, frame(challenge)));
            }
            Effect::Send(request) => {
                let reply = self.serve(&serde_json::from_str(&request).unwrap());
                self.queue.push_back((tab, frame(reply)));
            }
            Effect::Store(ticket, transaction) => {
                let fails = self.store_fails && transaction.writes();
                let others = (0..self.tabs.len()).filter(|other| *other != tab && transaction.writes() && !fails);
                self.queue.extend(others.map(|other| (other, Input::RecordsChanged)));
                let stored = if fails { Err(Fault::Full) } else { Ok(self.store.run(transaction)) };
                self.queue.push_back((tab, Input::Routines(routine::Event::Stored(ticket, stored))));
            }
            Effect::Timer(Timer::Routines, after) => _ = self.alarms.insert(tab, self.now + after),
            Effect::Trouble(words) => self.notices.push(words),
            _ => {}
        }
    }

    fn serve(&mut self, request: &Value) -> Value {
        let (method, params) = (request["method"].as_str().unwrap(), &request["params"]);
        self.calls.push((method.into(), params.clone()));
        let present = [("another", "stranger"), (params["client"]["instanceId"].as_str().unwrap_or(""), "own")];
        let presence = present.map(|(instance, device)| json!({ "instanceId": instance, "deviceId": device }));
        let reply = match method {
            "connect" => {
                json!({ "auth": { "scopes": ["operator.admin"] }, "snapshot": { "uptimeMs": 5000, "presence": presence } })
            }
            _ => self.replies.get(method).cloned().unwrap_or(json!({})),
        };
        json!({ "type": "res", "id": request["id"], "ok": reply["error"].is_null(), "error": reply["error"], "payload": reply })
    }
}

fn frame(frame: Value) -> Input {
    Input::Connection(Event::Frame(frame.to_string()))
}

pub fn agent(run: &str, stream: &str, at: Millis, data: Value) -> (&'static str, Value) {
    ("agent", json!({ "runId": run, "sessionKey": SESSION, "stream": stream, "ts": at, "data": data }))
}

pub fn chat(run: &str, state: &str, text: &str) -> (&'static str, Value) {
    let message = json!({ "role": "assistant", "content": [{ "type": "text", "text": text }] });
    ("chat", json!({ "runId": run, "sessionKey": SESSION, "state": state, "message": message }))
}

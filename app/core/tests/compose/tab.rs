//! A console that is online, with a closure for a gateway.

use ganglion_core::{
    console::{Console, Effect, Input, Timer},
    gateway::{Credentials, connection::Event},
};
use serde_json::{Value, json};
use std::{cell::RefCell, collections::VecDeque, rc::Rc};

pub const SESSION: &str = "agent:main:one";

type Answer = dyn Fn(&str, &Value) -> Result<Value, Value>;

pub struct Tab {
    pub console: Console,
    pub calls: Vec<(String, Value)>,
    /// Those that are the shell's to carry out.
    pub effects: Vec<Effect>,
    answer: Box<Answer>,
    now: u64,
}

impl Tab {
    pub fn online(answer: impl Fn(&str, &Value) -> Result<Value, Value> + 'static) -> Self {
        let mut tab =
            Self { console: Console::default(), calls: vec![], effects: vec![], answer: Box::new(answer), now: 1000 };
        tab.tell(Input::Connection(Event::Start(Credentials::default())));
        tab.hear(json!({ "type": "event", "event": "connect.challenge", "payload": { "nonce": "n", "ts": 1 } }));
        assert!(tab.console.is_online());
        tab.calls.clear();
        tab
    }

    pub fn hear(&mut self, frame: Value) {
        self.tell(Input::Connection(Event::Frame(frame.to_string())));
    }

    pub fn tell(&mut self, input: Input) {
        let effects = self.console.update(input, self.now);
        self.carry_out(effects);
    }

    pub fn act(&mut self, work: impl FnOnce(&Console)) {
        let ((), effects) = self.console.act(self.now, work);
        self.carry_out(effects);
    }

    pub fn finish<T: 'static>(&mut self, work: impl Future<Output = T> + 'static) -> T {
        let result = Rc::new(RefCell::new(None));
        let slot = result.clone();
        self.act(|console| console.port().spawn(async move { *slot.borrow_mut() = Some(work.await) }));
        result.take().expect("the routine ends")
    }

    pub fn methods(&self) -> Vec<&str> {
        self.calls.iter().map(|(method, _)| method.as_str()).collect()
    }

    fn carry_out(&mut self, effects: Vec<Effect>) {
        let mut effects = VecDeque::from(effects);
        while let Some(effect) = effects.pop_front() {
            let input = match effect {
                Effect::Send(frame) => Input::Connection(Event::Frame(self.reply(&frame).to_string())),
                Effect::Timer(Timer::Routines, after) => {
                    self.now += after;
                    Input::Timer(Timer::Routines)
                }
                other => {
                    self.effects.push(other);
                    continue;
                }
            };
            effects.extend(self.console.update(input, self.now));
        }
    }

    fn reply(&mut self, frame: &str) -> Value {
        let request: Value = serde_json::from_str(frame).unwrap();
        let method = request["method"].as_str().unwrap();
        self.calls.push((method.into(), request["params"].clone()));
        let hello = json!({ "type": "hello-ok", "auth": { "scopes": ["operator.admin"] } });
        match if method == "connect" { Ok(hello) } else { (self.answer)(method, &request["params"]) } {
            Ok(payload) => json!({ "type": "res", "id": request["id"], "ok": true, "payload": payload }),
            Err(error) => json!({ "type": "res", "id": request["id"], "ok": false, "error": error }),
        }
    }
}

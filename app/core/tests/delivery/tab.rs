//! A browser tab for tests: a console, and queues in place of its socket, store and timers.

use crate::wire;
use ganglion_core::{
    console::{Command, Console, Effect, Input, Timer},
    gateway::{Credentials, connection},
    ids::RunId,
    outbox::{Change, Entry, Event},
};
use serde_json::Value;
use std::collections::{BTreeMap, VecDeque};

/// The outbox as IndexedDB holds it.
#[derive(Default)]
pub struct Store(BTreeMap<RunId, String>);

impl Store {
    pub fn entries(&self) -> Vec<Entry> {
        self.0.values().map(|json| serde_json::from_str(json).unwrap()).collect()
    }

    pub fn apply(&mut self, change: Change) -> Event {
        let applied = change.applies_to(self.entries().iter().find(|entry| entry.id == *change.id()));
        if applied {
            self.0.remove(change.id());
            self.0.extend(change.written().map(|entry| (entry.id.clone(), serde_json::to_string(entry).unwrap())));
        }
        Event::Written { change, applied, stored: self.entries() }
    }
}

#[derive(Default)]
pub struct Socket {
    pub up: VecDeque<Value>,
    pub down: VecDeque<connection::Event>,
    pub greeted: bool,
    /// Nothing passes any more, and neither end has been told.
    pub dead: bool,
}

#[derive(Default)]
pub struct Tab {
    pub console: Console,
    pub socket: Option<Socket>,
    /// Requests that were on their way when their socket closed.
    pub strays: Vec<Value>,
    pub writes: VecDeque<Change>,
    pub from_store: VecDeque<Event>,
    timers: BTreeMap<Timer, u64>,
}

impl Tab {
    pub fn open(session: &str, store: &Store, now: u64) -> Self {
        let mut tab = Self::default();
        tab.from_store.push_back(Event::Loaded(store.entries()));
        tab.tell(Input::Command(Command::Show(Some(session.into()))), now);
        tab.tell(Input::Connection(connection::Event::Start(Credentials::default())), now);
        tab
    }

    pub fn tell(&mut self, input: Input, now: u64) {
        for effect in self.console.update(input, now) {
            match effect {
                Effect::OpenSocket => {
                    let down = [connection::Event::Frame(wire::challenge())].into();
                    self.socket = Some(Socket { down, ..Socket::default() });
                }
                Effect::CloseSocket => self
                    .strays
                    .extend(self.socket.take().filter(|socket| !socket.dead).into_iter().flat_map(|socket| socket.up)),
                Effect::Send(frame) => {
                    self.socket.as_mut().unwrap().up.push_back(serde_json::from_str(&frame).unwrap())
                }
                Effect::Timer(timer, after) => _ = self.timers.insert(timer, now + after),
                Effect::WriteOutbox(change) => self.writes.push_back(change),
                _ => {}
            }
        }
    }

    pub fn hear(&mut self, frame: String, now: u64) {
        self.tell(Input::Connection(connection::Event::Frame(frame)), now);
    }

    pub fn fire_timers(&mut self, now: u64) {
        while let Some(timer) = self.timers.iter().find(|(_, due)| **due <= now).map(|(timer, _)| timer.clone()) {
            self.timers.remove(&timer);
            self.tell(Input::Timer(timer), now);
        }
    }
}

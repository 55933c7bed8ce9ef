//! Two tabs over one store, against a gateway and a network that fail in every order.

use crate::{
    model_gateway::Gateway,
    tab::{Store, Tab},
    wire,
};
use fastrand::Rng;
use ganglion_core::{
    console::{Command, Input},
    gateway::connection::Event::{Closed, Frame},
    outbox::Event,
};
use std::collections::BTreeMap;

const SEEDS: u64 = 50;
const MESSAGES: usize = 12;
const SESSIONS: [&str; 2] = ["agent:main:a", "agent:main:b"];

#[derive(Default)]
struct World {
    rng: Rng,
    now: u64,
    gateway: Gateway,
    store: Store,
    tabs: Vec<Tab>,
    frozen_until: [u64; 2],
    typed: BTreeMap<String, Vec<String>>,
    faulty: bool,
}

impl World {
    fn run(seed: u64) -> Self {
        let mut world = Self { rng: Rng::with_seed(seed), faulty: true, ..Self::default() };
        world.tabs = SESSIONS.map(|session| Tab::open(session, &world.store, 0)).into();
        for number in 0..MESSAGES {
            world.write(number);
            (0..world.rng.u32(..200)).for_each(|_| world.step());
        }
        world.faulty = false;
        let patience = world.now + 3_600_000;
        while !world.store.entries().is_empty() && world.now < patience {
            world.step();
        }
        // A second run of a message would come after its first.
        (0..300).for_each(|_| world.step());
        world
    }

    fn write(&mut self, number: usize) {
        let (at, session) = (self.rng.usize(..2), SESSIONS[self.rng.usize(..3) / 2]);
        let text = format!("Message {number}");
        let id = format!("key-{}", self.rng.u64(..)).as_str().into();
        self.now += 10;
        self.frozen_until[at] = 0;
        self.tabs[at]
            .tell(Input::Command(Command::Send { id, session: session.into(), text: (*text).into() }), self.now);
        self.typed.entry(session.into()).or_default().push(text);
        // Storing takes less time than going to another tab.
        while !self.tabs[at].writes.is_empty() {
            self.commit(at);
        }
    }

    fn step(&mut self) {
        self.now += self.rng.u64(..100);
        let at = self.rng.usize(..2);
        match self.rng.u32(..20) {
            0 if self.faulty && self.rng.bool() => self.fail(at),
            1 => self.work(),
            2..6 => self.commit(at),
            6..11 => self.carry_up(at),
            _ if self.now >= self.frozen_until[at] => self.wake(at),
            _ => self.now += 1000,
        }
    }

    fn wake(&mut self, at: usize) {
        let tab = &mut self.tabs[at];
        let input = match self.rng.u32(..3) {
            0 => tab.from_store.pop_front().map(Input::Outbox),
            _ => tab.socket.as_mut().and_then(|socket| socket.down.pop_front()).map(Input::Connection),
        };
        match input {
            Some(input) => tab.tell(input, self.now),
            None => tab.fire_timers(self.now),
        }
    }

    fn commit(&mut self, at: usize) {
        if let Some(change) = self.tabs[at].writes.pop_front() {
            self.tabs[at].from_store.push_back(self.store.apply(change));
            self.tabs[1 - at].from_store.push_back(Event::Loaded(self.store.entries()));
        }
    }

    fn carry_up(&mut self, at: usize) {
        let tab = &mut self.tabs[at];
        if self.rng.u32(..4) == 0 {
            tab.strays.drain(..).for_each(|request| _ = self.gateway.answer(&request, self.now));
        }
        let Some(socket) = tab.socket.as_mut() else { return };
        let Some(request) = socket.up.pop_front().filter(|_| !socket.dead) else { return };
        let answer = self.gateway.answer(&request, self.now);
        socket.greeted = true;
        if !self.faulty || self.rng.u32(..15) > 0 {
            socket.down.push_back(Frame(answer));
        }
    }

    fn work(&mut self) {
        let events = self.gateway.work(SESSIONS[self.rng.usize(..2)], &mut self.rng);
        let tick = wire::event("tick", ().into());
        let sockets = self.tabs.iter_mut().filter_map(|tab| tab.socket.as_mut());
        for socket in sockets.filter(|socket| socket.greeted && !socket.dead) {
            let heard = events.iter().filter(|_| self.rng.u32(..3) > 0);
            socket.down.extend(heard.chain(socket.down.is_empty().then_some(&tick)).cloned().map(Frame));
        }
    }

    fn fail(&mut self, at: usize) {
        match self.rng.u32(..12) {
            0..3 => self.cut(at),
            3..6 => {
                self.gateway.restart();
                for at in 0..2 {
                    self.cut(at);
                    self.tabs[at].strays.clear();
                }
            }
            6 => self.tabs[at].socket.iter_mut().for_each(|socket| socket.dead = true),
            7 => self.frozen_until[at] = self.now + self.rng.u64(..600_000),
            8 => self.gateway.fill(SESSIONS[at]),
            _ => self.tabs[at] = Tab::open(SESSIONS[self.rng.usize(..2)], &self.store, self.now),
        }
    }

    /// Frames that had already come down may still be read.
    fn cut(&mut self, at: usize) {
        let tab = &mut self.tabs[at];
        let Some(socket) = &mut tab.socket else { return };
        tab.strays.extend(socket.up.drain(..).filter(|_| !socket.dead));
        socket.dead = true;
        socket.down.truncate(self.rng.usize(..=socket.down.len()));
        socket.down.push_back(Closed { code: 1006 });
    }
}

#[test]
fn each_message_is_run_once_and_in_order() {
    let seeds = std::env::var("DELIVERY_SEEDS").map_or(SEEDS, |count| count.parse().unwrap());
    for seed in 0..seeds {
        let world = World::run(seed);
        assert_eq!(world.store.entries(), [], "left in the outbox, with seed {seed}");
        assert_eq!(world.gateway.prompts, world.typed, "with seed {seed}");
    }
}

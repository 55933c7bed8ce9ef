//! A device whose every effect is answered at once.

use crate::model::Gateway;
use ganglion_core::{
    routine::{Effect, Event, Routines},
    storage::{Fault, Memory},
};

#[derive(Default)]
pub struct Device {
    pub routines: Routines,
    pub store: Memory,
    /// How many of the next writes to the store fail.
    pub failing_writes: u32,
    pub now: u64,
    pub timer: Option<u64>,
    pub notices: Vec<String>,
    /// The parameters of all its calls, as JSON.
    pub uploaded_bytes: usize,
}

impl Device {
    pub fn new(seed: u8, store: Memory) -> Self {
        let mut device = Self { store, now: 1_790_000_000_000, ..Self::default() };
        device.routines.hear(Event::Seeded([seed; 16]));
        device.routines.set_time(device.now);
        device
    }

    /// Goes on until only a timer is left.
    pub fn work(&mut self, gateway: &mut Gateway) {
        while self.step(gateway) {}
    }

    /// Answers the effects that there are now, if there are any.
    pub fn step(&mut self, gateway: &mut Gateway) -> bool {
        let effects = self.routines.run();
        let any = !effects.is_empty();
        for effect in effects {
            match effect {
                Effect::Call(ticket, call) => {
                    self.uploaded_bytes += call.params.to_string().len();
                    self.routines.hear(Event::Reply(ticket, gateway.answer(&call, self.now)));
                }
                Effect::Store(ticket, transaction) if transaction.writes() && self.failing_writes > 0 => {
                    self.failing_writes -= 1;
                    self.routines.hear(Event::Stored(ticket, Err(Fault::Full)));
                }
                Effect::Store(ticket, transaction) => {
                    self.routines.hear(Event::Stored(ticket, Ok(self.store.run(transaction))));
                }
                Effect::Timer(after) => self.timer = Some(self.now + after),
                Effect::Notice(text) => self.notices.push(text),
            }
        }
        any
    }

    /// Works, and lets this much time pass.
    pub fn wait(&mut self, length: u64, gateway: &mut Gateway) {
        let end = self.now + length;
        self.work(gateway);
        while let Some(due) = self.timer.take_if(|due| *due <= end) {
            self.now = due;
            self.routines.set_time(due);
            self.routines.hear(Event::Timer);
            self.work(gateway);
        }
        self.now = end;
        self.routines.set_time(end);
    }
}

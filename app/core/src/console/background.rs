//! The areas whose work is written as routines, and their place in the router.

use super::{Asker, Console, Effect, Timer};
use crate::{
    Millis,
    board::Desk,
    routine::{self, Port, Routines},
};

pub(super) struct Background {
    pub routines: Routines,
    pub board: Desk,
}

impl Default for Background {
    fn default() -> Self {
        let routines = Routines::default();
        Self { board: Desk::new(routines.port()), routines }
    }
}

impl Console {
    pub fn board(&self) -> &Desk {
        &self.background.board
    }

    pub fn port(&self) -> Port {
        self.background.routines.port()
    }

    /// Lets `work` command those areas, and carries on with whatever it began.
    pub fn act<T>(&mut self, now: Millis, work: impl FnOnce(&Self) -> T) -> (T, Vec<Effect>) {
        self.set_time(now);
        (work(self), self.settle())
    }

    pub(super) fn set_time(&mut self, now: Millis) {
        self.now = now;
        self.background.routines.set_time(now);
    }

    pub(super) fn run_routines(&mut self) {
        for effect in self.background.routines.run() {
            match effect {
                routine::Effect::Call(ticket, call) => self.call(Asker::Routine(ticket), call),
                routine::Effect::Store(ticket, transaction) => self.effects.push(Effect::Store(ticket, transaction)),
                routine::Effect::Timer(after) => self.effects.push(Effect::Timer(Timer::Routines, after)),
                routine::Effect::Notice(words) => self.effects.push(Effect::Trouble(words)),
            }
        }
    }
}

//! When to ask again. The gateway answers with what it counted last, however old, and only then counts anew.

use crate::{
    Millis,
    console::{Area, News},
    gateway::{Push, json::Fields},
    routine::Port,
};
use serde::{Deserialize, Serialize};
use serde_json::Value;
use std::{cell::Cell, rc::Rc};

/// After these, it is left to the user.
const PAUSES: [Millis; 7] = [1000, 1000, 2000, 4000, 8000, 15_000, 30_000];

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct Freshness {
    pub counted_at: Millis,
    pub(super) read_at: Millis,
    /// For how long the gateway gives the same answer.
    life: Millis,
    /// The gateway has not read every transcript yet.
    pub partial: bool,
}

impl Freshness {
    pub(super) fn read(reply: &Value, life: Millis, now: Millis) -> Self {
        let partial = reply.field("cacheStatus").text("status").is_some_and(|status| status != "fresh");
        Self { counted_at: reply.count("updatedAt").unwrap_or(now), read_at: now, life, partial }
    }

    /// A better answer is being made.
    pub fn is_provisional(&self) -> bool {
        self.partial || self.read_at >= self.counted_at + self.life
    }

    /// How long to wait, after this many provisional answers in a row. `None` leaves an idle tab without a timer.
    pub fn next_reading(&self, provisional: usize, last_spent: Millis, now: Millis) -> Option<Millis> {
        let pause = *PAUSES.get(provisional)?;
        if self.is_provisional() {
            return Some(pause);
        }
        let left = (self.counted_at + self.life).saturating_sub(now).min(self.life);
        (last_spent > self.counted_at).then_some(left + pause)
    }
}

/// Knows when a run last ended.
#[derive(Clone)]
pub struct Spending {
    port: Port,
    last: Rc<Cell<Millis>>,
}

impl Area for Spending {
    fn new(port: Port) -> Self {
        Self { port, last: Rc::default() }
    }

    fn hear(&self, news: &News) {
        let may_have_spent = match news {
            News::Push(push) => match &**push {
                Push::Run(run) => run.change.ends_run(),
                other => *other == Push::JobChanged,
            },
            other => matches!(other, News::MissedEvents | News::Shown),
        };
        if may_have_spent {
            self.last.set(self.port.now());
        }
    }
}

impl Spending {
    pub fn last(&self) -> Millis {
        self.last.get()
    }
}

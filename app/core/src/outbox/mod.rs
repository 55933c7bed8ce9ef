//! Gets each message into its transcript once, and in order.
//!
//! A running gateway ignores a key that it has seen, but a restarted one runs it again. So a message is
//! sent only when it is known to be absent, and only on the connection on which that was learned.
//! A session's next message goes when the one before it has a row, since the gateway has two queues
//! (steering and follow-up) and does not keep order between them.

mod entry;
mod proof;
mod shelf;

pub use entry::{Anchor, Change, Entry, Hold, State};

use crate::{
    Millis,
    gateway::{Call, Failure, History, Reply, json::Fields},
    ids::{RunId, SessionKey},
};
use proof::Verdict;
use serde_json::json;
use shelf::Shelf;
use std::{
    collections::{BTreeMap, BTreeSet},
    rc::Rc,
};

/// How often a message that is out of this tab's hands is looked for.
const LOOK_EVERY: Millis = 5000;
/// The gateway forgets keys after some minutes, so a tab that froze must look again before it sends.
const PROOF_LIFE: Millis = 30_000;
const BUSY_PAUSE: Millis = 1500;

pub enum Event {
    /// All that is stored: at the start, and when another tab has changed it.
    Loaded(Vec<Entry>),
    Written {
        change: Change,
        applied: bool,
        stored: Vec<Entry>,
    },
    WriteFailed(Change),
    Compose {
        id: RunId,
        session: SessionKey,
        text: Rc<str>,
        from_draft: bool,
    },
    Retry {
        id: RunId,
        as_id: RunId,
    },
    Discard(RunId),
    /// The user stopped the session's run.
    Stop(SessionKey),
    /// A transcript has a row with this key.
    Delivered(RunId),
    RunEnded(RunId),
    Connected,
    Disconnected,
    Answer(Ask, Reply),
    Timer,
}

#[derive(Debug, PartialEq)]
pub enum Effect {
    Write(Change),
    Call(Ask, Call),
    Timer(Millis),
    /// A message turned up in history that no event had told of.
    Refresh(SessionKey),
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Ask {
    Send(RunId),
    Look { id: RunId, offset: u64 },
}

/// Where an entry stands on the present connection.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Step {
    Looking {
        since: Millis,
        accepted: bool,
    },
    Claiming {
        proven_at: Millis,
    },
    Sending,
    Resting {
        until: Millis,
        accepted: bool,
    },
    /// A change of state is being written.
    Settling,
}

/// Gives the newest anchor known for a session.
pub type Anchors<'a> = &'a dyn Fn(&SessionKey) -> Option<Anchor>;

#[derive(Default)]
pub struct Outbox {
    shelf: Shelf,
    steps: BTreeMap<RunId, Step>,
    /// Written in this tab and never claimed by it: the only entries that go out without a look first.
    fresh: BTreeSet<RunId>,
    /// Under way when the user pressed Stop, and so not to be sent again unasked.
    stopped: BTreeSet<RunId>,
    latest: Millis,
    online: bool,
}

impl Outbox {
    pub fn entries<'a>(&'a self, session: &'a SessionKey) -> impl Iterator<Item = &'a Entry> {
        self.shelf.entries().iter().filter(move |entry| entry.session == *session)
    }

    pub fn is_empty(&self) -> bool {
        self.shelf.entries().is_empty()
    }

    /// Whether the gateway has said that it holds the message.
    pub fn is_accepted(&self, id: &RunId) -> bool {
        matches!(self.steps.get(id), Some(Step::Resting { accepted: true, .. } | Step::Looking { accepted: true, .. }))
    }

    pub fn update(&mut self, event: Event, now: Millis, anchors: Anchors) -> Vec<Effect> {
        let mut effects = Vec::new();
        let out = &mut effects;
        match event {
            Event::Loaded(stored) => self.load(stored, now),
            Event::Written { change, applied, stored } => {
                self.shelf.load(stored);
                self.written(&change, applied, now, out);
            }
            Event::WriteFailed(change) => {
                self.shelf.assume(&change);
                self.written(&change, true, now, out);
            }
            Event::Compose { id, session, text, from_draft } => {
                let entry = self.compose(id, session, text, now, anchors);
                out.push(Effect::Write(Change::Add { entry, from_draft }));
            }
            Event::Retry { id, as_id } => {
                if let Some(old @ Entry { state: State::Held(_), .. }) = self.shelf.get(&id).cloned() {
                    // The gateway would answer the old key from memory, with the old result.
                    let next = self.compose(as_id, old.session, old.text, now, anchors);
                    self.write(Change::Replace { id, revision: old.revision, next }, now, out);
                }
            }
            Event::Discard(id) | Event::Delivered(id) => self.remove(&id, out),
            Event::Stop(session) => {
                let queued = self.entries(&session).filter(|entry| entry.state == State::Queued);
                for entry in queued.cloned().collect::<Vec<_>>() {
                    self.hold(&entry, Hold::Stopped, now, out);
                }
                let attempted: Vec<_> = self.entries(&session).map(|entry| entry.id.clone()).collect();
                attempted.iter().for_each(|id| self.look_soon(id, now));
                self.stopped.extend(attempted);
            }
            Event::RunEnded(id) if self.shelf.get(&id).is_some_and(Entry::is_command) => self.remove(&id, out),
            Event::RunEnded(id) => self.look_soon(&id, now),
            Event::Connected => self.online = true,
            Event::Disconnected => {
                self.online = false;
                self.steps.clear();
            }
            Event::Answer(Ask::Send(id), reply) => self.acknowledged(&id, reply, now, out),
            Event::Answer(Ask::Look { id, offset }, reply) => self.looked(&id, offset, reply, now, out),
            Event::Timer => {}
        }
        self.advance(now, anchors, out);
        effects
    }

    fn compose(&mut self, id: RunId, session: SessionKey, text: Rc<str>, now: Millis, anchors: Anchors) -> Entry {
        // Strictly later than all others, even within a millisecond or after the clock was set back.
        let newest = self.shelf.entries().last().map_or(0, |entry| entry.at).max(self.latest);
        self.latest = now.max(newest + 1);
        self.fresh.insert(id.clone());
        let anchor = anchors(&session).unwrap_or_default();
        Entry { id, session, text, at: self.latest, anchor, state: State::Queued, revision: 0 }
    }

    /// The tab that wrote a new entry gets time to send it before this one steps in.
    fn load(&mut self, stored: Vec<Entry>, now: Millis) {
        for entry in stored.iter().filter(|entry| self.online && self.shelf.get(&entry.id).is_none()) {
            if !self.fresh.contains(&entry.id) {
                self.steps
                    .entry(entry.id.clone())
                    .or_insert(Step::Resting { until: now + LOOK_EVERY, accepted: false });
            }
        }
        self.shelf.load(stored);
    }

    /// Moves the oldest unheld entry of each session one step on.
    fn advance(&mut self, now: Millis, anchors: Anchors, out: &mut Vec<Effect>) {
        self.steps.retain(|id, _| self.shelf.get(id).is_some());
        self.stopped.retain(|id| self.shelf.get(id).is_some());
        if !self.online {
            return;
        }
        let mut sessions = BTreeSet::new();
        let moving = self.shelf.entries().iter().filter(|entry| !matches!(entry.state, State::Held(_)));
        let heads: Vec<Entry> = moving.filter(|entry| sessions.insert(&entry.session)).cloned().collect();
        for mut entry in heads.iter().cloned() {
            match self.steps.get(&entry.id).copied() {
                None if self.fresh.remove(&entry.id) && entry.state == State::Queued => {
                    entry.anchor = anchors(&entry.session).unwrap_or(entry.anchor);
                    self.claim(&entry, now, now, out);
                }
                None => self.look(&entry, false, now, out),
                Some(Step::Resting { until, accepted }) if until <= now || until > now + PROOF_LIFE => {
                    self.look(&entry, accepted, now, out);
                }
                Some(_) => {}
            }
        }
        let pause = |entry: &Entry| match self.steps.get(&entry.id) {
            Some(Step::Resting { until, .. }) => Some(until.saturating_sub(now)),
            _ => None,
        };
        out.extend(heads.iter().filter_map(pause).min().map(Effect::Timer));
    }

    fn look(&mut self, entry: &Entry, accepted: bool, now: Millis, out: &mut Vec<Effect>) {
        self.steps.insert(entry.id.clone(), Step::Looking { since: now, accepted });
        out.push(Effect::Call(Ask::Look { id: entry.id.clone(), offset: 0 }, proof::look(entry, 0)));
    }

    fn look_soon(&mut self, id: &RunId, now: Millis) {
        if let Some(Step::Resting { until, .. }) = self.steps.get_mut(id) {
            *until = (*until).min(now + BUSY_PAUSE);
        }
    }

    fn looked(&mut self, id: &RunId, offset: u64, reply: Reply, now: Millis, out: &mut Vec<Effect>) {
        let (Some(mut entry), Some(&Step::Looking { since, accepted })) =
            (self.shelf.get(id).cloned(), self.steps.get(id))
        else {
            return;
        };
        let page = match reply {
            Ok(page) => History::read(&page),
            Err(Failure::Rejected { message, .. }) if entry.state == State::Queued => {
                return self.hold(&entry, Hold::Refused(message.into()), now, out);
            }
            Err(Failure::Rejected { .. }) => return self.hold(&entry, Hold::Unconfirmed, now, out),
            Err(_) => return self.rest(id, now + BUSY_PAUSE, accepted),
        };
        match proof::judge(&entry, &page, offset) {
            Verdict::Delivered => {
                out.push(Effect::Refresh(entry.session));
                self.remove(id, out);
            }
            Verdict::Deeper(offset) => {
                out.push(Effect::Call(Ask::Look { id: id.clone(), offset }, proof::look(&entry, offset)));
            }
            Verdict::Waiting => self.rest(id, now + LOOK_EVERY, true),
            Verdict::Cancelled => self.hold(&entry, Hold::Stopped, now, out),
            Verdict::Absent if self.stopped.contains(id) => self.hold(&entry, Hold::Stopped, now, out),
            Verdict::Absent | Verdict::Unprovable if entry.state == State::Queued => {
                let row = page.messages.last().map(|message| message.id.clone());
                entry.anchor = Anchor { session: page.session_id, row };
                self.claim(&entry, since, now, out);
            }
            Verdict::Absent if !accepted => self.claim(&entry, since, now, out),
            _ if accepted && page.running => self.rest(id, now + LOOK_EVERY, true),
            Verdict::Absent | Verdict::Unprovable => self.hold(&entry, Hold::Unconfirmed, now, out),
        }
    }

    fn claim(&mut self, entry: &Entry, proven_at: Millis, now: Millis, out: &mut Vec<Effect>) {
        self.steps.insert(entry.id.clone(), Step::Claiming { proven_at });
        self.write(entry.moved_to(State::Attempted), now, out);
    }

    fn written(&mut self, change: &Change, applied: bool, now: Millis, out: &mut Vec<Effect>) {
        let (id, Some(entry)) = (change.id(), change.written()) else { return };
        match (self.steps.get(id).copied(), &entry.state) {
            (Some(Step::Claiming { proven_at }), State::Attempted) => {
                let current = self.shelf.get(id) == Some(entry) && !self.stopped.contains(id);
                if applied && current && now.abs_diff(proven_at) < PROOF_LIFE {
                    let params = json!({ "sessionKey": entry.session, "message": entry.text, "idempotencyKey": id });
                    self.steps.insert(id.clone(), Step::Sending);
                    out.push(Effect::Call(Ask::Send(id.clone()), Call::new("chat.send", params)));
                } else {
                    self.rest(id, now + BUSY_PAUSE, false);
                }
            }
            (Some(Step::Settling), State::Held(_)) => drop(self.steps.remove(id)),
            _ => {}
        }
    }

    fn acknowledged(&mut self, id: &RunId, reply: Reply, now: Millis, out: &mut Vec<Effect>) {
        let (Some(entry), Some(Step::Sending)) = (self.shelf.get(id).cloned(), self.steps.get(id)) else { return };
        match reply {
            // A word such as "stop" is obeyed at once, and gets no row.
            Ok(ack) if ack.get("aborted").is_some() => self.remove(id, out),
            Ok(ack) if ack.text("status") == Some("error") => self.rest(id, now, true),
            Ok(_) => self.rest(id, now + LOOK_EVERY, true),
            Err(Failure::Rejected { message, .. }) => self.hold(&entry, Hold::Refused(message.into()), now, out),
            Err(Failure::Busy { after, .. }) => {
                self.rest(id, now + after.unwrap_or(0).clamp(BUSY_PAUSE, PROOF_LIFE), false)
            }
            Err(Failure::Disconnected) => self.rest(id, now + BUSY_PAUSE, false),
        }
    }

    fn rest(&mut self, id: &RunId, until: Millis, accepted: bool) {
        self.steps.insert(id.clone(), Step::Resting { until, accepted });
    }

    fn hold(&mut self, entry: &Entry, hold: Hold, now: Millis, out: &mut Vec<Effect>) {
        self.steps.insert(entry.id.clone(), Step::Settling);
        self.write(entry.moved_to(State::Held(hold)), now, out);
    }

    fn remove(&mut self, id: &RunId, out: &mut Vec<Effect>) {
        if self.shelf.get(id).is_some() {
            let change = Change::Remove(id.clone());
            self.fresh.remove(id);
            self.shelf.assume(&change);
            out.push(Effect::Write(change));
        }
    }

    /// An entry that the store could not take lives on in memory, where no other tab can race for it.
    fn write(&mut self, change: Change, now: Millis, out: &mut Vec<Effect>) {
        if self.shelf.is_unsaved(change.id()) {
            self.shelf.assume(&change);
            self.written(&change, true, now, out);
        } else {
            out.push(Effect::Write(change));
        }
    }
}

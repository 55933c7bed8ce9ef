//! Keeps one session's transcript and runs in step with the gateway.

use super::{
    run::Stage,
    runs::Runs,
    timeline::{Layout, Timeline},
    transcript::{PAGE, Transcript},
};
use crate::{
    Millis,
    gateway::{Call, Failure, History, Message, Reply, RunChange, Session, json::Fields},
    ids::{MessageId, RunId, SessionKey},
    outbox::Anchor,
};
use serde_json::json;
use std::collections::BTreeSet;

/// A run's last rows are written just after its last event.
const SETTLE: Millis = 400;
const BUSY_PAUSE: Millis = 2000;
/// The most that `chat.message.get` gives.
const WHOLE_CHARS: u64 = 2_000_000;

pub enum Event {
    Cached(Transcript),
    /// Read the newest page now.
    Sync,
    /// Read it in a moment, once for any number of reasons.
    SyncSoon,
    Disconnected,
    /// The session was reset, compacted or moved to another branch.
    Rewritten,
    Run(RunId, RunChange),
    Stored(Message),
    LoadOlder,
    /// The same in larger pages, for reading all the way back.
    LoadFar,
    LoadWhole(MessageId),
    Answer(Ask, Reply),
    Timer,
}

#[derive(Debug, PartialEq)]
pub enum Effect {
    Call(Ask, Call),
    Timer(Millis),
    /// The transcript has changed since it was last cached.
    Changed,
    Delivered(RunId),
    Described(Box<Session>),
    /// History shows that nothing is running, whatever the events said.
    Idle,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Ask {
    Tail,
    /// With its offset.
    Older(u64),
    Whole(MessageId),
}

#[derive(Debug, Clone, PartialEq, Eq, Default)]
pub enum Loading {
    #[default]
    Idle,
    Busy,
    Failed(String),
}

/// What happened while a page was on its way, and so is newer than the page.
#[derive(Default)]
struct Meanwhile {
    rows: Vec<Message>,
    run_events: bool,
    sync_again: bool,
}

pub struct Conversation {
    key: SessionKey,
    transcript: Transcript,
    /// Whether there is anything to show, from the cache or the gateway.
    known: bool,
    synced: bool,
    runs: Runs,
    layout: Layout,
    timeline: Timeline,
    syncing: Option<Meanwhile>,
    error: Option<String>,
    older: Loading,
    completing: BTreeSet<MessageId>,
}

impl Conversation {
    pub fn new(key: SessionKey) -> Self {
        Self {
            key,
            transcript: Transcript::default(),
            known: false,
            synced: false,
            runs: Runs::default(),
            layout: Layout::default(),
            timeline: Timeline::default(),
            syncing: None,
            error: None,
            older: Loading::Idle,
            completing: BTreeSet::new(),
        }
    }

    pub fn key(&self) -> &SessionKey {
        &self.key
    }

    pub fn transcript(&self) -> &Transcript {
        &self.transcript
    }

    pub fn timeline(&self) -> &Timeline {
        &self.timeline
    }

    pub fn is_known(&self) -> bool {
        self.known
    }

    /// Whether the gateway's newest page has been read, and no other reading of it is under way.
    pub fn is_current(&self) -> bool {
        self.synced && self.syncing.is_none()
    }

    /// Why the newest page could not be read.
    pub fn error(&self) -> Option<&str> {
        self.error.as_deref()
    }

    pub fn older(&self) -> &Loading {
        &self.older
    }

    pub fn stage(&self) -> Option<&Stage> {
        self.runs.stage()
    }

    pub fn anchor(&self) -> Option<Anchor> {
        self.known.then(|| self.transcript.anchor())
    }

    pub fn update(&mut self, event: Event) -> Vec<Effect> {
        let mut effects = Vec::new();
        let out = &mut effects;
        // Streamed words leave the stored rows as they are.
        let only_words = matches!(&event, Event::Run(id, RunChange::Text(_) | RunChange::MoreText(_) | RunChange::Thinking(_))
            if self.runs.current().is_some_and(|run| run.id == *id));
        match event {
            Event::Cached(cached) if !self.synced => {
                let live = std::mem::replace(&mut self.transcript, cached);
                live.messages().iter().for_each(|message| _ = self.transcript.insert(message.clone()));
                self.known = true;
            }
            Event::Cached(_) => {}
            Event::Sync | Event::Timer => self.sync(out),
            Event::SyncSoon => out.push(Effect::Timer(SETTLE)),
            Event::Disconnected => self.completing.clear(),
            Event::Rewritten => {
                self.runs.forget_ended();
                self.sync(out);
            }
            Event::Run(id, change) => self.follow(id, change, out),
            Event::Stored(message) => self.store(message, out),
            Event::LoadOlder => self.load_older(PAGE * 2, out),
            Event::LoadFar => self.load_older(PAGE * 5, out),
            Event::LoadWhole(id) => self.complete(id, out),
            Event::Answer(Ask::Tail, reply) => self.take_tail(reply, out),
            Event::Answer(Ask::Older(offset), reply) => self.take_older(offset, reply, out),
            Event::Answer(Ask::Whole(id), reply) => self.take_whole(&id, reply, out),
        }
        if !only_words {
            self.runs.forget_stored(self.transcript.messages());
            self.layout = Layout::new(&self.transcript, self.runs.all());
        }
        self.timeline = self.layout.with_run(self.runs.current(), self.transcript.messages());
        effects
    }

    fn history(&self, limit: u64) -> Call {
        Call::new("chat.history", json!({ "sessionKey": self.key, "limit": limit }))
    }

    fn sync(&mut self, out: &mut Vec<Effect>) {
        if let Some(meanwhile) = &mut self.syncing {
            meanwhile.sync_again = true;
        } else {
            self.syncing = Some(Meanwhile::default());
            out.push(Effect::Call(Ask::Tail, self.history(self.transcript.tail_limit())));
        }
    }

    fn load_older(&mut self, limit: u64, out: &mut Vec<Effect>) {
        if self.transcript.has_older() && self.older != Loading::Busy {
            self.older = Loading::Busy;
            let offset = self.transcript.older_offset();
            out.push(Effect::Call(Ask::Older(offset), self.history(limit).with("offset", Some(offset))));
        }
    }

    fn follow(&mut self, id: RunId, change: RunChange, out: &mut Vec<Effect>) {
        if let Some(meanwhile) = &mut self.syncing {
            meanwhile.run_events = true;
        }
        if change.ends_run() {
            out.push(Effect::Timer(SETTLE));
        }
        self.runs.apply(id, change);
    }

    fn store(&mut self, mut message: Message, out: &mut Vec<Effect>) {
        if self.transcript.get(&message.id).is_none() {
            self.runs.hand_over(&mut message);
        }
        if let Some(meanwhile) = &mut self.syncing {
            meanwhile.rows.push(message.clone());
        }
        if !self.transcript.insert(message) {
            out.push(Effect::Timer(SETTLE));
        }
        self.changed(out);
    }

    fn take_tail(&mut self, reply: Reply, out: &mut Vec<Effect>) {
        let meanwhile = self.syncing.take().unwrap_or_default();
        let mut page = match reply {
            Ok(page) => History::read(&page),
            Err(Failure::Disconnected) => return,
            Err(failure) => {
                out.extend(matches!(failure, Failure::Busy { .. }).then_some(Effect::Timer(BUSY_PAUSE)));
                return self.error = Some(failure.message().into());
            }
        };
        self.runs.mend_last_reply(&mut page.messages);
        self.transcript.take_tail(&page);
        meanwhile.rows.into_iter().for_each(|message| _ = self.transcript.insert(message));
        (self.known, self.synced, self.error) = (true, true, None);
        out.extend(page.messages.iter().filter_map(Message::delivered_key).cloned().map(Effect::Delivered));
        out.extend(page.session.map(Box::new).map(Effect::Described));
        if !meanwhile.run_events {
            self.resume(page.running, page.in_flight, out);
        }
        self.changed(out);
        if meanwhile.sync_again {
            self.sync(out);
        }
    }

    fn resume(&mut self, running: bool, in_flight: Option<(RunId, Vec<RunChange>)>, out: &mut Vec<Effect>) {
        match in_flight {
            Some((id, changes)) => self.runs.resume(id, changes),
            None if running => {}
            // Its last event was missed, so what it streamed may be incomplete. The rows are the truth.
            None => {
                self.runs.forget_live();
                out.push(Effect::Idle);
            }
        }
    }

    fn take_older(&mut self, offset: u64, reply: Reply, out: &mut Vec<Effect>) {
        self.older = match reply.map(|page| History::read(&page)) {
            Ok(page) if !self.transcript.adjoins(&page, offset) => Loading::Idle,
            Ok(page) if self.transcript.take_older(&page) => {
                self.changed(out);
                Loading::Idle
            }
            Ok(_) => {
                self.sync(out);
                Loading::Failed(crate::text::Text::HistoryMoved.get().into())
            }
            Err(Failure::Disconnected) => Loading::Idle,
            Err(failure) => Loading::Failed(failure.message().into()),
        };
    }

    fn complete(&mut self, id: MessageId, out: &mut Vec<Effect>) {
        if self.completing.insert(id.clone()) {
            let params = json!({ "sessionKey": self.key, "messageId": id, "maxChars": WHOLE_CHARS });
            out.push(Effect::Call(Ask::Whole(id), Call::new("chat.message.get", params)));
        }
    }

    /// A message that the gateway cannot give whole stays in `completing`, and is not asked for again.
    fn take_whole(&mut self, id: &MessageId, reply: Reply, out: &mut Vec<Effect>) {
        match reply.map(|reply| Message::read(reply.field("message"))) {
            Ok(Some(whole)) => {
                self.transcript.complete(Message { id: id.clone(), ..whole });
                out.push(Effect::Changed);
            }
            Err(Failure::Disconnected | Failure::Busy { .. }) => _ = self.completing.remove(id),
            Ok(None) | Err(Failure::Rejected { .. }) => {}
        }
    }

    /// Words are completed at once; a tool's output waits until someone opens it.
    fn changed(&mut self, out: &mut Vec<Effect>) {
        let cut = self.transcript.messages().iter().rev().filter(|message| message.cut);
        let words = cut.filter(|message| message.reply().or(message.prompt()).is_some());
        for id in words.map(|message| message.id.clone()).collect::<Vec<_>>() {
            self.complete(id, out);
        }
        out.extend(self.known.then_some(Effect::Changed));
    }
}

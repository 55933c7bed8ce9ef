//! The newest stretch of a session's stored rows, merged from the cache, pages and live events.

use super::timeline::{Layout, Timeline};
use crate::{
    gateway::{History, Message, Part},
    ids::{MessageId, SessionId},
    outbox::Anchor,
};
use serde::{Deserialize, Serialize};

pub(super) const PAGE: u64 = 60;
const LARGEST_PAGE: u64 = 1000;
const CACHED_MESSAGES: usize = 200;
const CACHED_BYTES: usize = 2 << 20;

#[derive(Debug, Clone, PartialEq, Eq, Default, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Transcript {
    session_id: Option<SessionId>,
    messages: Vec<Message>,
    /// The gateway has no rows from `floor` to `verified` that are not here. Above that, rows came as
    /// events, and not every row makes one.
    floor: u64,
    verified: u64,
    has_older: bool,
    /// Set by releases whose rows have their files and nested calls. Other rows are read again.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    detailed: bool,
    /// How many of the first rows came from scrolling back.
    #[serde(skip)]
    paged: usize,
}

impl Transcript {
    /// Rows that were read apart from a conversation, to be laid out and no more.
    pub fn of(messages: Vec<Message>) -> Self {
        Self { messages, ..Self::default() }
    }

    /// What a chat would show of these rows.
    pub fn timeline(&self) -> Timeline {
        Layout::new(self, &[]).with_run(None, &self.messages)
    }

    pub fn messages(&self) -> &[Message] {
        &self.messages
    }

    pub fn has_older(&self) -> bool {
        self.has_older
    }

    pub(super) fn paged(&self) -> usize {
        self.paged
    }

    pub fn get(&self, id: &MessageId) -> Option<&Message> {
        self.messages.iter().rev().find(|message| message.id == *id)
    }

    pub(super) fn anchor(&self) -> Anchor {
        Anchor { session: self.session_id.clone(), row: self.messages.last().map(|last| last.id.clone()) }
    }

    fn top(&self) -> u64 {
        self.messages.last().map_or(0, |last| last.seq).max(self.verified)
    }

    /// How many of the newest rows to ask for, so that the page meets what is verified.
    pub(super) fn tail_limit(&self) -> u64 {
        let unverified = if self.verified == 0 { 0 } else { self.top() - self.verified };
        (unverified + PAGE).min(LARGEST_PAGE)
    }

    /// If rows were added unseen, this offset gives an overlap, never a hole.
    pub(super) fn older_offset(&self) -> u64 {
        (self.top() + 1).saturating_sub(self.floor.max(1))
    }

    /// Takes a row from an event. False if it does not fit what is here.
    pub(super) fn insert(&mut self, message: Message) -> bool {
        if let Some(known) = self.messages.iter_mut().rev().find(|known| known.id == message.id) {
            *known = with_remarks(fuller(message, known), known);
            return true;
        }
        let place = self.messages.partition_point(|known| known.seq < message.seq);
        let fits = message.seq > self.verified && self.messages.get(place).is_none_or(|next| next.seq != message.seq);
        if fits {
            self.messages.insert(place, message);
        }
        fits
    }

    /// Takes the newest page. Older rows stay only if the page shares a verified row with them; after a
    /// reset, a switch of branch or a long absence it does not.
    pub(super) fn take_tail(&mut self, page: &History) {
        let fresh: Vec<Message> = page
            .messages
            .iter()
            .map(|message| {
                self.get(&message.id).map_or_else(|| message.clone(), |known| fuller(message.clone(), known))
            })
            .collect();
        let joint = page.messages.first().filter(|first| first.seq <= self.verified && page.next_offset.is_some());
        let joint = joint
            .and_then(|first| self.messages.iter().rposition(|known| (&known.id, known.seq) == (&first.id, first.seq)));
        let joint = joint.filter(|_| self.detailed);
        self.detailed = true;
        self.messages.truncate(joint.unwrap_or(0));
        self.paged = self.paged.min(self.messages.len());
        if joint.is_none() {
            self.reach_back(page);
        }
        self.messages.extend(fresh);
        self.session_id = page.session_id.clone();
        self.verified = page.total;
    }

    /// Whether a page that was asked for at `offset` still touches these rows. It does not if they were
    /// replaced meanwhile, as an old cache is by the newest page.
    pub(super) fn adjoins(&self, page: &History, offset: u64) -> bool {
        page.total.saturating_sub(offset) + 1 >= self.floor
    }

    /// Takes a page from further back. False if it brought the transcript no further.
    pub(super) fn take_older(&mut self, page: &History) -> bool {
        let before = (self.floor, self.has_older);
        if page.session_id != self.session_id || page.total < self.verified {
            return false;
        }
        let first = self.messages.first().map_or(u64::MAX, |first| first.seq);
        let older = page.messages.iter().filter(|message| message.seq < first);
        self.paged += older.clone().count();
        self.messages.splice(..0, older.cloned());
        self.reach_back(page);
        self.floor = self.floor.min(before.0);
        // Rows added since the last look shift the offsets; the caller then reads the tail again.
        before != (self.floor, self.has_older)
    }

    fn reach_back(&mut self, page: &History) {
        self.has_older = page.next_offset.is_some();
        self.floor = page.next_offset.map_or(1, |offset| (page.total + 1).saturating_sub(offset));
    }

    /// Puts the whole of a message in place of its cut form.
    pub(crate) fn complete(&mut self, whole: Message) {
        if let Some(known) = self.messages.iter_mut().rev().find(|known| known.id == whole.id) {
            let (parts, cut) = (with_remarks(whole.clone(), known).parts, whole.cut);
            *known = Message { parts, cut, run: whole.run.or(known.run.clone()), ..known.clone() };
        }
    }

    /// The newest part, small enough to read at once at the next start.
    pub fn for_cache(&self) -> Self {
        let mut bytes = 0;
        let newest = self.messages.iter().rev().take(CACHED_MESSAGES).enumerate();
        let kept = newest.take_while(|(index, message)| {
            bytes += message.size();
            *index < 2 || bytes <= CACHED_BYTES
        });
        let dropped = self.messages.len() - kept.count();
        let messages: Vec<Message> = self.messages.iter().skip(dropped).cloned().collect();
        let floor = messages.first().filter(|_| dropped > 0).map_or(self.floor, |first| first.seq);
        Self {
            session_id: self.session_id.clone(),
            messages,
            floor,
            verified: self.verified,
            has_older: self.has_older || dropped > 0,
            detailed: self.detailed,
            paged: 0,
        }
    }
}

/// A cut copy never replaces a longer one.
fn fuller(fresh: Message, known: &Message) -> Message {
    if fresh.cut && known.size() > fresh.size() {
        Message { seq: fresh.seq, ..known.clone() }.with_files_of(&fresh)
    } else {
        fresh
    }
}

/// Only history pages carry remarks, so other copies of a row keep the ones that are known.
fn with_remarks(mut fresh: Message, known: &Message) -> Message {
    let is_remark = |part: &&Part| matches!(part, Part::Remark { .. });
    if !fresh.parts.iter().any(|part| is_remark(&part)) {
        add_remarks(&mut fresh, known.parts.iter().filter(is_remark).cloned());
    }
    fresh
}

pub(super) fn add_remarks(message: &mut Message, remarks: impl Iterator<Item = Part>) {
    let place = message.parts.iter().take_while(|part| matches!(part, Part::Thinking(_))).count();
    message.parts.splice(place..place, remarks);
}

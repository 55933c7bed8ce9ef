//! The text of sessions and tasks, and a scan of it that is done a little at a time.
//!
//! Parts of words in any script leave no words to index, so each text is folded once and then searched through.

use super::{
    Folder, Kind, Marked, Query,
    passage::{self, Passage},
    sketch::Sketch,
};
use crate::{
    Millis,
    board::{Board, Task},
    chat::Timeline,
    ids::{MessageId, SessionKey, TaskId},
};
use std::{
    cmp::Reverse,
    collections::{BTreeMap, BTreeSet},
    rc::Rc,
};

/// One step's work, in bytes scanned. It takes about a millisecond.
const STEP: usize = 200_000;
/// What it costs to turn to a text, and how much more reading one costs than scanning it.
const TURN: usize = 50;
const READING: usize = 20;

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Target {
    Message(SessionKey, MessageId),
    Task(TaskId),
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Default)]
pub enum Scope {
    #[default]
    Everything,
    Messages,
    /// With thinking, failures and system messages.
    Tools,
    Tasks,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Hit {
    pub target: Target,
    pub kind: Kind,
    pub at: Millis,
    /// A task's title.
    pub title: Option<Marked>,
    pub snippet: Marked,
    /// What to look for in the chat, to arrive at the snippet.
    pub phrase: String,
}

#[derive(Debug, Clone, PartialEq, Eq, Default)]
pub struct Results {
    /// The newest first.
    pub hits: Vec<Hit>,
    pub total: usize,
}

/// How much of the sessions is on this device.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Default)]
pub struct Coverage {
    pub messages: usize,
    pub sessions: usize,
    /// Sessions whose older messages are not.
    pub partial: usize,
}

enum Slot {
    Passage { session: SessionKey, passage: Passage, fetched: bool },
    Task(Rc<Task>),
    Read(Entry),
    Empty,
}

struct Entry {
    target: Target,
    kind: Kind,
    at: Millis,
    /// The gateway's search brought it.
    fetched: bool,
    text: Box<str>,
    folded: Box<str>,
    sketch: Sketch,
}

/// By id: a stamp that changes with the text, and the slot.
type Stock = BTreeMap<Rc<str>, (u64, usize)>;

#[derive(Default)]
struct Shelf {
    stock: Stock,
    rows: BTreeSet<MessageId>,
    fetched: BTreeSet<MessageId>,
    oldest: Option<Millis>,
    partial: bool,
    /// What is older was cleared by a reset.
    floor: Millis,
}

#[derive(Default)]
struct Scan {
    query: Query,
    /// The matches of a wider query that have yet to be tried.
    candidates: Vec<usize>,
    /// No slot from here on has been tried.
    next: usize,
    found: Vec<usize>,
}

pub struct Index {
    folder: Folder,
    slots: Vec<Slot>,
    shelves: BTreeMap<SessionKey, Shelf>,
    tasks: Stock,
    scan: Scan,
}

impl Index {
    pub fn new(folder: Folder) -> Self {
        Self { folder, slots: vec![], shelves: BTreeMap::new(), tasks: Stock::new(), scan: Scan::default() }
    }

    /// Takes a session as it is now, in place of what was known of it.
    pub fn know_session(&mut self, session: &SessionKey, timeline: &Timeline, partial: bool) {
        let shelf = self.shelves.entry(session.clone()).or_default();
        let stored = || Passage::all(timeline).map(|(_, passage)| passage).filter(|passage| !passage.rows().is_empty());
        let slot = |passage: Passage| {
            (passage.id().clone(), passage.stamp(), Slot::Passage { session: session.clone(), passage, fetched: false })
        };
        restock(&mut self.slots, &mut shelf.stock, stored().map(slot));
        shelf.rows = stored().flat_map(|passage| passage.rows().to_vec()).collect();
        (shelf.oldest, shelf.partial) = (timeline.iter().find_map(|item| item.at), partial);
    }

    pub fn know_tasks(&mut self, board: &Board) {
        let slot = |task: &Rc<Task>| {
            (task.id.as_str().into(), task.updated_at.wrapping_add(task.version.into()), Slot::Task(task.clone()))
        };
        restock(&mut self.slots, &mut self.tasks, board.tasks().filter(|task| !task.is_deleted()).map(slot));
    }

    /// Adds a row that the gateway found.
    pub(super) fn know_fetched(&mut self, session: &SessionKey, row: &MessageId, timeline: &Timeline) {
        if self.shelves.entry(session.clone()).or_default().fetched.insert(row.clone()) {
            let slot = |(_, passage)| Slot::Passage { session: session.clone(), passage, fetched: true };
            self.slots.extend(Passage::all(timeline).map(slot));
        }
    }

    /// Whether this device holds rows from before that reset.
    pub(super) fn know_reset(&mut self, session: &SessionKey, at: Millis) -> bool {
        let shelf = self.shelves.entry(session.clone()).or_default();
        shelf.floor = at;
        shelf.oldest.is_some_and(|oldest| oldest < at)
    }

    pub(super) fn has_row(&self, session: &SessionKey, row: &MessageId) -> bool {
        self.shelves.get(session).is_some_and(|shelf| shelf.rows.contains(row) || shelf.fetched.contains(row))
    }

    pub(super) fn has_whole(&self, session: &SessionKey) -> bool {
        self.shelves.get(session).is_some_and(|shelf| !shelf.partial && !shelf.rows.is_empty())
    }

    pub fn coverage(&self, exists: impl Fn(&SessionKey) -> bool) -> Coverage {
        let held = self.shelves.iter().filter(|(session, shelf)| !shelf.rows.is_empty() && exists(session));
        held.fold(Coverage::default(), |sum, (_, shelf)| Coverage {
            messages: sum.messages + shelf.rows.len(),
            sessions: sum.sessions + 1,
            partial: sum.partial + usize::from(shelf.partial),
        })
    }

    pub fn query(&self) -> &Query {
        &self.scan.query
    }

    pub fn look_for(&mut self, typed: &str) {
        let query = Query::new(typed, &self.folder);
        let scan = &mut self.scan;
        if query == scan.query {
            return;
        }
        if query.narrows(&scan.query) {
            scan.candidates.append(&mut scan.found);
            scan.query = query;
        } else {
            *scan = Scan { query, ..Scan::default() };
        }
    }

    pub fn has_work(&self) -> bool {
        !self.scan.candidates.is_empty() || self.scan.next < self.slots.len()
    }

    /// Does a short stretch of the work. With no query, it reads ahead for the first.
    pub fn step(&mut self) {
        let mut spent = 0;
        while spent < STEP && self.has_work() {
            let scan = &mut self.scan;
            let place = scan.candidates.pop().unwrap_or_else(|| {
                scan.next += 1;
                scan.next - 1
            });
            let Some(slot) = self.slots.get_mut(place) else { continue };
            let weight = if matches!(slot, Slot::Read(_)) { 1 } else { READING };
            if weight == READING {
                *slot = read(slot, &self.folder).map_or(Slot::Empty, Slot::Read);
            }
            spent += TURN;
            if let Slot::Read(entry) = slot {
                spent = spent.saturating_add(entry.folded.len().saturating_mul(weight));
                scan.found.extend(scan.query.matches(&entry.folded, &entry.sketch).then_some(place));
            }
        }
    }

    /// What has been found so far, in the sessions that still exist.
    pub fn results(&self, scope: Scope, limit: usize, exists: impl Fn(&SessionKey) -> bool) -> Results {
        // A session's entries lie together, so one look-up serves them all.
        let mut last: Option<(&SessionKey, Option<&Shelf>)> = None;
        let mut found: Vec<(Reverse<(Millis, usize)>, &Entry)> = Vec::with_capacity(self.scan.found.len());
        for place in &self.scan.found {
            let Some(Slot::Read(entry)) = self.slots.get(*place) else { continue };
            if let Target::Message(session, row) = &entry.target {
                last = last.filter(|(known, _)| *known == session);
                let look_up = || (session, self.shelves.get(session).filter(|_| exists(session)));
                let Some(shelf) = last.get_or_insert_with(look_up).1 else { continue };
                if entry.at < shelf.floor || (entry.fetched && shelf.rows.contains(row)) {
                    continue;
                }
            }
            found.extend(scope.has(entry.kind).then_some((Reverse((entry.at, *place)), entry)));
        }
        let total = found.len();
        if total > limit {
            found.select_nth_unstable_by_key(limit, |(order, _)| *order);
            found.truncate(limit);
        }
        found.sort_unstable_by_key(|(order, _)| *order);
        Results { hits: found.into_iter().map(|(_, entry)| self.hit(entry)).collect(), total }
    }

    fn hit(&self, entry: &Entry) -> Hit {
        let (query, folder) = (&self.scan.query, &self.folder);
        let (phrase, offset) = query.lead(&entry.folded);
        let at = folder.origin(&entry.text, offset);
        let (title, text) = match entry.kind {
            Kind::Task => entry.text.split_once('\n').unwrap_or((&entry.text, "")),
            _ => ("", &*entry.text),
        };
        Hit {
            target: entry.target.clone(),
            kind: entry.kind,
            at: entry.at,
            title: (entry.kind == Kind::Task).then(|| query.mark(title, folder)),
            snippet: query.snippet(text, at.saturating_sub(entry.text.len() - text.len()), folder),
            phrase,
        }
    }
}

impl Scope {
    fn has(self, kind: Kind) -> bool {
        let narrowest = match kind {
            Kind::Prompt | Kind::Reply => Self::Messages,
            Kind::Thinking | Kind::Tool | Kind::Notice => Self::Tools,
            Kind::Task => Self::Tasks,
        };
        self == narrowest || self == Self::Everything
    }
}

/// Keeps what is unchanged, adds what is new, and empties the slots of the rest.
fn restock(slots: &mut Vec<Slot>, stock: &mut Stock, fresh: impl Iterator<Item = (Rc<str>, u64, Slot)>) {
    let mut stale = std::mem::take(stock);
    for (id, stamp, slot) in fresh {
        let unchanged = stale.get(&id).is_some_and(|(known, _)| *known == stamp);
        let kept = unchanged.then(|| stale.remove(&id)).flatten();
        stock.insert(id, kept.unwrap_or((stamp, slots.len())));
        slots.extend(kept.is_none().then_some(slot));
    }
    for (_, place) in stale.into_values() {
        slots.get_mut(place).into_iter().for_each(|slot| *slot = Slot::Empty);
    }
}

fn read(slot: &Slot, folder: &Folder) -> Option<Entry> {
    let (target, (kind, text), at, fetched) = match slot {
        Slot::Passage { session, passage, fetched } => {
            (Target::Message(session.clone(), passage.rows().first()?.clone()), passage.read()?, passage.at(), *fetched)
        }
        Slot::Task(task) => {
            (Target::Task(task.id.clone()), (Kind::Task, passage::of_task(task)), task.updated_at, false)
        }
        Slot::Read(_) | Slot::Empty => return None,
    };
    let folded = folder.fold(&text);
    Some(Entry {
        target,
        kind,
        at,
        fetched,
        sketch: Sketch::default().with(&folded),
        folded: folded.into(),
        text: text.into(),
    })
}

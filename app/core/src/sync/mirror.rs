//! This tab's picture of the stored log, with the pending intents replayed on top.

use super::{
    Fold, Stamp,
    entry::{Line, Position},
};
use crate::{
    Millis,
    gateway::json::{self, Fields},
};
use serde::{Deserialize, Serialize};
use std::rc::Rc;

/// Entries in one stored record.
pub(super) const PAGE: u32 = 64;

#[derive(Debug, Clone, PartialEq, Eq, Default, Serialize, Deserialize)]
pub(super) struct Meta {
    /// New whenever the log is replaced rather than extended.
    pub lineage: String,
    pub end: Position,
    /// The highest `Fold::WRITER` that this log is known to need.
    pub writer: u32,
}

#[derive(Serialize, Deserialize)]
pub(super) struct Pending<I> {
    pub id: String,
    pub order: u64,
    pub at: Millis,
    pub by: Rc<str>,
    pub intent: I,
}

/// Pending intents as they would be committed now.
#[derive(Default)]
pub(super) struct Batch {
    /// Empty if no intent changes anything.
    pub lines: Vec<Line>,
    pub ids: Vec<String>,
    pub refusals: Vec<String>,
}

pub(super) struct Mirror<F: Fold> {
    pub meta: Meta,
    /// The fold of the log alone.
    pub committed: Rc<F>,
    pub shown: Rc<F>,
    /// From the start of the page that holds the newest entry.
    pub last_page: Vec<Line>,
    /// In order.
    pub pending: Vec<Rc<Pending<F::Intent>>>,
    /// The records that they were read from, sorted, each with its intent.
    records: Vec<(String, Rc<Pending<F::Intent>>)>,
    /// The ids of stored intents that only a later release can read.
    pub unreadable: Vec<String>,
    /// Asked for in this tab, and not stored yet.
    pub unsaved: Vec<Rc<Pending<F::Intent>>>,
    /// Text folded since the last snapshot.
    pub fresh_bytes: usize,
}

impl<F: Fold> Default for Mirror<F> {
    fn default() -> Self {
        Self {
            meta: Meta::default(),
            committed: Rc::default(),
            shown: Rc::default(),
            last_page: vec![],
            pending: vec![],
            records: vec![],
            unreadable: vec![],
            unsaved: vec![],
            fresh_bytes: 0,
        }
    }
}

impl<F: Fold> Mirror<F> {
    pub fn last_page_number(&self) -> u32 {
        self.meta.end.length.saturating_sub(1) / PAGE
    }

    /// Catches up with the store, given its pages from `first_page` on. Fails if they do not reach back far enough.
    pub fn absorb(&mut self, meta: Meta, first_page: u32, pages: &[String], pending: Vec<String>) -> bool {
        let continues = meta.lineage == self.meta.lineage && meta.end.length >= self.meta.end.length;
        let known = if continues { self.meta.end.length } else { 0 };
        if first_page * PAGE > known {
            return false;
        }
        let log_moved = !continues || meta.end != self.meta.end;
        if !continues {
            (self.committed, self.fresh_bytes) = Default::default();
        }
        let lines = pages.iter().flat_map(|page| Line::split(page)).zip(first_page * PAGE..);
        for (line, index) in lines.filter(|(_, index)| *index >= known) {
            self.fresh_bytes += line.bytes();
            let Some(entry) = line.read(index).filter(|entry| !self.committed.repeats(&entry.changes)) else {
                continue;
            };
            let state = Rc::make_mut(&mut self.committed);
            entry.changes.into_iter().for_each(|change| state.apply(change, &entry.stamp));
        }
        self.last_page = pages.last().iter().flat_map(|page| Line::split(page)).collect();
        self.meta = meta;
        if self.take_pending(pending) || log_moved {
            self.replay();
        }
        true
    }

    /// Whether they differ. An intent that only a later release can read is left for it.
    fn take_pending(&mut self, records: Vec<String>) -> bool {
        let before = std::mem::take(&mut self.records);
        let mut changed = false;
        self.unreadable.clear();
        for record in records {
            // A record starts with its id, so the order of the keys is that of the texts.
            let known = before.binary_search_by(|(text, _)| text.cmp(&record)).ok().and_then(|at| before.get(at));
            let read = || serde_json::from_str(&record).ok().map(Rc::new).inspect(|_| changed = true);
            match known.map(|(_, pending)| pending.clone()).or_else(read) {
                Some(pending) => self.records.push((record, pending)),
                None => self.unreadable.extend(json::parse(&record).and_then(|record| record.read("id"))),
            }
        }
        self.pending = self.records.iter().map(|(_, pending)| pending.clone()).collect();
        self.pending.sort_by_key(|pending| pending.order);
        self.unsaved.retain(|unsaved| self.pending.iter().all(|stored| stored.id != unsaved.id));
        changed || before.len() != self.pending.len()
    }

    pub fn waiting(&self) -> impl Iterator<Item = &Rc<Pending<F::Intent>>> {
        self.pending.iter().chain(&self.unsaved)
    }

    pub fn replay(&mut self) {
        self.shown = self.play(self.waiting(), |_, _, _| {});
    }

    /// Only stored intents are committed: another tab must be able to tell that they were.
    pub fn batch(&self) -> Batch {
        let mut batch = Batch::default();
        let mut clock = self.last_page.last().map_or(0, |line| line.clock);
        let mut matters = false;
        self.play(self.pending.iter(), |pending, stamp, verdict| {
            let changes = verdict.as_deref().unwrap_or_default();
            matters |= !changes.is_empty();
            clock = clock.saturating_add(1);
            // Even one that came to nothing gets an entry. Else, if the reply were lost, it would be judged again
            // after those that followed it.
            batch.lines.push(Line::write(clock, &pending.id, stamp, changes));
            batch.ids.push(pending.id.clone());
            batch.refusals.extend(verdict.as_ref().err().cloned());
        });
        batch.lines.retain(|_| matters);
        batch
    }

    fn play<'a>(
        &self,
        intents: impl Iterator<Item = &'a Rc<Pending<F::Intent>>>,
        mut each: impl FnMut(&Pending<F::Intent>, &Stamp, &Result<Vec<F::Change>, String>),
    ) -> Rc<F> {
        let mut state = self.committed.clone();
        for (pending, index) in intents.zip(self.meta.end.length..) {
            let stamp = Stamp { index, at: pending.at, by: pending.by.clone() };
            let verdict = state.decide(&pending.intent, &stamp);
            each(pending, &stamp, &verdict);
            verdict.into_iter().flatten().for_each(|change| Rc::make_mut(&mut state).apply(change, &stamp));
        }
        state
    }
}

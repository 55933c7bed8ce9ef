//! The entries of the agent log: each once, and no more than the bound.

use super::Entry;
use crate::{Millis, ids::SessionKey};
use std::{
    collections::{BTreeMap, BTreeSet},
    rc::Rc,
};

pub const MOST_ENTRIES: usize = 1000;

#[derive(Default)]
pub(super) struct Log {
    entries: BTreeMap<String, Rc<Entry>>,
    /// The user has cleared everything up to this moment.
    cleared: Millis,
    /// Ids whose stored form is out of date, or should go.
    pub unsaved: BTreeSet<String>,
    pub revision: u64,
}

impl Log {
    pub fn get(&self, id: &str) -> Option<&Rc<Entry>> {
        self.entries.get(id)
    }

    pub fn entries(&self) -> impl Iterator<Item = &Rc<Entry>> {
        self.entries.values()
    }

    pub fn newest_first(&self) -> Vec<Rc<Entry>> {
        let mut entries: Vec<_> = self.entries().cloned().collect();
        entries.sort_by(|one, other| order(other).cmp(&order(one)));
        entries
    }

    pub fn add(&mut self, reports: impl IntoIterator<Item = Entry>) {
        for report in reports.into_iter().filter(|report| !is_incognito(report)) {
            let id = report.id.clone();
            if self.merge(report) {
                self.unsaved.insert(id);
            }
        }
        self.trim();
    }

    pub fn add_stored(&mut self, stored: impl IntoIterator<Item = Entry>) {
        for entry in stored {
            // Another tab wrote it while this one was clearing.
            self.unsaved.extend((entry.at <= self.cleared).then(|| entry.id.clone()));
            self.merge(entry);
        }
        self.trim();
    }

    pub fn erase_words(&mut self, session: &SessionKey) {
        let own = self.entries().filter(|entry| entry.session.as_ref() == Some(session));
        let erased: Vec<_> = own.map(|entry| Entry { erased: true, ..Entry::clone(entry) }).collect();
        self.add(erased);
    }

    pub fn cleared(&self) -> Millis {
        self.cleared
    }

    pub fn set_cleared(&mut self, until: Millis) {
        self.cleared = until;
        self.entries.retain(|_, entry| entry.at > until);
        self.revision += 1;
    }

    /// Whether it was news.
    fn merge(&mut self, report: Entry) -> bool {
        let known = self.entries.get(&report.id);
        let merged = if let Some(known) = known { report.merged(known) } else { report };
        let is_news = merged.at > self.cleared && known.is_none_or(|known| **known != merged);
        if is_news {
            self.entries.insert(merged.id.clone(), Rc::new(merged));
            self.revision += 1;
        }
        is_news
    }

    fn trim(&mut self) {
        while self.entries.len() > MOST_ENTRIES
            && let Some(oldest) = self.entries().min_by_key(|entry| order(entry)).map(|entry| entry.id.clone())
        {
            self.entries.remove(&oldest);
            self.unsaved.insert(oldest);
        }
    }
}

fn order(entry: &Entry) -> impl Ord {
    (entry.at, entry.deed, &entry.id)
}

/// The gateway promises to keep nothing of such a session.
fn is_incognito(entry: &Entry) -> bool {
    entry.session.as_ref().is_some_and(|session| session.as_str().contains(":incognito-"))
}

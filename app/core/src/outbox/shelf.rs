//! This tab's picture of the stored outbox, which all tabs share.

use super::{Change, Entry};
use crate::ids::RunId;
use std::collections::BTreeMap;

#[derive(Default)]
pub(super) struct Shelf {
    stored: Vec<Entry>,
    /// What this tab knows better than the store: entries that it could not write, and (as `None`)
    /// entries that are gone, whatever a late read says.
    overrides: BTreeMap<RunId, Option<Entry>>,
    entries: Vec<Entry>,
}

impl Shelf {
    /// Oldest first.
    pub(super) fn entries(&self) -> &[Entry] {
        &self.entries
    }

    pub(super) fn get(&self, id: &RunId) -> Option<&Entry> {
        self.entries.iter().find(|entry| entry.id == *id)
    }

    pub(super) fn is_unsaved(&self, id: &RunId) -> bool {
        self.overrides.contains_key(id)
    }

    pub(super) fn load(&mut self, stored: Vec<Entry>) {
        self.overrides.retain(|id, entry| entry.is_some() || stored.iter().any(|stored| stored.id == *id));
        self.stored = stored;
        self.merge();
    }

    /// Applies a change in memory alone.
    pub(super) fn assume(&mut self, change: &Change) {
        self.overrides.insert(change.id().clone(), None);
        if let Some(entry) = change.written() {
            self.overrides.insert(entry.id.clone(), Some(entry.clone()));
        }
        self.merge();
    }

    fn merge(&mut self) {
        let stored = self.stored.iter().filter(|entry| !self.overrides.contains_key(&entry.id));
        self.entries = stored.chain(self.overrides.values().flatten()).cloned().collect();
        self.entries.sort_by(|a, b| (a.at, &a.id).cmp(&(b.at, &b.id)));
    }
}

//! Link reference definitions. They hold for the whole document, so they outlive the parse that found them.

use std::collections::HashMap;

use unicase::UniCase;

use super::source::restore;

/// Each use of a definition copies it, so without a limit a small text could fill the memory.
const MAX_DEFINITION_BYTES: usize = 2048;

/// A label in the form in which labels are compared.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub(super) struct Label(String);

impl Label {
    pub fn new(label: &str) -> Self {
        Self(UniCase::new(label).to_folded_case())
    }
}

/// A label that was looked up, defined or not, and where the line that did so begins.
#[derive(Debug, Clone)]
pub(super) struct Mention {
    pub label: Label,
    pub at: usize,
}

#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub(super) struct Destination {
    pub address: String,
    pub title: String,
}

impl Destination {
    pub fn new(address: &str, title: &str) -> Self {
        Self { address: restore(address), title: restore(title) }
    }
}

pub(super) type Destinations = HashMap<Label, Destination>;

#[derive(Debug, Clone, Default)]
pub(super) struct Definitions {
    by_label: Destinations,
    in_order: Vec<Mention>,
}

impl Definitions {
    pub fn get(&self, label: &Label) -> Option<&Destination> {
        self.by_label.get(label)
    }

    /// The first definition of a label is the one that counts.
    pub fn define(&mut self, label: Label, at: usize, destination: Destination) {
        if self.by_label.contains_key(&label) {
            return;
        }
        let fits = destination.address.len() + destination.title.len() <= MAX_DEFINITION_BYTES;
        self.by_label.insert(label.clone(), if fits { destination } else { Destination::default() });
        self.in_order.push(Mention { label, at });
    }

    /// Takes out what was defined from `offset` on, which is about to be parsed again.
    pub fn retract(&mut self, offset: usize) -> Destinations {
        let first = self.in_order.partition_point(|defined| defined.at < offset);
        self.in_order.drain(first..).filter_map(|defined| self.by_label.remove_entry(&defined.label)).collect()
    }

    /// The labels whose meaning is not what it was before `retract(offset)` gave `retracted`.
    pub fn changes(&self, offset: usize, retracted: Destinations) -> Destinations {
        let mut changed = retracted;
        for Mention { label, .. } in self.in_order.iter().rev().take_while(|defined| defined.at >= offset) {
            if let Some(now) = self.get(label)
                && changed.remove(label).as_ref() != Some(now)
            {
                changed.insert(label.clone(), now.clone());
            }
        }
        changed
    }
}

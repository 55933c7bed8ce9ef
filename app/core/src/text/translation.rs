//! The translation in use. It is learnt once, before anything is drawn; English needs none.

use std::cell::RefCell;

/// Stands between a message's English and its sense.
pub(super) const SENSE: char = '\u{4}';

// Sorted by the message, as the catalog has it.
thread_local!(static KNOWN: RefCell<Vec<(String, &'static str)>> = const { RefCell::new(Vec::new()) });

/// Takes in one entry of a language's file. `sense` is empty for most.
pub fn learn(english: String, translation: String, sense: &str) {
    let mut message = english;
    if !sense.is_empty() {
        message.push(SENSE);
        message.push_str(sense);
    }
    KNOWN.with_borrow_mut(|known| {
        if let Err(place) = find(known, &message) {
            known.insert(place, (message, translation.leak()));
        }
    });
}

pub(super) fn of(message: &str) -> Option<&'static str> {
    KNOWN.with_borrow(|known| Some(known.get(find(known, message).ok()?)?.1))
}

fn find(known: &[(String, &str)], message: &str) -> Result<usize, usize> {
    known.binary_search_by(|(other, _)| other.as_str().cmp(message))
}

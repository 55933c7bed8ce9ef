//! A message on its way, in the form in which it is stored.

use crate::{
    Millis,
    ids::{MessageId, RunId, SessionId, SessionKey},
};
use serde::{Deserialize, Serialize};
use std::rc::Rc;

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Entry {
    /// The idempotency key.
    pub id: RunId,
    pub session: SessionKey,
    pub text: Rc<str>,
    /// When it was written. Entries go out in this order.
    pub at: Millis,
    pub anchor: Anchor,
    pub state: State,
    /// Goes up with every change, so that of two tabs only one can make it.
    pub revision: u32,
}

/// A point in the transcript from before the message was first sent. Its row can only come later.
#[derive(Debug, Clone, PartialEq, Eq, Default, Serialize, Deserialize)]
pub struct Anchor {
    pub session: Option<SessionId>,
    pub row: Option<MessageId>,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum State {
    Queued,
    /// It may have reached the gateway.
    Attempted,
    /// It waits for the user, and holds up no other message.
    Held(Hold),
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Hold {
    Unconfirmed,
    Stopped,
    Refused(Rc<str>),
}

impl Entry {
    /// A command can act and leave no row, so its absence proves nothing. A path is no command.
    pub(super) fn is_command(&self) -> bool {
        let word = self.text.split_whitespace().next().unwrap_or_default();
        word.starts_with('!') || word.strip_prefix('/').is_some_and(|name| !name.contains('/'))
    }

    pub(super) fn moved_to(&self, state: State) -> Change {
        let next = Self { state, revision: self.revision + 1, ..self.clone() };
        Change::Replace { id: self.id.clone(), revision: self.revision, next }
    }
}

/// One transaction on the stored outbox.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Change {
    /// With `from_draft`, the session's draft is cleared in the same transaction.
    Add {
        entry: Entry,
        from_draft: bool,
    },
    /// Applies only if the stored entry is still at `revision`.
    Replace {
        id: RunId,
        revision: u32,
        next: Entry,
    },
    Remove(RunId),
}

impl Change {
    pub fn id(&self) -> &RunId {
        match self {
            Self::Add { entry: Entry { id, .. }, .. } | Self::Replace { id, .. } | Self::Remove(id) => id,
        }
    }

    pub fn written(&self) -> Option<&Entry> {
        match self {
            Self::Add { entry, .. } | Self::Replace { next: entry, .. } => Some(entry),
            Self::Remove(_) => None,
        }
    }

    /// Whether it may be applied when the store holds `stored` under its id.
    pub fn applies_to(&self, stored: Option<&Entry>) -> bool {
        match self {
            Self::Replace { revision, .. } => stored.is_some_and(|entry| entry.revision == *revision),
            Self::Add { .. } | Self::Remove(_) => true,
        }
    }
}

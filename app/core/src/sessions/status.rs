//! What each session is doing, from its run's events and from its row in the list.

use crate::{
    gateway::{Outcome, RunChange, Session},
    ids::SessionKey,
};
use std::collections::BTreeMap;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Status {
    Idle,
    Thinking,
    Streaming,
    Done,
    Error,
}

impl Status {
    pub fn is_working(self) -> bool {
        matches!(self, Self::Thinking | Self::Streaming)
    }

    fn after(change: &RunChange) -> Option<Self> {
        Some(match change {
            RunChange::Text(_) | RunChange::MoreText(_) => Self::Streaming,
            // This is how a message sent during a run ends; the run itself goes on.
            RunChange::Finished(None) => return None,
            RunChange::Finished(Some(_)) => Self::Done,
            RunChange::Stopped(_) => Self::Idle,
            RunChange::Failed(_) => Self::Error,
            RunChange::Phase(_) | RunChange::Thinking(_) | RunChange::Remark { .. } | RunChange::Tool { .. } => {
                Self::Thinking
            }
        })
    }
}

/// What run events have said since the list last did.
#[derive(Default)]
pub(super) struct Statuses(BTreeMap<SessionKey, Status>);

impl Statuses {
    pub fn of(&self, key: &SessionKey, row: Option<&Session>) -> Status {
        match (self.0.get(key), row) {
            (Some(status), _) => *status,
            (_, Some(Session { running: true, .. })) => Status::Thinking,
            (_, Some(Session { outcome: Some(Outcome::Failed(_)), .. })) => Status::Error,
            (_, Some(Session { outcome: Some(Outcome::Done), unread: true, .. })) => Status::Done,
            _ => Status::Idle,
        }
    }

    /// False if the event is no news.
    pub fn follow_run(&mut self, key: SessionKey, change: &RunChange) -> bool {
        Status::after(change).is_some_and(|status| self.0.insert(key, status) != Some(status))
    }

    /// The row is trusted to start and end a run; only an event can tell thinking from streaming.
    pub fn follow_row(&mut self, row: &Session, before: Option<&Session>) {
        let started = row.running && before.is_some_and(|before| !before.running);
        self.forget_if(&row.key, |status| if status.is_working() { !row.running } else { started });
    }

    pub fn forget_if(&mut self, key: &SessionKey, outdated: impl FnOnce(Status) -> bool) {
        if self.0.get(key).copied().is_some_and(outdated) {
            self.0.remove(key);
        }
    }

    /// Events were missed, but a reply that nobody has looked at is still news.
    pub fn reconnect(&mut self) {
        self.0.retain(|_, status| *status == Status::Done);
    }
}

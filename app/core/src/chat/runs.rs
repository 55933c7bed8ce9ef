//! A session's recent runs, and which of them is the one on screen.

use super::run::{Run, Stage};
use crate::{
    gateway::{Message, Part, RunChange},
    ids::RunId,
};

/// Enough ended runs to know a late event for what it is.
const REMEMBERED: usize = 8;

/// The current one is last.
#[derive(Default)]
pub(super) struct Runs(Vec<Run>);

impl Runs {
    pub fn all(&self) -> &[Run] {
        &self.0
    }

    pub fn current(&self) -> Option<&Run> {
        self.0.last()
    }

    pub fn stage(&self) -> Option<&Stage> {
        self.current()?.stage()
    }

    pub fn apply(&mut self, id: RunId, change: RunChange) {
        let busy = self.current().is_some_and(|run| run.stage().is_some() && run.has_text());
        let place = self.0.iter().position(|run| run.id == id);
        let mut run = match place {
            Some(place) => self.0.remove(place),
            // A message sent during a run is a run in name only: it ends at once, with nothing to show.
            None if change == RunChange::Finished(None) => return,
            None => Run::new(id),
        };
        let over = run.stage().is_none();
        let aside = over || (busy && (change.ends_run() || matches!(change, RunChange::Phase(_))));
        run.apply(change);
        let place = match place {
            Some(place) if aside => place,
            None if aside => self.0.len() - 1,
            _ => self.0.len(),
        };
        self.0.insert(place, run);
        if self.0.len() > REMEMBERED {
            self.0.remove(0);
        }
    }

    /// Takes up the run that a page of history says is under way.
    pub fn resume(&mut self, id: RunId, changes: Vec<RunChange>) {
        // A message that waits to steer a run is listed in place of that run, with no progress.
        if changes.is_empty() && self.stage().is_some() {
            return;
        }
        self.0.retain(|run| run.stage().is_none() || run.id == id);
        if !self.0.iter().any(|run| run.id == id) {
            self.0.push(Run::new(id.clone()));
        }
        changes.into_iter().for_each(|change| self.apply(id.clone(), change));
    }

    pub fn forget_live(&mut self) {
        self.0.retain(|run| run.stage().is_none());
    }

    pub fn forget_ended(&mut self) {
        self.0.retain(|run| run.stage().is_some());
    }

    pub fn forget_stored(&mut self, messages: &[Message]) {
        self.0.iter_mut().for_each(|run| run.forget_stored(messages));
    }

    /// For a page that brings a reply's row ahead of its event, or in place of it.
    pub fn mend_last_reply(&self, rows: &mut [Message]) {
        if let Some(row) = rows.iter_mut().rfind(|row| row.reply().is_some())
            && let Some(run) = self.0.iter().find(|run| row.run.as_ref() == Some(&run.id))
        {
            run.mend(row);
        }
    }

    /// Gives a new row what its run streamed and its event lacks.
    pub fn hand_over(&mut self, message: &mut Message) {
        if let Some(run) = self.0.iter_mut().find(|run| message.run.as_ref() == Some(&run.id))
            && (message.calls_tools() || message.reply().is_some())
        {
            run.thinking = None;
            if message.calls_tools() {
                let remarks = run.remarks.drain(..).map(|(id, text)| Part::Remark { id, text });
                super::transcript::add_remarks(message, remarks);
            }
            run.mend(message);
        }
    }
}

//! Turns markers in chats into proposals. Only runs that this device saw begin, or began itself, are read for them,
//! so old history proposes nothing. Those runs are noted on the device, and so outlast a closed tab.

use super::{
    Desk,
    sight::{Sight, actor},
};
use crate::{
    Millis,
    board::Intent,
    gateway::{Failure, RunChange, RunEvent},
    ids::{RunId, SessionKey},
    markers,
    storage::{Keys, Transaction},
};
use serde::{Deserialize, Serialize};
use std::{
    cell::{Cell, RefCell},
    rc::Rc,
};

const RECORDS: &str = "board/awaited/";
/// A run that has left no row by then never will.
const PATIENCE: Millis = 7 * 24 * 3_600_000;
/// How far this device's clock may be ahead of the gateway's.
const CLOCK_MARGIN: Millis = 24 * 3_600_000;
const FIRST_PAUSE: Millis = 500;
const LAST_PAUSE: Millis = 30_000;

#[derive(Serialize, Deserialize)]
struct Note {
    session: SessionKey,
    run: RunId,
    at: Millis,
}

#[derive(Default)]
pub(super) struct Awaited(RefCell<Vec<Rc<Ear>>>);

struct Ear {
    note: Note,
    /// History must be read: a marker went by, or some of the run may have gone unheard.
    suspect: Cell<bool>,
    ended: Cell<bool>,
    nudged: Cell<bool>,
}

impl Awaited {
    pub fn nudge_all(&self) {
        self.0.borrow().iter().for_each(|ear| ear.nudged.set(true));
    }
}

impl Desk {
    pub(super) async fn recall_awaited(self) {
        let stored = self.port.store(Transaction::reading(vec![Keys::under(RECORDS.into())])).await;
        for record in stored.iter().flat_map(|rows| rows.values.iter().flatten()) {
            if let Ok(note) = serde_json::from_str(record) {
                self.listen_for(note).nudged.set(true);
            }
        }
    }

    pub(super) fn await_run(&self, session: &SessionKey, run: &RunId) {
        self.listen_for(Note { session: session.clone(), run: run.clone(), at: self.port.now() });
    }

    pub(super) fn overhear(&self, RunEvent { session, run, change }: &RunEvent) {
        let ear = self.listen_for(Note { session: session.clone(), run: run.clone(), at: self.port.now() });
        if let RunChange::Remark { text, .. } | RunChange::Finished(Some(text)) | RunChange::Stopped(Some(text)) =
            change
        {
            ear.suspect.update(|suspect| suspect || markers::may_hold_any(text));
        }
        ear.ended.update(|ended| ended || change.ends_run());
    }

    fn listen_for(&self, note: Note) -> Rc<Ear> {
        let mut ears = self.awaited.0.borrow_mut();
        ears.iter().find(|ear| ear.note.run == note.run).cloned().unwrap_or_else(|| {
            let ear = Rc::new(Ear { note, suspect: false.into(), ended: false.into(), nudged: false.into() });
            ears.push(ear.clone());
            self.port.spawn(self.clone().listen(ear.clone()));
            ear
        })
    }

    async fn listen(self, ear: Rc<Ear>) {
        let key = format!("{RECORDS}{}", crate::digest::short(&[ear.note.run.as_str().as_bytes()]));
        let puts = vec![(key.clone(), serde_json::to_string(&ear.note).unwrap_or_default())];
        let mut connection = self.port.connection();
        _ = self.port.store(Transaction { puts, ..Transaction::default() }).await;
        let mut pause = FIRST_PAUSE;
        loop {
            let interrupted = || ear.nudged.get() || self.port.connection() != connection;
            self.port.until(|| self.port.connection().is_some() && (ear.ended.get() || interrupted())).await;
            if !ear.suspect.get() && !interrupted() {
                break;
            }
            ear.suspect.set(true);
            ear.nudged.set(false);
            connection = self.port.connection();
            match self.harvest(&ear).await {
                Ok(true) | Err(Failure::Rejected { .. }) => break,
                _ if ear.ended.get() && pause > LAST_PAUSE => break,
                _ if ear.ended.get() => {
                    self.port.sleep(pause).await;
                    pause *= 2;
                }
                _ => {}
            }
        }
        // Transactions run in order, so what was proposed is stored before the note goes.
        self.port.until(|| self.log.unsaved() == 0).await;
        _ = self.port.store(Transaction { deletes: vec![Keys::only(key)], ..Transaction::default() }).await;
        self.awaited.0.borrow_mut().retain(|other| !Rc::ptr_eq(other, &ear));
    }

    /// Proposes what the run has said so far. Returns whether that is all.
    async fn harvest(&self, ear: &Ear) -> Result<bool, Failure> {
        let Note { session, run, at } = &ear.note;
        let mut sight = Sight::take(&self.port, session, run, at.saturating_sub(CLOCK_MARGIN)).await?;
        sight.keep_first_turn(run);
        sight.complete(&self.port, session).await?;
        self.port.until(|| self.log.is_loaded()).await;
        let board = self.log.shown();
        let unknown = sight.proposals(session).into_iter().filter(|proposal| board.proposal(&proposal.id).is_none());
        let proposals: Vec<_> = unknown.map(Rc::new).map(Intent::Propose).collect();
        if !proposals.is_empty() {
            self.log.submit(&actor(session), proposals);
        }
        Ok(sight.end().is_some() || self.port.now().abs_diff(*at) > PATIENCE)
    }
}

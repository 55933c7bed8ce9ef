//! Keeps the agent log in step with this device's records and with the gateway's ledger.

use super::{Entry, Journal, Sparkline, ledger};
use crate::{
    Millis,
    gateway::Failure,
    storage::{Keys, Transaction},
};
use std::rc::Rc;

/// The number is the version of an entry's stored form.
const ENTRIES: &str = "activity/1/";
const CLEARED: &str = "activity/cleared";
const CAUGHT_UP: &str = "activity/caught-up";
/// Entries that come in a burst are written together.
const SAVE_PAUSE: Millis = 250;
/// The ledger holds the end of a run back for a while, in case the run is retried.
const LEDGER_DELAY: Millis = 60_000;

fn key(id: &str) -> String {
    format!("{ENTRIES}{id}")
}

fn parse(rows: Vec<Vec<String>>) -> impl Iterator<Item = Entry> {
    rows.into_iter().flatten().filter_map(|row| serde_json::from_str(&row).ok())
}

impl Journal {
    pub(super) async fn follow_records(self) {
        self.load().await;
        self.state.borrow_mut().standing.loaded = true;
        loop {
            self.port.until(|| self.state.borrow().records_stale).await;
            self.state.borrow_mut().records_stale = false;
            // Every tab hears the same events, so only a clearing is news.
            if self.moment(CLEARED).await.is_some_and(|cleared| cleared != self.state.borrow().log.cleared()) {
                self.load().await;
            }
        }
    }

    pub(super) async fn keep_saving(self) {
        loop {
            self.port.until(|| !self.state.borrow().log.unsaved.is_empty()).await;
            self.port.sleep(SAVE_PAUSE).await;
            let ids = std::mem::take(&mut self.state.borrow_mut().log.unsaved);
            // Another tab may know more of an entry, if it was open sooner.
            let held = ids.iter().filter(|id| self.state.borrow().log.get(id).is_some());
            let stored = self.read(held.map(|id| Keys::only(key(id))).collect()).await;
            let mut changes = Transaction::default();
            {
                let log = &mut self.state.borrow_mut().log;
                log.add_stored(parse(stored.unwrap_or_default()));
                for id in &ids {
                    match log.get(id) {
                        Some(entry) => changes.puts.push((key(id), entry.export())),
                        None => changes.deletes.push(Keys::only(key(id))),
                    }
                }
            }
            self.write(changes).await;
        }
    }

    pub(super) async fn follow_ledger(self) {
        self.port.until(|| self.state.borrow().standing.loaded).await;
        let mut read_on = None;
        loop {
            let is_due = |now| Some(now) != read_on || self.state.borrow().ledger_stale;
            self.port.until(|| self.port.connection().is_some_and(is_due)).await;
            self.state.borrow_mut().ledger_stale = false;
            if std::mem::replace(&mut read_on, self.port.connection()).is_some() {
                // A tab that stayed connected has the words that the ledger lacks.
                self.load().await;
            }
            let failure = self.read_ledger().await.err().filter(|failure| *failure != Failure::Disconnected);
            self.state.borrow_mut().standing.behind = failure.map(|failure| failure.message().into());
        }
    }

    pub(super) fn clear_until(&self, moment: Millis, cleared: &[Rc<Entry>]) {
        let deletes = cleared.iter().map(|entry| Keys::only(key(&entry.id))).collect();
        self.set_cleared(moment, Transaction { deletes, ..Transaction::default() });
    }

    pub(super) fn restore(&self, moment: Millis, entries: &[Rc<Entry>]) {
        let puts = entries.iter().map(|entry| (key(&entry.id), entry.export())).collect();
        self.set_cleared(moment, Transaction { puts, ..Transaction::default() });
        self.state.borrow_mut().log.add_stored(entries.iter().map(|entry| Entry::clone(entry)));
    }

    fn set_cleared(&self, moment: Millis, mut changes: Transaction) {
        self.state.borrow_mut().log.set_cleared(moment);
        changes.puts.push((CLEARED.into(), moment.to_string()));
        let journal = self.clone();
        self.port.spawn(async move {
            journal.write(changes).await;
            // A read that was under way may have brought the earlier moment back.
            journal.state.borrow_mut().records_stale = true;
        });
    }

    async fn read_ledger(&self) -> Result<(), Failure> {
        let caught_up = self.moment(CAUGHT_UP).await.unwrap_or(0).saturating_sub(LEDGER_DELAY);
        let is_read = self.state.borrow().is_read;
        let entries = if is_read {
            ledger::read(&self.port, caught_up, 4, 500).await?
        } else {
            ledger::read(&self.port, caught_up.max(self.port.now().saturating_sub(Sparkline::SPAN)), 1, 200).await?
        };
        let newest = entries.iter().map(|entry| entry.at).max().filter(|_| is_read);
        self.state.borrow_mut().log.add(entries);
        if let Some(newest) = newest {
            // Only once they are on their way to the store, or a tab that closes now would leave a gap.
            self.port.until(|| self.state.borrow().log.unsaved.is_empty()).await;
            self.write(Transaction { puts: vec![(CAUGHT_UP.into(), newest.to_string())], ..Transaction::default() })
                .await;
        }
        Ok(())
    }

    async fn load(&self) {
        let Some(cleared) = self.moment(CLEARED).await else { return };
        let rows = self.read(vec![Keys::under(ENTRIES.into())]).await;
        let log = &mut self.state.borrow_mut().log;
        log.set_cleared(cleared);
        log.add_stored(parse(rows.unwrap_or_default()));
    }

    /// `None` if the store cannot be read.
    async fn moment(&self, key: &str) -> Option<Millis> {
        let rows = self.read(vec![Keys::only(key.into())]).await?;
        Some(rows.concat().first().and_then(|moment| moment.parse().ok()).unwrap_or(0))
    }

    async fn read(&self, keys: Vec<Keys>) -> Option<Vec<Vec<String>>> {
        Some(self.port.store(Transaction::reading(keys)).await.ok()?.values)
    }

    async fn write(&self, changes: Transaction) {
        let stored = self.port.store(changes).await;
        self.state.borrow_mut().standing.unstored = stored.is_err();
    }
}

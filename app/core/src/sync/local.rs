//! The copy of a log on this device, which all its tabs share.
//!
//! | Key under `<stream>/` | Holds |
//! |---|---|
//! | `log/<page>` | Entries |
//! | `meta` | Where the log ends |
//! | `pending/<id>` | An intent |
//! | `snapshot` | A cache of the fold |
//! | `stamp` | A new value after every write, so that a tab can write only if it has missed nothing |

use super::{
    Entry, Fold, Trouble,
    entry::{Line, Position},
    mirror::{Meta, Mirror, PAGE},
};
use crate::{
    routine::Port,
    storage::{Fault, Keys, Transaction},
};
use serde::Serialize;
use std::{
    cell::{Cell, RefCell},
    collections::BTreeSet,
    rc::Rc,
};

/// How much text may have to be folded at the next start.
const SNAPSHOT_AFTER_BYTES: usize = 100_000;

/// A change to the stored log.
#[derive(Clone, Copy)]
pub(super) enum Keep<'a> {
    Append(&'a [Line]),
    Replace(&'a [Line]),
}

pub(super) struct Local<F: Fold> {
    port: Port,
    pub mirror: RefCell<Mirror<F>>,
    stamp: RefCell<Option<String>>,
    /// Counts transactions, so that the answer to an earlier one never undoes that to a later.
    asked: Cell<u64>,
    heard: Cell<u64>,
}

impl<F: Fold> Local<F> {
    pub fn new(port: Port) -> Self {
        let (mirror, stamp, asked, heard) = Default::default();
        Self { port, mirror, stamp, asked, heard }
    }

    pub fn is_loaded(&self) -> bool {
        self.heard.get() > 0
    }

    pub fn end(&self) -> Position {
        self.mirror.borrow().meta.end.clone()
    }

    pub async fn load(&self) -> Result<(), Fault> {
        let snapshot = self.read(Keys::only(key::<F>("snapshot"))).await?;
        let parse = |text: &str| {
            let (meta, state) = text.strip_prefix(&format!("{}\n", F::VERSION))?.split_once('\n')?;
            Some((serde_json::from_str(meta).ok()?, Rc::<F>::new(serde_json::from_str(state).ok()?)))
        };
        if let Some((meta, state)) = snapshot.first().and_then(|text| parse(text)).filter(|_| !self.is_loaded()) {
            let mut mirror = self.mirror.borrow_mut();
            (mirror.meta, mirror.committed) = (meta, state);
            mirror.replay();
        }
        self.refresh().await
    }

    pub async fn refresh(&self) -> Result<(), Fault> {
        self.exchange(Transaction::default()).await.map(drop)
    }

    /// Stores all unsaved intents together. One call must end before the next begins: an intent that was stored
    /// without the one before it would be judged on a state that its author never saw.
    pub async fn save(&self) -> Result<(), Fault> {
        let intents = self.mirror.borrow().unsaved.clone();
        let mut puts: Vec<_> = intents.iter().map(|pending| (pending_key::<F>(&pending.id), json(pending))).collect();
        puts.push((key::<F>("stamp"), self.port.fresh_id()));
        self.exchange(Transaction { puts, ..Transaction::default() }).await?;
        let mut mirror = self.mirror.borrow_mut();
        // Left over only if another tab has committed them already.
        if mirror.unsaved.extract_if(.., |one| intents.iter().any(|other| one.id == other.id)).count() > 0 {
            mirror.replay();
        }
        Ok(())
    }

    /// Changes a log that ends at `from`. The intents that it then holds, and `settled`, are pending no longer.
    pub async fn keep(&self, from: &Position, keep: Keep<'_>, settled: &[String], writer: u32) -> Result<(), Trouble> {
        loop {
            let transaction = self.keeping(from, keep, settled, writer).ok_or(Trouble::Raced)?;
            if self.exchange(transaction).await? {
                return Ok(());
            }
        }
    }

    fn keeping(&self, from: &Position, keep: Keep, settled: &[String], writer: u32) -> Option<Transaction> {
        let mirror = self.mirror.borrow();
        (mirror.meta.end == *from).then_some(())?;
        let stamp = self.port.fresh_id();
        let mut meta = Meta { writer: writer.max(mirror.meta.writer), ..mirror.meta.clone() };
        let mut deletes = Vec::new();
        let (first_page, kept, added) = match keep {
            Keep::Append(lines) if from.length > 0 => (mirror.last_page_number(), mirror.last_page.as_slice(), lines),
            Keep::Append(lines) | Keep::Replace(lines) => {
                (meta.lineage, meta.end) = (stamp.clone(), Position::default());
                deletes.extend([Keys::under(key::<F>("log/")), Keys::only(key::<F>("snapshot"))]);
                (0, [].as_slice(), lines)
            }
        };
        meta.end = meta.end.after(added);
        let done: BTreeSet<&str> = added.iter().map(Line::id).chain(settled.iter().map(String::as_str)).collect();
        let stored = mirror.pending.iter().map(|pending| &pending.id).chain(&mirror.unreadable);
        deletes.extend(stored.filter(|id| done.contains(id.as_str())).map(|id| Keys::only(pending_key::<F>(id))));
        let lines = [kept, added].concat();
        let pages = lines.chunks(PAGE as usize).zip(first_page..);
        let mut puts: Vec<_> = pages.map(|(lines, page)| (page_key::<F>(page), Line::join(lines))).collect();
        puts.extend([(key::<F>("meta"), json(&meta)), (key::<F>("stamp"), stamp)]);
        Some(Transaction {
            guard: Some((key::<F>("stamp"), self.stamp.borrow().clone())),
            deletes,
            puts,
            reads: vec![],
        })
    }

    pub async fn lines(&self) -> Result<Vec<Line>, Fault> {
        Ok(self.read(Keys::under(key::<F>("log/"))).await?.iter().flat_map(|page| Line::split(page)).collect())
    }

    pub async fn entries(&self, indexes: &[u32]) -> Result<Vec<Entry<F::Change>>, Fault> {
        let groups = || indexes.chunk_by(|one, other| one / PAGE == other / PAGE);
        let reads = groups().flat_map(<[u32]>::first).map(|index| Keys::only(page_key::<F>(index / PAGE))).collect();
        let pages = self.port.store(Transaction::reading(reads)).await?.values;
        let mut entries = Vec::new();
        for (group, page) in groups().zip(pages) {
            let lines: Vec<Line> = page.iter().flat_map(|page| Line::split(page)).collect();
            entries.extend(group.iter().filter_map(|index| lines.get((index % PAGE) as usize)?.read(*index)));
        }
        Ok(entries)
    }

    pub fn wants_snapshot(&self) -> bool {
        self.mirror.borrow().fresh_bytes > SNAPSHOT_AFTER_BYTES
    }

    pub async fn save_snapshot(&self) {
        let text = {
            let mut mirror = self.mirror.borrow_mut();
            mirror.fresh_bytes = 0;
            format!("{}\n{}\n{}", F::VERSION, json(&mirror.meta), json(&mirror.committed))
        };
        // A snapshot that cannot be written is only a slower start.
        _ = self.port.store(Transaction { puts: vec![(key::<F>("snapshot"), text)], ..Transaction::default() }).await;
    }

    /// Runs a transaction and, within it, reads all that is new. Returns whether its guard held.
    async fn exchange(&self, mut transaction: Transaction) -> Result<bool, Fault> {
        let mut first_page = self.mirror.borrow().last_page_number();
        let mut applied = None;
        loop {
            let turn = self.asked.get() + 1;
            self.asked.set(turn);
            transaction.reads = vec![
                Keys::only(key::<F>("stamp")),
                Keys::only(key::<F>("meta")),
                Keys { first: page_key::<F>(first_page), last: page_key::<F>(u32::MAX) },
                Keys::under(key::<F>("pending/")),
            ];
            let rows = match (self.port.store(std::mem::take(&mut transaction)).await, applied) {
                // The write is done, and must not be made again.
                (Err(_), Some(applied)) => return Ok(applied),
                (rows, _) => rows?,
            };
            let applied = *applied.get_or_insert(rows.applied);
            let [mut stamp, meta, pages, pending] = rows.values.try_into().map_err(|_| Fault::Unavailable)?;
            let meta = meta.first().and_then(|meta| serde_json::from_str(meta).ok()).unwrap_or_default();
            if turn < self.heard.get() {
                return Ok(applied);
            }
            if self.mirror.borrow_mut().absorb(meta, first_page, &pages, pending) {
                self.heard.set(turn);
                self.stamp.replace(stamp.pop());
                return Ok(applied);
            }
            first_page = 0;
        }
    }

    async fn read(&self, keys: Keys) -> Result<Vec<String>, Fault> {
        Ok(self.port.store(Transaction::reading(vec![keys])).await?.values.pop().unwrap_or_default())
    }
}

fn key<F: Fold>(name: &str) -> String {
    format!("{}/{name}", F::STREAM)
}

fn page_key<F: Fold>(page: u32) -> String {
    key::<F>(&format!("log/{page:010}"))
}

fn pending_key<F: Fold>(id: &str) -> String {
    key::<F>(&format!("pending/{id}"))
}

fn json(value: &impl Serialize) -> String {
    serde_json::to_string(value).unwrap_or_default()
}

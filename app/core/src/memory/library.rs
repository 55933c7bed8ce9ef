//! This device's copy of each agent's memory. A refresh reads only the files that have changed.

use super::{Day, FOLDER, LONG_TERM};
use crate::{
    Millis, cache,
    console::{Area, News},
    editor::disk::{self, Content, File},
    gateway::{Call, Failure, json::Fields},
    ids::AgentId,
    routine::Port,
};
use serde::{Deserialize, Serialize};
use serde_json::json;
use std::{cell::RefCell, collections::BTreeMap, rc::Rc};

/// The newest daily files are copied up to these limits. An older one is read when it is opened.
const COPIED_DAYS: usize = 400;
const COPIED_BYTES: u64 = 2 << 20;
/// Views are told of the files in batches.
const BATCH: usize = 20;
const ENTRIES_PER_PAGE: usize = 500;

/// A file's size, and when it was written.
type Stamp = (u64, Millis);

/// By path. A file that was listed and not read has no copy.
#[derive(Debug, Clone, PartialEq, Eq, Default, Serialize, Deserialize)]
pub struct Notes(BTreeMap<String, Option<(Stamp, Content)>>);

impl Notes {
    /// `None` if it is not on this device.
    pub fn content(&self, path: &str) -> Option<&Content> {
        self.0.get(path).map_or(Some(&Content::Missing), |copy| copy.as_ref().map(|(_, content)| content))
    }

    /// The paths of the daily files, the newest first.
    pub fn days(&self) -> impl Iterator<Item = &str> {
        self.0.keys().rev().map(String::as_str).filter(|path| *path != LONG_TERM)
    }

    /// How many files a search on this device cannot look into.
    pub fn uncopied(&self) -> usize {
        self.0.values().filter(|copy| matches!(copy, None | Some((_, Content::TooLarge { .. })))).count()
    }
}

#[derive(Clone, PartialEq, Default)]
pub struct Shelf {
    /// With the time at which they were last known to be right.
    pub notes: Option<(Millis, Rc<Notes>)>,
    /// Whether the device has been asked for its copy.
    pub recalled: bool,
    pub failure: Option<Failure>,
}

#[derive(Default)]
struct State {
    shelf: Shelf,
    /// The file that is open, while a refresh is owed.
    wanted: Option<String>,
    working: bool,
    kept: Option<Rc<Notes>>,
}

#[derive(Clone)]
pub struct Library {
    port: Port,
    agents: Rc<RefCell<BTreeMap<AgentId, State>>>,
}

impl Library {
    pub fn shelf(&self, agent: &AgentId) -> Shelf {
        self.with(agent, |state| state.shelf.clone())
    }

    /// Brings the copy up to date, beginning with the file that is open.
    pub fn refresh(&self, open: File) {
        let was_working = self.with(&open.agent, |state| {
            state.wanted = Some(open.path);
            std::mem::replace(&mut state.working, true)
        });
        if !was_working {
            self.port.spawn(self.clone().work(open.agent));
        }
    }

    /// For what a save has just found or written.
    pub(super) fn learn(&self, file: &File, content: Content) {
        self.change(&file.agent, |notes| drop(notes.0.insert(file.path.clone(), Some((Stamp::default(), content)))));
        self.keep(&file.agent);
    }

    async fn work(self, agent: AgentId) {
        if !self.shelf(&agent).recalled {
            let copy = cache::recall(&self.port, &copy_name(&agent)).await;
            self.with(&agent, |state| (state.shelf.notes, state.shelf.recalled) = (copy, true));
        }
        while let Some(open) = self.with(&agent, |state| state.wanted.take()) {
            let outcome = self.read(&agent, &open).await;
            if outcome.is_ok() {
                self.keep(&agent);
            }
            let failure = outcome.err().filter(|failure| *failure != Failure::Disconnected);
            self.with(&agent, |state| state.shelf.failure = failure);
        }
        self.with(&agent, |state| state.working = false);
    }

    fn keep(&self, agent: &AgentId) {
        let unkept = self.with(agent, |state| {
            let notes = state.shelf.notes.clone().filter(|_| state.shelf.recalled).map(|(_, notes)| notes);
            notes.filter(|notes| state.kept.replace(notes.clone()).as_ref() != Some(notes))
        });
        unkept.inspect(|notes| cache::keep(&self.port, &copy_name(agent), notes));
    }

    async fn read(&self, agent: &AgentId, open: &str) -> Result<(), Failure> {
        let long_term = disk::read(&self.port, &File::new(agent, LONG_TERM)).await?;
        let listed = list_days(&self.port, agent).await?;
        let mut due = Vec::new();
        self.change(agent, |notes| {
            let mut old = std::mem::take(&mut notes.0);
            let mut bytes = 0;
            for (age, (path, stamp)) in listed.into_iter().rev().enumerate() {
                bytes += stamp.0.min(File::new(agent, &path).limit());
                let is_copied = path == open || (age < COPIED_DAYS && bytes <= COPIED_BYTES);
                let copy = old.remove(&path).flatten().filter(|_| is_copied);
                if is_copied && copy.as_ref().is_none_or(|(read_at, _)| *read_at != stamp) {
                    due.push((path.clone(), stamp));
                }
                notes.0.insert(path, copy);
            }
            notes.0.insert(LONG_TERM.into(), Some((Stamp::default(), long_term)));
        });
        let (first, others): (Vec<_>, Vec<_>) = due.into_iter().partition(|(path, _)| path == open);
        for batch in first.chunks(1).chain(others.chunks(BATCH)) {
            let mut copies = Vec::new();
            for (path, stamp) in batch {
                copies.push((path.clone(), Some((*stamp, disk::read(&self.port, &File::new(agent, path)).await?))));
            }
            self.change(agent, |notes| notes.0.extend(copies));
            if self.with(agent, |state| state.wanted.is_some()) {
                break;
            }
        }
        Ok(())
    }

    fn change(&self, agent: &AgentId, edit: impl FnOnce(&mut Notes)) {
        self.with(agent, |state| {
            let old = state.shelf.notes.take().map(|(_, notes)| notes).unwrap_or_default();
            let mut new = Notes::clone(&old);
            edit(&mut new);
            // Views compare it after every event, which is quick while it is the same one.
            state.shelf.notes = Some((self.port.now(), if new == *old { old } else { Rc::new(new) }));
        });
    }

    fn with<T>(&self, agent: &AgentId, work: impl FnOnce(&mut State) -> T) -> T {
        work(self.agents.borrow_mut().entry(agent.clone()).or_default())
    }
}

impl Area for Library {
    fn new(port: Port) -> Self {
        Self { port, agents: Rc::default() }
    }

    fn hear(&self, _: &News) {}
}

fn copy_name(agent: &AgentId) -> String {
    format!("memory/{agent}")
}

async fn list_days(port: &Port, agent: &AgentId) -> Result<BTreeMap<String, Stamp>, Failure> {
    let (mut days, mut offset) = (BTreeMap::new(), 0);
    loop {
        let params = json!({ "agentId": agent, "path": FOLDER, "offset": offset, "limit": ENTRIES_PER_PAGE });
        let page = match port.call(Call::new("agents.workspace.list", params)).await {
            Err(failure) if failure.kind() == "workspace_path_not_found" => break,
            page => page?,
        };
        let entries = page.list("entries");
        days.extend(entries.iter().filter_map(|entry| {
            let path = entry.text("path").filter(|path| Day::of(path).is_some())?;
            Some((path.to_owned(), (entry.count("size")?, entry.count("updatedAtMs").unwrap_or(0))))
        }));
        offset += entries.len() as u64;
        if entries.is_empty() || offset >= page.count("totalEntries").unwrap_or(0) {
            break;
        }
    }
    Ok(days)
}

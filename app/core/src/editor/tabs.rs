//! Which of an agent's files are open, and what becomes of them when they are moved or deleted.

use super::{desk::Desk, disk::File, document::Document, saving::Saving};
use crate::ids::AgentId;
use serde::{Deserialize, Serialize};

const VERSION: u32 = 1;
/// One more closes the oldest that has no unsaved text.
const MOST_TABS: usize = 30;

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Tab {
    pub path: String,
    pub name: String,
    /// Only where another tab has the same name.
    pub folder: Option<String>,
    pub unsaved: bool,
}

#[derive(Serialize, Deserialize)]
pub(super) struct Remembered {
    version: u32,
    pub agent: AgentId,
    pub paths: Vec<String>,
}

impl Remembered {
    pub fn encode(agent: AgentId, paths: Vec<String>) -> String {
        serde_json::to_string(&Self { version: VERSION, agent, paths }).unwrap_or_default()
    }

    pub fn decode(json: &str) -> Option<Self> {
        serde_json::from_str::<Self>(json).ok().filter(|tabs| tabs.version == VERSION)
    }
}

impl Desk {
    /// A file with unsaved text always has a tab.
    pub fn tabs(&self, agent: &AgentId) -> Vec<Tab> {
        let unsaved = self.unsaved(agent);
        let mut paths = self.state.borrow().tabs.get(agent).cloned().unwrap_or_default();
        paths.extend(unsaved.iter().filter(|path| !paths.contains(path)).cloned().collect::<Vec<_>>());
        let tab = |path: &String| {
            let (folder, name) = split(path);
            let has_twin = paths.iter().any(|other| other != path && split(other).1 == name);
            let folder = (has_twin && !folder.is_empty()).then(|| folder.into());
            Tab { path: path.clone(), name: name.into(), folder, unsaved: unsaved.contains(path) }
        };
        paths.iter().map(tab).collect()
    }

    pub fn open(&self, file: &File) {
        self.arrange(&file.agent, |paths| {
            if !paths.contains(&file.path) {
                paths.push(file.path.clone());
            }
        });
        let tabs = self.tabs(&file.agent);
        if let Some(oldest) = tabs.iter().find(|tab| tabs.len() > MOST_TABS && !tab.unsaved && tab.path != file.path) {
            self.close(&File::new(&file.agent, &oldest.path));
        }
    }

    /// The tab to show when that of `file` closes.
    pub fn neighbour(&self, file: &File) -> Option<String> {
        let tabs = self.tabs(&file.agent);
        let place = tabs.iter().position(|tab| tab.path == file.path)?;
        tabs.get(place + 1).or_else(|| tabs.get(place.checked_sub(1)?)).map(|tab| tab.path.clone())
    }

    /// Unsaved text is set aside, under the id that this gives.
    pub fn close(&self, file: &File) -> Option<String> {
        self.arrange(&file.agent, |paths| paths.retain(|path| *path != file.path));
        self.forget_copy(file);
        let discarded = self.work(file, Document::discard);
        self.change(|state| state.documents.retain(|other, document| other != file || !document.others.is_empty()));
        discarded
    }

    /// A file or folder has a new path. Gives that of `shown`, if it has moved too.
    pub fn moved(&self, agent: &AgentId, from: &str, to: &str, shown: Option<&str>) -> Option<String> {
        let renamed = |path: &str| Some(format!("{to}{}", below(from, path)?));
        self.arrange(agent, |paths| {
            let taken: Vec<String> = paths.iter().filter_map(|path| renamed(path)).collect();
            paths.retain(|path| !taken.contains(path));
            paths.iter_mut().for_each(|path| *path = renamed(path).unwrap_or_else(|| path.clone()));
        });
        let files: Vec<File> = self.state.borrow().documents.keys().cloned().collect();
        for file in files.iter().filter(|file| **file == File::new(agent, &file.path)) {
            let Some(target) = renamed(&file.path).map(|path| File::new(agent, &path)) else { continue };
            let Some(mut document) = self.change(|state| state.documents.remove(file)) else { continue };
            self.forget_copy(file);
            document.draft.iter_mut().chain(&mut document.others).for_each(|draft| draft.file = target.clone());
            (document.file, document.saving) = (target.clone(), Saving::Idle);
            self.work(&target, |displaced| {
                displaced.discard();
                document.others.append(&mut displaced.others);
                *displaced = document;
            });
        }
        renamed(shown?)
    }

    /// A file or folder was deleted. Tabs with unsaved text stay.
    pub fn removed(&self, agent: &AgentId, path: &str) {
        for tab in self.tabs(agent).iter().filter(|tab| !tab.unsaved && below(path, &tab.path).is_some()) {
            self.close(&File::new(agent, &tab.path));
        }
    }

    fn arrange(&self, agent: &AgentId, change: impl FnOnce(&mut Vec<String>)) {
        self.change(|state| {
            change(state.tabs.entry(agent.clone()).or_default());
            state.unstored_tabs.insert(agent.clone());
        });
    }
}

fn split(path: &str) -> (&str, &str) {
    path.rsplit_once('/').unwrap_or(("", path))
}

/// What follows `top` in `path`, if that is `top` or lies within it.
fn below<'a>(top: &str, path: &'a str) -> Option<&'a str> {
    path.strip_prefix(top).filter(|rest| rest.is_empty() || rest.starts_with('/'))
}

//! What is known of a workspace's folders, and the rows that show it. A folder is read a page at a time, in any order.

use super::path;
use crate::{Millis, gateway::json::Fields};
use serde::{Deserialize, Serialize};
use serde_json::Value;
use std::{
    collections::{BTreeMap, BTreeSet},
    rc::Rc,
};

/// The most that the gateway gives at once.
pub const PAGE: usize = 500;
const MOST_ENTRIES: u64 = 200_000;
const COPIED_ENTRIES: usize = 5000;

/// One page of one folder.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord)]
pub struct Page {
    pub folder: Rc<str>,
    pub number: usize,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Entry {
    pub path: Rc<str>,
    /// A folder has none.
    pub bytes: Option<u64>,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Row {
    pub content: Content,
    pub from: Page,
    pub depth: usize,
    /// Its place in its folder, from 1, and how many there are.
    pub among: (usize, usize),
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Content {
    File {
        path: Rc<str>,
        bytes: u64,
    },
    Folder {
        path: Rc<str>,
        open: bool,
    },
    Unread,
    Failed(Rc<str>),
    /// Stands for the nothing in an open folder.
    Empty,
}

#[derive(Debug, Clone, PartialEq, Eq, Default, Serialize, Deserialize)]
struct Listing {
    total: usize,
    pages: BTreeMap<usize, Vec<Entry>>,
}

#[derive(Debug, Clone, PartialEq, Eq, Default, Serialize, Deserialize)]
pub struct Tree {
    /// When the gateway last answered.
    pub read_at: Millis,
    /// The workspace's own path on the gateway's machine.
    pub root: Option<String>,
    folders: BTreeMap<Rc<str>, Listing>,
    open: BTreeSet<String>,
    #[serde(skip)]
    failures: BTreeMap<Page, Rc<str>>,
}

impl Page {
    pub fn first(folder: &str) -> Self {
        Self { folder: folder.into(), number: 0 }
    }
}

impl Row {
    pub fn path(&self) -> Option<&Rc<str>> {
        if let Content::File { path, .. } | Content::Folder { path, .. } = &self.content { Some(path) } else { None }
    }

    /// Where something that is made or dropped on this row goes.
    pub fn folder(&self) -> &Rc<str> {
        if let Content::Folder { path, .. } = &self.content { path } else { &self.from.folder }
    }
}

impl Tree {
    /// Takes in a reply to `agents.workspace.list`. True if the folder has changed.
    pub fn learn(&mut self, page: &Page, reply: &Value) -> bool {
        let entry = |entry: &Value| {
            let bytes = (entry.text("kind") != Some("directory")).then(|| entry.count("size").unwrap_or(0));
            Some(Entry { path: path::join(&page.folder, entry.text("name")?).into(), bytes })
        };
        let mut seen = BTreeSet::new();
        // Two names that are not UTF-8 may arrive as one.
        let entries: Vec<_> =
            reply.list("entries").iter().filter_map(entry).filter(|entry| seen.insert(entry.path.clone())).collect();
        let listing = self.folders.entry(page.folder.clone()).or_default();
        let total = reply.count("totalEntries").unwrap_or(0).min(MOST_ENTRIES) as usize;
        let is_news = listing.total != total || listing.pages.get(&page.number).is_some_and(|known| *known != entries);
        // The other pages are older, and what was on them may have shifted to this one.
        listing.pages.values_mut().for_each(|older| older.retain(|entry| !seen.contains(&entry.path)));
        listing.pages.insert(page.number, entries);
        listing.pages.retain(|number, _| number * PAGE < total);
        listing.total = total;
        self.failures.remove(page);
        is_news
    }

    pub fn fail(&mut self, page: &Page, cause: &str) {
        self.failures.insert(page.clone(), cause.into());
    }

    pub fn forget(&mut self, folder: &str) {
        self.folders.retain(|known, _| !path::is_within(known, folder));
    }

    pub fn knows(&self, folder: &str) -> bool {
        self.folders.contains_key(folder)
    }

    /// Whether some of the folder's entries have not been read.
    pub fn is_partial(&self, folder: &str) -> bool {
        self.folders.get(folder).is_some_and(|listing| listing.pages.len() * PAGE < listing.total)
    }

    pub fn entry(&self, path: &str) -> Option<&Entry> {
        self.folders.get(path::parent(path))?.pages.values().flatten().find(|entry| *entry.path == *path)
    }

    /// All that has been read and can be reached, the shallowest first.
    pub fn entries(&self) -> Vec<&Entry> {
        let inside = |folder: &str| {
            let pages = self.folders.get(folder).into_iter().flat_map(|listing| listing.pages.values());
            pages.flatten().filter(|entry| is_shown(&entry.path))
        };
        let (mut entries, mut next): (Vec<_>, _) = (inside("").collect(), 0);
        while let Some(entry) = entries.get(next).copied() {
            entries.extend(inside(&entry.path).filter(|_| entry.bytes.is_none()));
            next += 1;
        }
        entries
    }

    pub fn toggle(&mut self, folder: &str) {
        if !self.open.remove(folder) {
            self.open.insert(folder.into());
        }
    }

    pub fn reveal(&mut self, path: &str) {
        self.open.extend(path::ancestors(path).map(String::from));
    }

    pub fn collapse(&mut self) {
        self.open.clear();
    }

    /// A folder stays open under its new name.
    pub fn follow_move(&mut self, from: &str, to: &str) {
        self.open = self.open.iter().map(|open| path::moved(open, from, to).unwrap_or_else(|| open.clone())).collect();
        self.forget(from);
    }

    /// Takes a copy's folders, and keeps open what was opened meanwhile.
    pub fn restore(&mut self, mut copy: Self) {
        copy.open.append(&mut self.open);
        *self = copy;
    }

    /// As much as is worth keeping on the device: first pages before later ones, open folders before closed.
    pub fn copy(&self) -> Self {
        let mut copy =
            Self { read_at: self.read_at, root: self.root.clone(), open: self.open.clone(), ..Self::default() };
        let mut pages = Vec::new();
        for (folder, listing) in &self.folders {
            copy.folders.insert(folder.clone(), Listing { total: listing.total, pages: BTreeMap::new() });
            let is_closed = !folder.is_empty() && !self.open.contains(&**folder);
            pages.extend(listing.pages.iter().map(|(number, entries)| ((is_closed, *number), folder, entries)));
        }
        pages.sort_by_key(|(rank, ..)| *rank);
        let mut count = 0;
        for ((_, number), folder, entries) in pages {
            count += entries.len();
            if let Some(listing) = copy.folders.get_mut(folder).filter(|_| count <= COPIED_ENTRIES) {
                listing.pages.insert(number, entries.clone());
            }
        }
        copy
    }

    pub fn rows(&self) -> Vec<Row> {
        let mut rows = Vec::new();
        self.add_rows(&"".into(), 0, &mut rows);
        rows
    }

    fn add_rows(&self, folder: &Rc<str>, depth: usize, rows: &mut Vec<Row>) {
        let contents = self.contents(folder);
        let count = contents.len();
        for (place, (number, content)) in contents.into_iter().enumerate() {
            let inner = if let Content::Folder { path, open: true } = &content { Some(path.clone()) } else { None };
            rows.push(Row { content, from: Page { folder: folder.clone(), number }, depth, among: (place + 1, count) });
            if let Some(inner) = inner {
                self.add_rows(&inner, depth + 1, rows);
            }
        }
    }

    /// Each with the number of its page.
    fn contents(&self, folder: &Rc<str>) -> Vec<(usize, Content)> {
        let unread = |number| {
            let failure = self.failures.get(&Page { folder: folder.clone(), number });
            (number, failure.cloned().map_or(Content::Unread, Content::Failed))
        };
        let Some(listing) = self.folders.get(folder) else { return vec![unread(0)] };
        let content = |Entry { path, bytes }: &Entry| match *bytes {
            Some(bytes) => Content::File { path: path.clone(), bytes },
            None => Content::Folder { path: path.clone(), open: self.open.contains(&**path) },
        };
        let mut contents = Vec::new();
        for number in 0..listing.total.div_ceil(PAGE) {
            match listing.pages.get(&number) {
                Some(entries) => {
                    contents.extend(entries.iter().filter(|it| is_shown(&it.path)).map(|it| (number, content(it))));
                }
                None => contents.extend(std::iter::repeat_n(unread(number), PAGE.min(listing.total - number * PAGE))),
            }
        }
        if contents.is_empty() { vec![(0, Content::Empty)] } else { contents }
    }
}

fn is_shown(path: &str) -> bool {
    let name = path::name(path);
    !path::HIDDEN.contains(&name) && (name, path::parent(path)) != (".gitignore", path::TRASH)
}

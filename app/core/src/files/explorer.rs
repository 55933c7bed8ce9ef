//! Keeps each agent's tree. It reads only the pages that a view asks for, and again only after a sign of change.

use super::{
    Workspace,
    tree::{PAGE, Page, Row, Tree},
};
use crate::{
    Millis, cache,
    console::{Area, Console, News},
    gateway::{Call, Failure},
    ids::AgentId,
    routine::Port,
    text::Text,
};
use serde_json::{Value, json};
use std::{
    cell::RefCell,
    collections::{BTreeMap, BTreeSet},
    rc::Rc,
};

/// What was read under another stamp may be out of date.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Stamp {
    pub changes: u64,
    pub connection: Option<u64>,
}

impl Stamp {
    pub fn of(console: &Console, agent: &AgentId) -> Self {
        Self { changes: console.area::<super::Changes>().count(agent), connection: console.port().connection() }
    }
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Sight {
    pub rows: Rc<Vec<Row>>,
    /// `None` until the workspace has been read, by this tab or an earlier one.
    pub read_at: Option<Millis>,
    /// Whether the device has been asked for its copy.
    pub recalled: bool,
    /// Why what is shown could not be brought up to date.
    pub failure: Option<String>,
    /// The latest of the changes under way, in words.
    pub work: Option<Rc<str>>,
}

#[derive(Clone)]
pub struct Explorer {
    port: Port,
    agents: Rc<RefCell<BTreeMap<AgentId, State>>>,
}

#[derive(Default)]
struct State {
    tree: Tree,
    rows: Option<Rc<Vec<Row>>>,
    revision: u64,
    recall: Recall,
    asked: BTreeMap<Page, Stamp>,
    root_asked: Option<Stamp>,
    /// The gateway looks at every entry of a folder to give one page, so each is asked for one at a time.
    reading: BTreeSet<Rc<str>>,
    failure: Option<(Stamp, String)>,
    work: Vec<Rc<str>>,
}

#[derive(Default, PartialEq)]
enum Recall {
    #[default]
    Unasked,
    Asked,
    Done,
}

impl Area for Explorer {
    fn new(port: Port) -> Self {
        Self { port, agents: Rc::default() }
    }

    fn hear(&self, _: &News) {}
}

impl Explorer {
    /// Rises whenever the tree changes or a reading ends.
    pub fn revision(&self, agent: &AgentId) -> u64 {
        self.agents.borrow().get(agent).map_or(0, |state| state.revision)
    }

    pub fn sight(&self, agent: &AgentId, stamp: Stamp) -> Sight {
        self.with(agent, |state| Sight {
            rows: state.rows.get_or_insert_with(|| state.tree.rows().into()).clone(),
            read_at: state.tree.knows("").then_some(state.tree.read_at),
            recalled: state.recall == Recall::Done,
            failure: state.failure.clone().filter(|(at, _)| *at == stamp).map(|(_, cause)| cause),
            work: state.work.last().cloned(),
        })
    }

    pub fn look<T>(&self, agent: &AgentId, at: impl FnOnce(&Tree) -> T) -> T {
        self.with(agent, |state| at(&state.tree))
    }

    /// Opens or closes folders.
    pub fn arrange(&self, agent: &AgentId, change: impl FnOnce(&mut Tree)) {
        self.edit(agent, |state| change(&mut state.tree));
        self.keep(agent);
    }

    pub fn begin_work(&self, agent: &AgentId, words: Rc<str>) {
        self.edit(agent, |state| state.work.push(words));
    }

    pub fn end_work(&self, agent: &AgentId, words: &Rc<str>) {
        self.edit(agent, |state| state.work.retain(|other| !Rc::ptr_eq(other, words)));
    }

    /// Starts on those that are not fresh and can be read now. Ask again when the revision or the stamp changes.
    pub fn read(&self, agent: &AgentId, stamp: Stamp, pages: impl IntoIterator<Item = Page>) {
        if !self.is_recalled(agent) || stamp.connection.is_none() {
            return;
        }
        for page in pages {
            self.with(agent, |state| {
                if state.asked.get(&page) != Some(&stamp) && state.reading.insert(page.folder.clone()) {
                    state.asked.insert(page.clone(), stamp);
                    self.port.spawn(self.clone().read_page(agent.clone(), stamp, page));
                }
            });
        }
    }

    /// Finds out where the workspace is, once for each connection.
    pub fn read_root(&self, agent: &AgentId, stamp: Stamp) {
        let stamp = Some(Stamp { changes: 0, ..stamp });
        if self.is_recalled(agent) && self.with(agent, |state| std::mem::replace(&mut state.root_asked, stamp)) != stamp
        {
            let (explorer, agent) = (self.clone(), agent.clone());
            self.port.spawn(async move {
                if let Ok(root) = Workspace::new(&explorer.port, &agent).root().await {
                    explorer.arrange(&agent, |tree| tree.root = Some(root));
                }
            });
        }
    }

    async fn read_page(self, agent: AgentId, stamp: Stamp, page: Page) {
        let params = json!({ "agentId": agent, "path": page.folder, "offset": page.number * PAGE, "limit": PAGE });
        let reply = match page.folder.contains('\\') {
            true => Err(Failure::saying(Text::FilesNameBackslash.get())),
            false => self.port.call(Call::new("agents.workspace.list", params)).await,
        };
        let mut is_news = false;
        let is_last = self.edit(&agent, |State { tree, failure, reading, .. }| {
            let is_gone = reply.as_ref().is_err_and(|failure| failure.kind() == "workspace_path_not_found");
            // A workspace does not exist until its first run.
            let reply = if is_gone && page.folder.is_empty() { Ok(Value::Null) } else { reply };
            match reply {
                Ok(reply) => {
                    is_news = tree.learn(&page, &reply);
                    tree.read_at = self.port.now();
                }
                Err(Failure::Disconnected) => {}
                Err(_) if is_gone => {
                    tree.forget(&page.folder);
                    tree.fail(&page, Text::FilesFolderUnread.get());
                }
                Err(cause) if page.folder.is_empty() || tree.knows(&page.folder) => {
                    *failure = Some((stamp, cause.message().into()));
                }
                Err(cause) => tree.fail(&page, cause.message()),
            }
            reading.remove(&page.folder);
            reading.is_empty()
        });
        if is_news || is_last {
            self.keep(&agent);
        }
    }

    /// Starts to read the device's copy, the first time.
    fn is_recalled(&self, agent: &AgentId) -> bool {
        self.with(agent, |state| {
            if state.recall == Recall::Unasked {
                state.recall = Recall::Asked;
                self.port.spawn(self.clone().recall(agent.clone()));
            }
            state.recall == Recall::Done
        })
    }

    async fn recall(self, agent: AgentId) {
        let copy = cache::recall(&self.port, &copy_name(&agent)).await;
        self.edit(&agent, |state| {
            state.tree.restore(copy.map(|(_, tree)| tree).unwrap_or_default());
            state.recall = Recall::Done;
        });
    }

    fn keep(&self, agent: &AgentId) {
        if self.is_recalled(agent) {
            cache::keep(&self.port, &copy_name(agent), &self.look(agent, Tree::copy));
        }
    }

    fn edit<T>(&self, agent: &AgentId, change: impl FnOnce(&mut State) -> T) -> T {
        self.with(agent, |state| {
            (state.rows, state.revision) = (None, state.revision + 1);
            change(state)
        })
    }

    fn with<T>(&self, agent: &AgentId, work: impl FnOnce(&mut State) -> T) -> T {
        work(self.agents.borrow_mut().entry(agent.clone()).or_default())
    }
}

fn copy_name(agent: &AgentId) -> String {
    format!("files/tree/{agent}")
}

//! Says when an agent's files may have changed. The gateway has no event for that, so this goes by what agents do.

use crate::{
    Millis,
    console::{Area, News},
    gateway::{Push, RunChange, RunEvent, ToolChange},
    ids::{AgentId, SessionKey},
    routine::Port,
};
use std::{
    cell::RefCell,
    collections::{BTreeMap, BTreeSet},
    rc::Rc,
};

/// Signs that come within this time count as one.
const GATHERING: Millis = 250;
const READ_ONLY_TOOLS: [&str; 6] = ["read", "Read", "memory_get", "memory_search", "web_fetch", "web_search"];

#[derive(Clone)]
pub struct Changes {
    port: Port,
    state: Rc<RefCell<State>>,
}

#[derive(Default)]
struct State {
    of_all: u64,
    of_each: BTreeMap<AgentId, u64>,
    gathering: BTreeSet<AgentId>,
    running: BTreeSet<SessionKey>,
}

impl Changes {
    /// Rises when the files may have changed. A reconnect does not count: readings start again by themselves.
    pub fn count(&self, agent: &AgentId) -> u64 {
        let state = self.state.borrow();
        state.of_all + state.of_each.get(agent).unwrap_or(&0)
    }

    /// For a write of our own.
    pub fn touch(&self, agent: &AgentId) {
        *self.state.borrow_mut().of_each.entry(agent.clone()).or_default() += 1;
    }

    /// For a user who comes back, perhaps from another editor.
    pub fn touch_all(&self) {
        self.state.borrow_mut().of_all += 1;
    }

    fn suspect(&self, session: &SessionKey) {
        let Some(agent) = session.agent() else { return };
        if self.state.borrow_mut().gathering.insert(agent.clone()) {
            let changes = self.clone();
            self.port.spawn(async move {
                changes.port.sleep(GATHERING).await;
                changes.state.borrow_mut().gathering.remove(&agent);
                changes.touch(&agent);
            });
        }
    }

    fn hear_push(&self, push: &Push) {
        match push {
            Push::Run(RunEvent { session, change, .. }) if may_write(change) => self.suspect(session),
            Push::SessionChanged { session, .. } if session.running => {
                self.state.borrow_mut().running.insert(session.key.clone());
            }
            // Of a heartbeat or a scheduled run, this is all that is heard.
            Push::SessionChanged { session, .. } if self.state.borrow_mut().running.remove(&session.key) => {
                self.suspect(&session.key);
            }
            _ => {}
        }
    }
}

fn may_write(change: &RunChange) -> bool {
    match change {
        RunChange::Tool { name, change: ToolChange::Ended { .. }, .. } => !READ_ONLY_TOOLS.contains(&&**name),
        other => other.ends_run(),
    }
}

impl Area for Changes {
    fn new(port: Port) -> Self {
        Self { port, state: Rc::default() }
    }

    fn hear(&self, news: &News) {
        match news {
            News::Push(push) => self.hear_push(push),
            News::Shown | News::MissedEvents => self.touch_all(),
            _ => {}
        }
    }
}

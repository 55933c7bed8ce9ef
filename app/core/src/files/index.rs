//! The paths of all of an agent's files, for quick open. The gateway's own search gives up after 5,000 entries.

use super::{Stamp, Workspace, path};
use crate::{
    Millis, cache,
    console::{Area, News},
    gateway::Failure,
    ids::AgentId,
    routine::Port,
};
use serde_json::{Value, json};
use std::{cell::RefCell, collections::BTreeMap, rc::Rc};

pub const MOST_INDEXED: usize = 50_000;
/// Files also change with no sign of it.
const FRESH_FOR: Millis = 30_000;

#[derive(Debug, Clone, PartialEq, Eq, Default)]
pub struct Indexed {
    /// The shallowest first. One more than [`MOST_INDEXED`] means that there are others.
    pub paths: Option<Rc<Vec<String>>>,
    pub is_reading: bool,
    pub failure: Option<String>,
    read: Option<(Stamp, Millis)>,
}

#[derive(Clone)]
pub struct Index {
    port: Port,
    agents: Rc<RefCell<BTreeMap<AgentId, Indexed>>>,
}

impl Area for Index {
    fn new(port: Port) -> Self {
        Self { port, agents: Rc::default() }
    }

    fn hear(&self, _: &News) {}
}

impl Index {
    pub fn of(&self, agent: &AgentId) -> Indexed {
        self.agents.borrow().get(agent).cloned().unwrap_or_default()
    }

    pub fn refresh(&self, agent: &AgentId, stamp: Stamp) {
        let Indexed { is_reading, read, .. } = self.of(agent);
        if !is_reading && !read.is_some_and(|(then, at)| then == stamp && self.port.now().abs_diff(at) < FRESH_FOR) {
            self.edit(agent, |indexed| (indexed.is_reading, indexed.failure) = (true, None));
            self.port.spawn(self.clone().read(agent.clone(), stamp));
        }
    }

    async fn read(self, agent: AgentId, stamp: Stamp) {
        let name = format!("files/index/{agent}");
        if self.of(&agent).paths.is_none() {
            let copy = cache::recall(&self.port, &name).await;
            self.edit(&agent, |indexed| indexed.paths = copy.map(|(_, paths)| paths));
        }
        let request = json!({ "hidden": path::HIDDEN, "most": MOST_INDEXED });
        let answer = Workspace::new(&self.port, &agent).perform("index", request, true).await;
        self.edit(&agent, |indexed| {
            indexed.is_reading = false;
            match answer {
                Ok(found) => {
                    let paths = found.as_array().into_iter().flatten().filter_map(Value::as_str).map(String::from);
                    let paths = Some(Rc::new(paths.collect()));
                    if indexed.paths != paths {
                        cache::keep(&self.port, &name, &paths);
                        indexed.paths = paths;
                    }
                    indexed.read = Some((stamp, self.port.now()));
                }
                Err(Failure::Disconnected) => {}
                Err(failure) => indexed.failure = Some(failure.message().into()),
            }
        });
    }

    fn edit(&self, agent: &AgentId, change: impl FnOnce(&mut Indexed)) {
        change(self.agents.borrow_mut().entry(agent.clone()).or_default());
    }
}

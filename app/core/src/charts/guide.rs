//! Tells agents what their replies can show, by a section of their AGENTS.md that the user adds and removes.

use crate::{
    console::{Area, News},
    gateway::{Agent, Failure},
    ids::AgentId,
    instructions::Instructions,
    routine::Port,
    text::Text,
};
use std::{cell::RefCell, rc::Rc};

pub const GUIDE: &str = include_str!("guide.md");
const SECTION: &str = "charts";

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Standing {
    Absent,
    Present,
    /// Another release wrote it, or the user has edited it.
    Differs,
    Unread(String),
}

#[derive(Clone)]
pub struct Guides {
    port: Port,
    known: Rc<RefCell<Vec<(AgentId, Standing)>>>,
}

impl Area for Guides {
    fn new(port: Port) -> Self {
        Self { port, known: Rc::default() }
    }

    fn hear(&self, _: &News) {}
}

impl Guides {
    /// As it was when the file was last read.
    pub fn standing(&self, agent: &AgentId) -> Option<Standing> {
        self.known.borrow().iter().find(|(known, _)| known == agent).map(|(_, standing)| standing.clone())
    }

    pub fn check(&self, agent: AgentId) {
        let this = self.clone();
        self.port.spawn(async move {
            let standing = match Instructions::read(&this.port, &agent).await {
                Ok(file) if file.says(SECTION, GUIDE) => Standing::Present,
                Ok(file) if file.has(SECTION) => Standing::Differs,
                Ok(_) => Standing::Absent,
                Err(failure) => Standing::Unread(failure.message().into()),
            };
            this.note(agent, standing);
        });
    }

    /// Adds the section or removes it, and says how that went.
    pub fn set(&self, agent: Agent, wanted: bool) {
        let this = self.clone();
        self.port.spawn(async move {
            // The board keeps a section of the same file, and may have written between the read and the write.
            let mut written = this.write(&agent.id, wanted).await;
            if written.is_err() {
                written = this.write(&agent.id, wanted).await;
            }
            let (standing, done) =
                if wanted { (Standing::Present, Text::GuideAdded) } else { (Standing::Absent, Text::GuideRemoved) };
            this.port.notice(match written {
                Ok(()) => {
                    this.note(agent.id, standing);
                    done.with(&[("agent", &agent.name)])
                }
                Err(failure) => Text::BriefingFailed.with(&[("cause", failure.message())]),
            });
        });
    }

    async fn write(&self, agent: &AgentId, wanted: bool) -> Result<(), Failure> {
        Instructions::read(&self.port, agent).await?.write(&self.port, SECTION, wanted.then_some(GUIDE)).await
    }

    fn note(&self, agent: AgentId, standing: Standing) {
        let mut known = self.known.borrow_mut();
        known.retain(|(other, _)| *other != agent);
        known.push((agent, standing));
    }
}

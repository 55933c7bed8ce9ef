//! Keeps the notes on the board in each agent's AGENTS.md up to date. That the file has them is the user's consent.

use super::Desk;
use crate::{Millis, gateway::Failure, ids::AgentId, instructions::Instructions, text::Text};
use std::{
    cell::{Cell, RefCell},
    rc::Rc,
};

const SECTION: &str = "board";
/// A burst of edits makes one write.
const PAUSE: Millis = 3000;

#[derive(Default)]
pub(super) struct Briefings {
    agents: RefCell<Vec<Briefed>>,
    /// An agent has been added, or someone wants to know who has the notes.
    stale: Cell<bool>,
}

struct Briefed {
    agent: AgentId,
    /// Whether its file has the notes, and what they were to say when that was last looked at.
    known: Option<(bool, String)>,
}

impl Briefings {
    pub fn know(&self, agents: impl Iterator<Item = AgentId>) {
        let mut known = self.agents.borrow_mut();
        for agent in agents {
            if known.iter().all(|briefed| briefed.agent != agent) {
                known.push(Briefed { agent, known: None });
                self.stale.set(true);
            }
        }
    }

    fn note(&self, agent: &AgentId, present: bool, text: String) {
        if let Some(briefed) = self.agents.borrow_mut().iter_mut().find(|briefed| briefed.agent == *agent) {
            briefed.known = Some((present, text));
        }
    }
}

impl Desk {
    /// Whether the agent's AGENTS.md has the notes, if that is known.
    pub fn is_briefed(&self, agent: &AgentId) -> Option<bool> {
        let agents = self.briefings.agents.borrow();
        agents.iter().find(|briefed| briefed.agent == *agent)?.known.as_ref().map(|(present, _)| *present)
    }

    /// Reads every agent's file again.
    pub fn check_briefings(&self) {
        let agents: Vec<_> = self.briefings.agents.borrow().iter().map(|briefed| briefed.agent.clone()).collect();
        for agent in agents {
            let this = self.clone();
            self.port.spawn(async move { _ = this.brief(&agent, None).await });
        }
    }

    pub fn set_briefed(&self, agent: AgentId, wanted: bool) {
        let this = self.clone();
        self.port.spawn(async move {
            if let Err(failure) = this.brief(&agent, Some(wanted)).await {
                this.port.notice(Text::BriefingFailed.with(&[("cause", failure.message())]));
            }
        });
    }

    pub(super) async fn keep_briefings(self) {
        let mut board = self.log.committed();
        loop {
            let changed = || self.briefings.stale.get() || !Rc::ptr_eq(&board, &self.log.committed());
            self.port.until(|| changed() && self.log.is_current() && self.log.length() > 0).await;
            self.port.sleep(PAUSE).await;
            self.briefings.stale.set(false);
            board = self.log.committed();
            let outdated = |briefed: &&Briefed| {
                briefed.known.as_ref().is_none_or(|(_, text)| *text != board.briefing(&briefed.agent))
            };
            let agents: Vec<_> =
                self.briefings.agents.borrow().iter().filter(outdated).map(|it| it.agent.clone()).collect();
            for agent in agents {
                if self.brief(&agent, None).await == Err(Failure::Disconnected) {
                    self.briefings.stale.set(true);
                }
            }
        }
    }

    /// With no `wanted`, the notes are brought up to date only where they are present.
    async fn brief(&self, agent: &AgentId, wanted: Option<bool>) -> Result<(), Failure> {
        let file = Instructions::read(&self.port, agent).await?;
        let present = wanted.unwrap_or(file.has(SECTION));
        let text = self.log.committed().briefing(agent);
        let writes = wanted.is_some() || self.log.is_current();
        if writes {
            file.write(&self.port, SECTION, present.then_some(&text)).await?;
        }
        self.briefings.note(agent, present, if writes { text } else { String::new() });
        self.briefings.stale.update(|stale| stale || !writes);
        Ok(())
    }
}

//! Reading and changing skills on the gateway.

use super::{Installer, Need, Skill};
use crate::{
    Millis,
    console::{Area, News},
    gateway::{Call, Failure, Push, json::Fields},
    ids::AgentId,
    routine::Port,
};
use serde_json::json;
use std::{cell::Cell, rc::Rc};

const INSTALL_PATIENCE: Millis = 600_000;

pub async fn list(port: Port, agent: AgentId) -> Result<Vec<Skill>, Failure> {
    let reply = port.call(Call::new("skills.status", json!({ "agentId": agent }))).await?;
    let mut skills: Vec<_> = reply.list("skills").iter().filter_map(Skill::read).collect();
    skills.sort_by_key(|skill| skill.name.to_lowercase());
    Ok(skills)
}

/// For every agent: the gateway has one switch for each skill.
pub async fn enable(port: Port, key: String, enabled: bool) -> Result<(), Failure> {
    port.call(Call::new("skills.update", json!({ "skillKey": key, "enabled": enabled }))).await.map(drop)
}

/// Gives a value to the variable that a skill needs.
pub async fn provide(port: Port, key: String, need: Need, value: String) -> Result<(), Failure> {
    let params = match need {
        Need::Variable { name, main: false } => json!({ "skillKey": key, "env": { name: value } }),
        _ => json!({ "skillKey": key, "apiKey": value }),
    };
    port.call(Call::new("skills.update", params)).await.map(drop)
}

pub async fn install(port: Port, agent: AgentId, name: String, installer: Installer) -> Result<(), Failure> {
    let params = json!({ "agentId": agent, "name": name, "installId": installer.id, "timeoutMs": INSTALL_PATIENCE });
    port.call(Call::new("skills.install", params)).await.map(drop)
}

/// Counts the gateway's reports of a change to skills or settings, so that a list knows when to read again.
#[derive(Clone)]
pub struct Changes(Rc<Cell<u64>>);

impl Changes {
    pub fn count(&self) -> u64 {
        self.0.get()
    }
}

impl Area for Changes {
    fn new(_: Port) -> Self {
        Self(Rc::default())
    }

    fn hear(&self, news: &News) {
        if matches!(news, News::Push(push) if matches!(**push, Push::SkillsChanged | Push::CatalogStale)) {
            self.0.update(|count| count + 1);
        }
    }
}

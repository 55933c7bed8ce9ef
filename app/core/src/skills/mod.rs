//! An agent's skills: which it can use, and what the others lack.

mod calls;
mod need;

pub use calls::{Changes, enable, install, list, provide};
pub use need::Need;

use crate::{gateway::json::Fields, markdown::Target, text::Text};
use serde::{Deserialize, Serialize};
use serde_json::Value;

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Skill {
    /// Its name in the gateway's settings.
    pub key: String,
    pub name: String,
    pub description: String,
    pub homepage: Option<String>,
    source: String,
    /// Where its SKILL.md is on the gateway's machine.
    pub file: String,
    pub enabled: bool,
    eligible: bool,
    pub needs: Vec<Need>,
    /// Only while a program is missing.
    pub installers: Vec<Installer>,
}

/// A way that the skill itself offers to get its programs.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Installer {
    id: String,
    pub label: String,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Standing {
    Ready,
    Lacking,
    Off,
}

impl Standing {
    pub const ALL: [Self; 3] = [Self::Ready, Self::Lacking, Self::Off];

    pub fn name(self) -> Text {
        match self {
            Self::Ready => Text::SkillsReady,
            Self::Lacking => Text::SkillsLacking,
            Self::Off => Text::SkillsOff,
        }
    }
}

impl Skill {
    pub fn read(entry: &Value) -> Option<Self> {
        let name: String = entry.read("name")?;
        let needs = Need::all_of(entry);
        let installer = |way: &Value| Some(Installer { id: way.read("id")?, label: way.read("label")? });
        let ways = if needs.iter().any(Need::is_program) { entry.list("install") } else { &[] };
        Some(Self {
            key: entry.read("skillKey").unwrap_or_else(|| name.clone()),
            name,
            description: entry.read("description").unwrap_or_default(),
            homepage: entry.read("homepage").and_then(|address| match Target::of_link(address) {
                Target::Web(address) => Some(address),
                _ => None,
            }),
            source: entry.read("source").unwrap_or_default(),
            file: entry.read("filePath").unwrap_or_default(),
            enabled: !entry.flag("disabled"),
            // The gateway calls a skill eligible even where this agent may not use it.
            eligible: entry.flag("eligible") && !entry.flag("blockedByAgentFilter"),
            installers: ways.iter().filter_map(installer).collect(),
            needs,
        })
    }

    pub fn standing(&self) -> Standing {
        match (self.enabled, self.eligible) {
            (false, _) => Standing::Off,
            (true, false) => Standing::Lacking,
            (true, true) => Standing::Ready,
        }
    }

    pub fn origin(&self) -> &str {
        match self.source.as_str() {
            "openclaw-bundled" | "openclaw-custodian" => Text::SkillsBundled.get(),
            "openclaw-workspace" | "agents-skills-project" => Text::SkillsOfWorkspace.get(),
            "openclaw-managed" | "agents-skills-personal" => Text::SkillsInstalled.get(),
            "openclaw-extra" => Text::SkillsExtra.get(),
            other => other,
        }
    }

    /// Whether each word is in its name, its description or the name of something that it lacks.
    pub fn matches(&self, words: &str) -> bool {
        let lacking = self.needs.iter().flat_map(Need::names);
        let known: Vec<_> = [&self.name, &self.description].into_iter().chain(lacking).map(String::as_str).collect();
        let known = known.join(" ").to_lowercase();
        words.to_lowercase().split_whitespace().all(|word| known.contains(word))
    }
}

//! The texts that make an agent who it is.

mod heartbeat;
pub mod tools;

pub use heartbeat::Heartbeat;

use crate::{
    editor::disk::{self, Content, File, Saved},
    gateway::Failure,
    ids::AgentId,
    routine::Port,
    text::Text,
};
use serde::{Deserialize, Serialize};

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum Part {
    Soul,
    Identity,
    User,
    Agents,
    Tools,
    Heartbeat,
}

impl Part {
    pub const ALL: [Self; 6] = [Self::Soul, Self::Identity, Self::User, Self::Agents, Self::Tools, Self::Heartbeat];

    pub fn slug(self) -> &'static str {
        match self {
            Self::Soul => "soul",
            Self::Identity => "identity",
            Self::User => "user",
            Self::Agents => "agents",
            Self::Tools => "tools",
            Self::Heartbeat => "heartbeat",
        }
    }

    /// Reads an address's item. What names no part leads to the first.
    pub fn of(item: Option<&str>) -> Self {
        Self::ALL.into_iter().find(|part| Some(part.slug()) == item).unwrap_or(Self::Soul)
    }

    pub fn file(self, agent: &AgentId) -> File {
        let (path, part) = match self {
            Self::Soul => ("SOUL.md", None),
            Self::Identity => ("IDENTITY.md", None),
            Self::User => ("USER.md", None),
            Self::Agents => ("AGENTS.md", None),
            Self::Tools => ("AGENTS.md", Some(Inset::Tools)),
            Self::Heartbeat => ("heartbeat.md", Some(Inset::Heartbeat)),
        };
        File { part, ..File::new(agent, path) }
    }

    pub fn name(self) -> Text {
        self.words().0
    }

    pub fn purpose(self) -> Text {
        self.words().1
    }

    /// Where the gateway keeps it, unless its path says so.
    pub fn home(self) -> Option<Text> {
        match self {
            Self::Tools => Some(Text::PersonaToolsHome),
            Self::Heartbeat => Some(Text::PersonaHeartbeatHome),
            _ => None,
        }
    }

    fn words(self) -> (Text, Text) {
        match self {
            Self::Soul => (Text::PersonaSoul, Text::PersonaSoulPurpose),
            Self::Identity => (Text::PersonaIdentity, Text::PersonaIdentityPurpose),
            Self::User => (Text::PersonaUser, Text::PersonaUserPurpose),
            Self::Agents => (Text::PersonaAgents, Text::PersonaAgentsPurpose),
            Self::Tools => (Text::PersonaTools, Text::PersonaToolsPurpose),
            Self::Heartbeat => (Text::PersonaHeartbeat, Text::PersonaHeartbeatPurpose),
        }
    }
}

/// A part that is edited like a file, and is kept within something else.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Inset {
    Tools,
    Heartbeat,
}

impl Inset {
    pub(crate) async fn read(self, port: &Port, agent: &AgentId) -> Result<Content, Failure> {
        match self {
            // Boxed, since it leads back to `disk`.
            Self::Tools => Box::pin(tools::read(port, agent)).await,
            Self::Heartbeat => heartbeat::read(port, agent).await,
        }
    }

    pub(crate) async fn save(
        self,
        port: &Port,
        agent: &AgentId,
        base: Option<&str>,
        text: &str,
    ) -> Result<Saved, Failure> {
        match self {
            Self::Tools => Box::pin(tools::save(port, agent, base, text)).await,
            Self::Heartbeat => heartbeat::save(port, agent, base, text).await,
        }
    }
}

/// What there is to say about the parts before one is opened.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Survey {
    pub missing: Vec<Part>,
    pub heartbeat: Heartbeat,
}

pub async fn survey(port: Port, agent: AgentId) -> Result<Survey, Failure> {
    let mut missing = Vec::new();
    for part in Part::ALL {
        // A part that cannot be read says so when it is opened.
        match disk::read(&port, &part.file(&agent)).await {
            Err(Failure::Disconnected) => return Err(Failure::Disconnected),
            found => missing.extend((found == Ok(Content::Missing)).then_some(part)),
        }
    }
    Ok(Survey { missing, heartbeat: heartbeat::state(&port, &agent).await? })
}

/// How a save ends if what is kept is no longer `base`.
fn overtaken(found: Content, base: Option<&str>, text: &str) -> Option<Saved> {
    if found.is(Some(text)) { Some(Saved::Done) } else { (!found.is(base)).then_some(Saved::Changed(found)) }
}

//! The address of each screen, relative to wherever the app is served.

use crate::ids::{AgentId, SessionKey, TaskId};
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, percent_decode_str, utf8_percent_encode};

const ESCAPED: &AsciiSet = &NON_ALPHANUMERIC.remove(b':').remove(b'-').remove(b'_');

#[derive(Debug, Clone, PartialEq, Eq, Default)]
pub enum Route {
    /// Leads on to the session that was open last.
    #[default]
    Home,
    Sessions,
    Chat(SessionKey),
    Board(Panel),
    Approvals,
    Search,
    Workspace(Spot),
    Activity(Log),
    Settings,
    Devices,
    Connect,
    Unknown,
}

/// What is open beside the board.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Panel {
    None,
    Task(TaskId),
    Inbox,
    Settings,
}

/// A place in an agent's workspace.
#[derive(Debug, Clone, PartialEq, Eq, Default)]
pub struct Spot {
    /// With none, the agent of the session that was open last.
    pub agent: Option<AgentId>,
    pub pane: Pane,
    /// What is open in the pane, such as a file's path or a job's id.
    pub item: Option<String>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Default)]
pub enum Pane {
    #[default]
    Files,
    Memory,
    Persona,
    Schedules,
    Skills,
    Usage,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Log {
    Agents,
    Events,
}

impl Pane {
    pub const ALL: [Self; 6] = [Self::Files, Self::Memory, Self::Persona, Self::Schedules, Self::Skills, Self::Usage];

    pub fn slug(self) -> &'static str {
        match self {
            Self::Files => "files",
            Self::Memory => "memory",
            Self::Persona => "agent",
            Self::Schedules => "schedules",
            Self::Skills => "skills",
            Self::Usage => "usage",
        }
    }

    pub fn of(self, agent: &AgentId, item: Option<&str>) -> Route {
        Route::Workspace(Spot { agent: Some(agent.clone()), pane: self, item: item.map(String::from) })
    }
}

impl Spot {
    /// Reads `pane/agent/item`, of which the later parts may be left out.
    fn parse(path: &str) -> Option<Self> {
        let mut parts = path.splitn(3, '/').map(|part| percent_decode_str(part).decode_utf8_lossy());
        let slug = parts.next()?;
        let pane = Pane::ALL.into_iter().find(|pane| pane.slug() == slug)?;
        Some(Self { pane, agent: parts.next().map(|id| id.as_ref().into()), item: parts.next().map(String::from) })
    }

    fn path(&self) -> String {
        let named = self.agent.iter().flat_map(|agent| [Some(agent.as_str()), self.item.as_deref()]).flatten();
        let start = format!("workspace/{}", self.pane.slug());
        named.fold(start, |path, part| format!("{path}/{}", utf8_percent_encode(part, ESCAPED)))
    }
}

impl Route {
    pub fn parse(path: &str) -> Self {
        match path.trim_matches('/') {
            "" | "index.html" => Self::Home,
            "chat" => Self::Sessions,
            "approvals" => Self::Approvals,
            "search" => Self::Search,
            "settings" => Self::Settings,
            "settings/devices" => Self::Devices,
            "workspace" => Self::Workspace(Spot::default()),
            "activity" => Self::Activity(Log::Agents),
            "activity/events" => Self::Activity(Log::Events),
            "connect" => Self::Connect,
            "board" => Self::Board(Panel::None),
            "board/inbox" => Self::Board(Panel::Inbox),
            "board/settings" => Self::Board(Panel::Settings),
            other => {
                let after = |start| other.strip_prefix(start).map(|rest| percent_decode_str(rest).decode_utf8_lossy());
                let chat = after("chat/").map(|key| Self::Chat(key.as_ref().into()));
                let task = || after("board/task/").map(|id| Self::Board(Panel::Task(id.as_ref().into())));
                let spot = || other.strip_prefix("workspace/").and_then(Spot::parse).map(Self::Workspace);
                chat.or_else(task).or_else(spot).unwrap_or(Self::Unknown)
            }
        }
    }

    pub fn path(&self) -> String {
        match self {
            Self::Home | Self::Unknown => "./".into(),
            Self::Sessions => "chat".into(),
            Self::Chat(key) => format!("chat/{}", utf8_percent_encode(key.as_str(), ESCAPED)),
            Self::Board(Panel::None) => "board".into(),
            Self::Board(Panel::Task(id)) => format!("board/task/{}", utf8_percent_encode(id.as_str(), ESCAPED)),
            Self::Board(Panel::Inbox) => "board/inbox".into(),
            Self::Board(Panel::Settings) => "board/settings".into(),
            Self::Approvals => "approvals".into(),
            Self::Search => "search".into(),
            Self::Settings => "settings".into(),
            Self::Devices => "settings/devices".into(),
            Self::Workspace(spot) => spot.path(),
            Self::Activity(Log::Agents) => "activity".into(),
            Self::Activity(Log::Events) => "activity/events".into(),
            Self::Connect => "connect".into(),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn any_key_or_id_survives_the_address_bar() {
        for key in ["agent:main:main", "agent:a:x/../y?z#w", "agent:a:100% 龙虾", ".."] {
            let file = Pane::Files.of(&key.into(), Some(key));
            for route in [Route::Chat(key.into()), Route::Board(Panel::Task(key.into())), file] {
                assert_eq!(Route::parse(&route.path()), route);
            }
        }
    }

    #[test]
    fn colons_may_be_escaped_or_not() {
        assert_eq!(Route::parse("chat/agent%3Amain%3Amain/"), Route::parse("/chat/agent:main:main"));
    }
}

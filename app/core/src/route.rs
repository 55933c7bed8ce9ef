//! The address of each screen, relative to wherever the app is served.

use crate::ids::{SessionKey, TaskId};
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
    Settings,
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

impl Route {
    pub fn parse(path: &str) -> Self {
        match path.trim_matches('/') {
            "" | "index.html" => Self::Home,
            "chat" => Self::Sessions,
            "approvals" => Self::Approvals,
            "search" => Self::Search,
            "settings" => Self::Settings,
            "connect" => Self::Connect,
            "board" => Self::Board(Panel::None),
            "board/inbox" => Self::Board(Panel::Inbox),
            "board/settings" => Self::Board(Panel::Settings),
            other => {
                let after = |start| other.strip_prefix(start).map(|rest| percent_decode_str(rest).decode_utf8_lossy());
                let chat = after("chat/").map(|key| Self::Chat(key.as_ref().into()));
                let task = || after("board/task/").map(|id| Self::Board(Panel::Task(id.as_ref().into())));
                chat.or_else(task).unwrap_or(Self::Unknown)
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
            for route in [Route::Chat(key.into()), Route::Board(Panel::Task(key.into()))] {
                assert_eq!(Route::parse(&route.path()), route);
            }
        }
    }

    #[test]
    fn colons_may_be_escaped_or_not() {
        assert_eq!(Route::parse("chat/agent%3Amain%3Amain/"), Route::parse("/chat/agent:main:main"));
    }
}

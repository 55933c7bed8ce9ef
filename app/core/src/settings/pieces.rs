//! The parts of the frame that can be hidden.

use super::Switch;
use crate::text::Text;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Piece {
    Board,
    Workspace,
    Approvals,
    Search,
    Activity,
    Connection,
    Uptime,
    SessionCount,
    Sparkline,
    Git,
}

impl Piece {
    pub const RAIL: [Self; 5] = [Self::Board, Self::Workspace, Self::Approvals, Self::Search, Self::Activity];
    pub const STATUS_BAR: [Self; 5] = [Self::Connection, Self::Uptime, Self::SessionCount, Self::Sparkline, Self::Git];

    pub fn name(self) -> Text {
        match self {
            Self::Board => Text::Board,
            Self::Workspace => Text::Workspace,
            Self::Approvals => Text::Approvals,
            Self::Search => Text::Search,
            Self::Activity => Text::Activity,
            Self::Connection => Text::Connection,
            Self::Uptime => Text::PanelsUptime,
            Self::SessionCount => Text::PanelsSessionCount,
            Self::Sparkline => Text::PanelsSparkline,
            Self::Git => Text::PanelsGit,
        }
    }
}

impl Switch for Piece {
    fn id(self) -> &'static str {
        match self {
            Self::Board => "board",
            Self::Workspace => "workspace",
            Self::Approvals => "approvals",
            Self::Search => "search",
            Self::Activity => "activity",
            Self::Connection => "connection",
            Self::Uptime => "uptime",
            Self::SessionCount => "session-count",
            Self::Sparkline => "sparkline",
            Self::Git => "git",
        }
    }
}

//! A session's permission mode: what its agent may do, and who is asked.

use crate::text::Text;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Mode {
    ReadOnly,
    Guarded,
    Workspace,
    Full,
}

impl Mode {
    pub const ALL: [Self; 4] = [Self::ReadOnly, Self::Guarded, Self::Workspace, Self::Full];

    pub fn parse(id: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|mode| mode.id() == id)
    }

    pub fn id(self) -> &'static str {
        match self {
            Self::ReadOnly => "read-only",
            Self::Guarded => "guarded",
            Self::Workspace => "workspace",
            Self::Full => "full",
        }
    }

    pub fn name(self) -> Text {
        match self {
            Self::ReadOnly => Text::PermitReadOnly,
            Self::Guarded => Text::PermitGuarded,
            Self::Workspace => Text::PermitWorkspace,
            Self::Full => Text::PermitFull,
        }
    }

    pub fn meaning(self) -> Text {
        match self {
            Self::ReadOnly => Text::PermitReadOnlyHint,
            Self::Guarded => Text::PermitGuardedHint,
            Self::Workspace => Text::PermitWorkspaceHint,
            Self::Full => Text::PermitFullHint,
        }
    }
}

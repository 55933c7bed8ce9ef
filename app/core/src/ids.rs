//! Names of things, each its own type so that one cannot stand in for another.

use serde::{Deserialize, Serialize};
use std::{fmt, rc::Rc};

macro_rules! id {
    ($(#[$doc:meta])* $name:ident) => {
        $(#[$doc])*
        #[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
        #[serde(transparent)]
        pub struct $name(Rc<str>);

        impl $name {
            pub fn as_str(&self) -> &str {
                &self.0
            }
        }

        impl From<&str> for $name {
            fn from(id: &str) -> Self {
                Self(id.into())
            }
        }

        impl fmt::Display for $name {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.write_str(&self.0)
            }
        }
    };
}

id!(AgentId);
id!(FileId);
id!(JobId);
id!(ProposalId);
id!(TaskId);
id! {
    /// A session's lasting address, such as `agent:main:main`.
    SessionKey
}
id! {
    /// One life of a session. A key that is deleted and used again gets a new one.
    SessionId
}
id! {
    /// A run. For a run that a message started, it is that message's idempotency key.
    RunId
}
id! {
    /// A row of a transcript.
    MessageId
}

impl SessionKey {
    /// A key for a new session. The gateway gives `dashboard` sessions a title after their first message.
    pub fn fresh(agent: &AgentId, unique: &str) -> Self {
        format!("agent:{agent}:dashboard:{unique}").as_str().into()
    }

    pub fn agent(&self) -> Option<AgentId> {
        self.parts().map(|(agent, _)| agent.into())
    }

    /// What follows the agent's id.
    pub fn name(&self) -> &str {
        self.parts().map_or(self.as_str(), |(_, name)| name)
    }

    fn parts(&self) -> Option<(&str, &str)> {
        self.0.strip_prefix("agent:")?.split_once(':')
    }
}

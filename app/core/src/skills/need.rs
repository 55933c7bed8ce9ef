//! Why a skill cannot be used, and what would mend that.

use crate::{
    gateway::json::Fields,
    text::{self, Text},
};
use serde::{Deserialize, Serialize};
use serde_json::Value;
use std::slice;

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub enum Need {
    /// Any one of these operating systems.
    System(Vec<String>),
    Program(String),
    AnyProgram(Vec<String>),
    /// The main one is what the gateway's settings call the skill's API key.
    Variable {
        name: String,
        main: bool,
    },
    Setting(String),
    GatewayLeave,
    AgentLeave,
}

impl Need {
    pub(super) fn all_of(entry: &Value) -> Vec<Self> {
        let missing = |kind| entry.field("missing").list(kind).iter().filter_map(Value::as_str).map(String::from);
        let any = |kind| Some(missing(kind).collect::<Vec<_>>()).filter(|names| !names.is_empty());
        if let Some(systems) = any("os") {
            // Nothing else that the user could mend would help.
            return vec![Self::System(systems)];
        }
        let variable = |name: String| Self::Variable { main: entry.text("primaryEnv") == Some(&name), name };
        missing("bins")
            .map(Self::Program)
            .chain(any("anyBins").map(Self::AnyProgram))
            .chain(missing("env").map(variable))
            .chain(missing("config").map(Self::Setting))
            .chain(entry.flag("blockedByAllowlist").then_some(Self::GatewayLeave))
            .chain(entry.flag("blockedByAgentFilter").then_some(Self::AgentLeave))
            .collect()
    }

    pub(super) fn is_program(&self) -> bool {
        matches!(self, Self::Program(_) | Self::AnyProgram(_))
    }

    pub(super) fn names(&self) -> &[String] {
        match self {
            Self::System(names) | Self::AnyProgram(names) => names,
            Self::Program(name) | Self::Variable { name, .. } | Self::Setting(name) => slice::from_ref(name),
            Self::GatewayLeave | Self::AgentLeave => &[],
        }
    }

    pub fn cause(&self) -> String {
        let words = match self {
            Self::System(_) => Text::SkillsNeedSystem,
            Self::Program(_) => Text::SkillsNeedProgram,
            Self::AnyProgram(_) => Text::SkillsNeedAnyProgram,
            Self::Variable { .. } => Text::SkillsNeedVariable,
            Self::Setting(_) => Text::SkillsNeedSetting,
            Self::GatewayLeave => Text::SkillsNeedGatewayLeave,
            Self::AgentLeave => Text::SkillsNeedAgentLeave,
        };
        let is_system = matches!(self, Self::System(_));
        let names: Vec<&str> = self.names().iter().map(|name| if is_system { system(name) } else { name }).collect();
        words.with(&[("name", &text::list(names))])
    }

    pub fn remedy(&self) -> Text {
        match self {
            Self::System(_) => Text::SkillsMendSystem,
            Self::Program(_) | Self::AnyProgram(_) => Text::SkillsMendProgram,
            Self::Variable { .. } => Text::SkillsMendVariable,
            Self::Setting(_) => Text::SkillsMendSetting,
            Self::GatewayLeave => Text::SkillsMendGatewayLeave,
            Self::AgentLeave => Text::SkillsMendAgentLeave,
        }
    }
}

/// People do not know systems by the names that Node gives them.
fn system(name: &str) -> &str {
    match name {
        "darwin" => "macOS",
        "linux" => "Linux",
        "win32" => "Windows",
        other => other,
    }
}

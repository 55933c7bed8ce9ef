//! The agents and models that a session can use.

use crate::{
    gateway::{Agents, Model},
    ids::SessionKey,
    text::Text,
};
use serde::{Deserialize, Serialize};

#[derive(Debug, Clone, PartialEq, Eq, Default, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Catalog {
    pub agents: Agents,
    pub models: Vec<Model>,
    pub default_model: Option<String>,
}

impl Catalog {
    pub fn model(&self, id: &str) -> Option<&Model> {
        self.models.iter().find(|model| model.id == id)
    }

    pub fn model_name<'a>(&'a self, id: &'a str) -> &'a str {
        self.model(id).map_or(id, |model| &model.name)
    }

    /// The agent's own model, else the gateway's.
    pub fn default_model_for(&self, session: &SessionKey) -> Option<&str> {
        self.agents.of(session).and_then(|agent| agent.model.as_deref()).or(self.default_model.as_deref())
    }

    pub fn thinking_levels(&self, session: &SessionKey, chosen: Option<&str>) -> &[String] {
        let model = chosen.or(self.default_model_for(session)).and_then(|id| self.model(id));
        model.map_or(&[], |model| &model.thinking_levels)
    }
}

/// A thinking level as people read it. A provider may have others, which keep their ids.
pub fn thinking_name(level: &str) -> &str {
    const LEVELS: [Text; 9] = [
        Text::ThinkingOff,
        Text::ThinkingOn,
        Text::ThinkingMinimal,
        Text::ThinkingLow,
        Text::ThinkingMedium,
        Text::ThinkingHigh,
        Text::ThinkingExtraHigh,
        Text::ThinkingMax,
        Text::ThinkingAdaptive,
    ];
    LEVELS.iter().find(|name| name.english() == level).map_or(level, |name| name.get())
}

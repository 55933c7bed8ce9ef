//! Elements for a frame to show. Tags and attribute names are ours; only text and values come from the agent.

use serde::Serialize;

#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[serde(untagged)]
pub enum Node {
    Text(String),
    Element { tag: &'static str, attributes: Vec<(&'static str, String)>, children: Vec<Node> },
}

impl Node {
    pub(super) fn new(tag: &'static str, class: &str) -> Self {
        Self::Element { tag, attributes: Vec::new(), children: Vec::new() }.with("class", class)
    }

    /// An empty value leaves the attribute out.
    pub(super) fn with(mut self, name: &'static str, value: impl Into<String>) -> Self {
        let value = value.into();
        if let (Self::Element { attributes, .. }, false) = (&mut self, value.is_empty()) {
            attributes.push((name, value));
        }
        self
    }

    pub(super) fn flag(self, name: &'static str, on: bool) -> Self {
        self.with(name, if on { "true" } else { "" })
    }

    pub(super) fn holding(mut self, more: impl IntoIterator<Item = Self>) -> Self {
        if let Self::Element { children, .. } = &mut self {
            children.extend(more);
        }
        self
    }

    pub(super) fn saying(self, text: impl Into<String>) -> Self {
        self.holding([Self::Text(text.into())])
    }
}

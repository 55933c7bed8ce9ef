//! Narrows a log by words, kind and agent.

use crate::ids::AgentId;

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Filter<K> {
    /// Each must occur, in any case and order.
    pub words: String,
    pub kind: Option<K>,
    pub agent: Option<AgentId>,
}

impl<K> Default for Filter<K> {
    fn default() -> Self {
        Self { words: String::new(), kind: None, agent: None }
    }
}

impl<K> Filter<K> {
    pub fn narrows(&self) -> bool {
        !self.words.trim().is_empty() || self.kind.is_some() || self.agent.is_some()
    }

    /// `text` is in lower case, and asked for only if need be.
    pub(super) fn admits<T: AsRef<str>>(
        &self,
        is_kind: impl FnOnce(&K) -> bool,
        agent: Option<&AgentId>,
        text: impl FnOnce() -> T,
    ) -> bool {
        let has_words = |text: T| self.words.to_lowercase().split_whitespace().all(|word| text.as_ref().contains(word));
        self.kind.as_ref().is_none_or(is_kind)
            && self.agent.as_ref().is_none_or(|wanted| Some(wanted) == agent)
            && (self.words.trim().is_empty() || has_words(text()))
    }
}

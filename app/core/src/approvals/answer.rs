//! An answer to a question, while it is being given.

use crate::gateway::approval::Question;
use std::collections::BTreeSet;

#[derive(Debug, Clone, PartialEq, Eq, Default)]
pub struct Draft {
    picked: BTreeSet<usize>,
    typed: String,
}

impl Draft {
    pub fn has_picked(&self, choice: usize) -> bool {
        self.picked.contains(&choice)
    }

    pub fn typed(&self) -> &str {
        &self.typed
    }

    /// Where only one answer counts, this sets the typed one aside without erasing it.
    pub fn pick(&mut self, question: &Question, choice: usize) {
        if !question.takes_several {
            self.picked.clear();
        }
        if !self.picked.remove(&choice) {
            self.picked.insert(choice);
        }
    }

    pub fn write(&mut self, question: &Question, text: String) {
        if !question.takes_several {
            self.picked.clear();
        }
        self.typed = text;
    }

    /// Empty until there is an answer.
    pub fn values(&self, question: &Question) -> Vec<String> {
        let picked = self.picked.iter().filter_map(|choice| question.choices.get(*choice));
        let typed = if question.secret { &self.typed } else { self.typed.trim() };
        let counts = !typed.is_empty() && (question.takes_several || self.picked.is_empty());
        picked.map(|choice| choice.label.clone()).chain(counts.then(|| typed.into())).collect()
    }
}

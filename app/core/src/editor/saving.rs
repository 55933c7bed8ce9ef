//! A save, from the wish to its outcome. The user may go on typing meanwhile.

use super::{
    disk::{self, Content, Saved},
    document::Document,
    form::restore,
};
use crate::gateway::Failure;
use std::rc::Rc;

#[derive(Debug, Clone, PartialEq, Eq, Default)]
pub enum Saving {
    #[default]
    Idle,
    /// This text is on its way, or waits for the gateway.
    Wanted(Rc<str>),
    Failed(String),
}

pub(super) struct Attempt {
    /// As it was in the editor.
    text: Rc<str>,
    /// What the file must still hold.
    pub base: Option<Rc<str>>,
    pub exact: Rc<str>,
}

impl Document {
    pub(super) fn next_save(&mut self) -> Option<Attempt> {
        let (Saving::Wanted(text), Some(draft)) = (&self.saving, &mut self.draft) else {
            self.saving = Saving::Idle;
            return None;
        };
        let exact = restore(draft.base.as_deref().unwrap_or_default(), text);
        draft.sent = Some(disk::hash(&exact));
        let base = draft.base.clone().filter(|_| !self.creating);
        Some(Attempt { text: text.clone(), base, exact: exact.into() })
    }

    pub(super) fn saved(&mut self, Attempt { text, exact, .. }: Attempt, outcome: Result<Saved, Failure>) {
        match outcome {
            Err(Failure::Disconnected) => return,
            Err(failure) => self.saving = Saving::Failed(failure.message().into()),
            Ok(Saved::Done) => {
                self.saw(Content::Text(exact));
                self.draft.take_if(|draft| draft.text == text);
                if self.saving == Saving::Wanted(text) {
                    self.saving = Saving::Idle;
                }
            }
            Ok(Saved::Changed(content)) => {
                self.saw(content);
                (self.saving, self.comparing) = (Saving::Idle, self.is_behind());
            }
        }
        self.draft.iter_mut().for_each(|draft| draft.sent = None);
    }
}

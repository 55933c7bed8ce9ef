//! Saves a change to the memory on top of whatever the agent has written meanwhile.

use super::{Anchor, Draft, Drafts, Edit, Library, Removed, remove};
use crate::{
    console::Console,
    editor::{
        disk::{self, Content, File, Saved},
        form,
    },
    files::changes::Changes,
    gateway::Failure,
    routine::Port,
    text::Text,
};
use std::rc::Rc;

/// How often a change is applied again to a file that keeps changing.
const TRIES: usize = 8;

#[derive(Debug, Clone, PartialEq)]
pub enum Fault {
    /// The section is no longer what the user saw.
    Overtaken,
    Empty,
    NotText,
    Restless,
    Failed(Failure),
}

impl From<Failure> for Fault {
    fn from(failure: Failure) -> Self {
        Self::Failed(failure)
    }
}

impl Fault {
    pub fn message(&self) -> &str {
        match self {
            Self::Overtaken => Text::MemoryOvertaken.get(),
            Self::Empty => Text::MemoryEmptyText.get(),
            Self::NotText => Text::MemoryNotText.get(),
            Self::Restless => Text::MemoryRestless.get(),
            Self::Failed(failure) => failure.message(),
        }
    }
}

/// What it takes to undo a deletion.
pub struct Deletion {
    file: File,
    removed: Removed,
    before: Rc<str>,
    after: Rc<str>,
}

/// Each method takes `self`, so that its future can be handed to a routine.
#[derive(Clone)]
pub struct Writer {
    port: Port,
    library: Library,
    drafts: Drafts,
    changes: Changes,
}

impl Writer {
    pub fn of(console: &Console) -> Self {
        Self { port: console.port(), library: console.area(), drafts: console.area(), changes: console.area() }
    }

    /// The draft ends only once its text is on the gateway.
    pub async fn save(self, draft: Draft) -> Result<(), Fault> {
        if draft.edit.text().trim().is_empty() {
            return Err(Fault::Empty);
        }
        if let Some(kept) = self.drafts.get(&draft.id) {
            self.drafts.put(Draft { sent: true, ..Draft::clone(&kept) });
        }
        let apply = if draft.sent { Edit::apply_again } else { Edit::apply };
        self.revise(&draft.file, |raw| Some(form::restore(raw, &apply(&draft.edit, &form::plain(raw))?))).await?;
        self.drafts.end(&draft.id);
        Ok(())
    }

    pub async fn delete(self, file: File, anchor: Anchor) -> Result<Deletion, Fault> {
        let mut deletion = None;
        self.revise(&file, |raw| {
            let (rest, removed) = remove(&form::plain(raw), &anchor)?;
            let after = form::restore(raw, &rest);
            deletion = Some(Deletion { file: file.clone(), removed, before: raw.into(), after: after.as_str().into() });
            Some(after)
        })
        .await?;
        deletion.ok_or(Fault::Overtaken)
    }

    /// What cannot be put back becomes a draft, since there is no other copy of it.
    pub async fn undo(self, Deletion { file, removed, before, after }: Deletion) -> Result<(), Fault> {
        let restore = |raw: &str| {
            Some(if *raw == *after {
                before.to_string()
            } else {
                form::restore(raw, &removed.restore(&form::plain(raw)))
            })
        };
        self.revise(&file, restore)
            .await
            .inspect_err(|_| drop(self.drafts.begin(file.clone(), Edit::addition(&removed.text))))
    }

    async fn revise(&self, file: &File, mut change: impl FnMut(&str) -> Option<String>) -> Result<(), Fault> {
        let mut found = disk::read(&self.port, file).await?;
        for _ in 0..TRIES {
            self.library.learn(file, found.clone());
            let base = match &found {
                Content::Text(text) => Some(&**text),
                Content::Missing => None,
                _ => return Err(Fault::NotText),
            };
            let text = change(base.unwrap_or_default()).ok_or(Fault::Overtaken)?;
            match disk::save(&self.port, file, base, &text).await? {
                Saved::Changed(newer) => found = newer,
                Saved::Done => {
                    self.library.learn(file, Content::Text(text.into()));
                    self.changes.touch(&file.agent);
                    return Ok(());
                }
            }
        }
        Err(Fault::Restless)
    }
}

//! The notes as a fold over the log. Intents and changes are stored forms: add to them, and never change one.

use super::{Content, Note};
use crate::{
    ids::NoteId,
    sync::{Fold, Index, Stamp},
    text::Text,
};
use serde::{Deserialize, Serialize};
use std::rc::Rc;

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Intent {
    /// A person's note, or their edit of `base`. It is never refused, so its text is never lost.
    Write {
        note: NoteId,
        base: Option<Rc<Content>>,
        content: Rc<Content>,
    },
    /// An agent's note. Nothing comes of it if it is there already.
    Remember {
        note: NoteId,
        content: Rc<Content>,
    },
    /// An agent takes back a note that no one else has written in.
    Forget {
        note: NoteId,
    },
    Remove {
        note: NoteId,
        version: String,
    },
    Restore {
        note: NoteId,
    },
    /// Gives up a rival.
    Dismiss {
        note: NoteId,
        version: String,
    },
}

/// Each names the version that it acts on, so that a repair, which judges nothing again, overwrites nothing.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Change {
    Written {
        note: NoteId,
        #[serde(default, skip_serializing_if = "Option::is_none")]
        over: Option<String>,
        content: Rc<Content>,
    },
    Removed {
        note: NoteId,
        version: String,
    },
    Restored {
        note: NoteId,
    },
    Dismissed {
        note: NoteId,
        version: String,
    },
}

#[derive(Debug, Clone, PartialEq, Eq, Default, Serialize, Deserialize)]
pub struct Notes {
    notes: Index<Note>,
}

impl Notes {
    pub fn get(&self, id: &NoteId) -> Option<&Rc<Note>> {
        self.notes.get(id.as_str())
    }

    /// Removed ones too.
    pub fn all(&self) -> impl Iterator<Item = &Rc<Note>> {
        self.notes.values()
    }

    pub fn kept(&self) -> impl Iterator<Item = &Rc<Note>> {
        self.all().filter(|note| !note.is_removed())
    }

    /// The note that an earlier try of the same save made, or else one that says the same to the same agents.
    pub(super) fn twin(&self, id: &NoteId, content: &Content) -> Option<&Rc<Note>> {
        let is_same = |other: &Content| {
            other.title == content.title && other.text == content.text && other.scope == content.scope
        };
        self.get(id).or_else(|| self.kept().find(|note| is_same(&note.content)))
    }

    fn written(&self, id: &NoteId, base: Option<&Rc<Content>>, content: &Rc<Content>) -> Change {
        // An edit of a rival goes on from that rival.
        let overtaken = self
            .get(id)
            .zip(base)
            .filter(|(note, base)| note.content != **base && note.rivals.iter().all(|rival| rival.content != **base));
        let merged =
            overtaken.and_then(|(note, base)| Some((&note.content, Content::merged(base, content, &note.content)?)));
        let (over, content) =
            merged.map_or((base, content.clone()), |(present, merged)| (Some(present), merged.into()));
        Change::Written { note: id.clone(), over: over.map(|over| over.version()), content }
    }
}

impl Fold for Notes {
    const STREAM: &'static str = "knowledge";
    const VERSION: u32 = 1;
    const WRITER: u32 = 1;

    type Intent = Intent;
    type Change = Change;

    fn decide(&self, intent: &Intent, stamp: &Stamp) -> Result<Vec<Change>, String> {
        let kept = |id| self.get(id).filter(|note| !note.is_removed());
        let removal = |note: &Rc<Note>| Change::Removed { note: note.id.clone(), version: note.content.version() };
        let change = match intent {
            Intent::Write { note, base, content } => Some(self.written(note, base.as_ref(), content)),
            Intent::Remember { note, content } => {
                self.twin(note, content).is_none().then(|| self.written(note, None, content))
            }
            Intent::Forget { note } => kept(note).filter(|note| note.is_only_by(&stamp.by)).map(removal),
            Intent::Remove { note, version } => match kept(note) {
                Some(note) if note.content.version() != *version => {
                    return Err(Text::KnowledgeNotRemoved.with(&[("title", &note.content.title)]));
                }
                note => note.map(removal),
            },
            Intent::Restore { note } => kept(note).is_none().then(|| Change::Restored { note: note.clone() }),
            Intent::Dismiss { note, version } => {
                Some(Change::Dismissed { note: note.clone(), version: version.clone() })
            }
        };
        Ok(change.into_iter().collect())
    }

    fn apply(&mut self, change: Change, stamp: &Stamp) {
        match change {
            // Also for an edit, whose note's first entry may have been lost with the shared copy.
            Change::Written { note, content, .. } if self.get(&note).is_none() => {
                self.notes.add(Note::new(note, content, stamp).into());
            }
            Change::Written { note, over, content } => {
                self.notes.edit(note.as_str(), |note| note.write(over.as_deref(), content, stamp))
            }
            Change::Removed { note, version } => self.notes.edit(note.as_str(), |note| {
                if note.content.version() == version {
                    note.removed_by = Some(stamp.by.clone());
                }
            }),
            Change::Restored { note } => self.notes.edit(note.as_str(), |note| note.removed_by = None),
            Change::Dismissed { note, version } => {
                self.notes.edit(note.as_str(), |note| note.rivals.retain(|rival| rival.content.version() != version));
            }
        }
    }
}

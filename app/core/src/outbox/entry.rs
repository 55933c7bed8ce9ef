//! A message on its way, in the form in which it is stored.

use crate::{
    Millis, compose,
    gateway::Call,
    ids::{FileId, MessageId, RunId, SessionId, SessionKey},
};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use std::rc::Rc;

/// The directives and shortcuts that work inside a message, with their aliases.
const INLINE_COMMANDS: &str = "commands elev elevated exec fast help id model queue reason reasoning skill status t think thinking trace v verbose whoami";

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Entry {
    /// The idempotency key.
    pub id: RunId,
    pub session: SessionKey,
    pub text: Rc<str>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub files: Vec<Attached>,
    /// The user did not type it, so no word of it is a command.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub literal: bool,
    /// When it was written. Entries go out in this order.
    pub at: Millis,
    pub anchor: Anchor,
    pub state: State,
    /// Goes up with every change, so that of two tabs only one can make it.
    pub revision: u32,
}

/// A file that goes with a draft or a message. Its content is stored apart, under its id.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Attached {
    pub id: FileId,
    pub name: Rc<str>,
    pub media_type: Rc<str>,
    pub bytes: u64,
    /// About how much of the model's window it will take.
    pub tokens: u64,
    /// A `data:` address.
    pub thumbnail: Option<Rc<str>>,
}

/// A message as it is handed to the outbox.
pub struct Outgoing {
    pub id: RunId,
    pub session: SessionKey,
    pub text: Rc<str>,
    pub files: Vec<Attached>,
    pub literal: bool,
    /// Whether it takes the place of the session's draft.
    pub from_draft: bool,
}

impl Outgoing {
    pub fn words(id: RunId, session: SessionKey, text: Rc<str>, from_draft: bool) -> Self {
        Self { id, session, text, files: vec![], literal: false, from_draft }
    }
}

/// A point in the transcript from before the message was first sent. Its row can only come later.
#[derive(Debug, Clone, PartialEq, Eq, Default, Serialize, Deserialize)]
pub struct Anchor {
    pub session: Option<SessionId>,
    pub row: Option<MessageId>,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum State {
    Queued,
    /// It may have reached the gateway.
    Attempted,
    /// It waits for the user, and holds up no other message.
    Held(Hold),
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Hold {
    Unconfirmed,
    Stopped,
    Refused(Rc<str>),
}

impl Entry {
    /// A command can act and leave no row, so its absence proves nothing.
    pub(super) fn is_command(&self) -> bool {
        !self.literal && compose::is_command(&self.text)
    }

    /// The gateway obeys a word such as `/model` anywhere in a message, and one in a quotation is not the user's.
    fn quotes_a_command(&self) -> bool {
        let opens = |line: &&str| ["```", "~~~", ">"].iter().any(|mark| line.trim_start().starts_with(mark));
        let mut words = self.text.lines().skip_while(|line| !opens(line)).flat_map(str::split_whitespace);
        words.any(|word| {
            let name =
                word.strip_prefix('/').and_then(|rest| rest.split(|c: char| !c.is_alphabetic() && c != '/').next());
            name.is_some_and(|name| INLINE_COMMANDS.split(' ').any(|known| known.eq_ignore_ascii_case(name)))
        })
    }

    /// `contents` are those of its files, in base64.
    pub(super) fn call(&self, contents: Vec<String>) -> Call {
        let attachment = |(file, content): (&Attached, String)| {
            let mut attachment = json!({ "fileName": file.name, "mimeType": file.media_type });
            attachment.as_object_mut().map(|fields| fields.insert("content".into(), content.into()));
            attachment
        };
        let attachments: Vec<Value> = self.files.iter().zip(contents).map(attachment).collect();
        let is_only_text = self.literal || (!self.is_command() && self.quotes_a_command());
        Call::new("chat.send", json!({ "sessionKey": self.session, "message": self.text, "idempotencyKey": self.id }))
            .with("attachments", Some(attachments).filter(|all| !all.is_empty()))
            .with("suppressCommandInterpretation", is_only_text.then_some(true))
    }

    pub(super) fn moved_to(&self, state: State) -> Change {
        let next = Self { state, revision: self.revision + 1, ..self.clone() };
        Change::Replace { id: self.id.clone(), revision: self.revision, next }
    }
}

/// One transaction on the stored outbox.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Change {
    /// With `from_draft`, the session's draft is cleared in the same transaction.
    Add {
        entry: Entry,
        from_draft: bool,
    },
    /// Applies only if the stored entry is still at `revision`.
    Replace {
        id: RunId,
        revision: u32,
        next: Entry,
    },
    Remove(RunId),
}

impl Change {
    pub fn id(&self) -> &RunId {
        match self {
            Self::Add { entry: Entry { id, .. }, .. } | Self::Replace { id, .. } | Self::Remove(id) => id,
        }
    }

    pub fn written(&self) -> Option<&Entry> {
        match self {
            Self::Add { entry, .. } | Self::Replace { next: entry, .. } => Some(entry),
            Self::Remove(_) => None,
        }
    }

    /// Whether it may be applied when the store holds `stored` under its id.
    pub fn applies_to(&self, stored: Option<&Entry>) -> bool {
        match self {
            Self::Replace { revision, .. } => stored.is_some_and(|entry| entry.revision == *revision),
            Self::Add { .. } | Self::Remove(_) => true,
        }
    }
}

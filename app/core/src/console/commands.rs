//! What the user asks for, where that concerns more than one area.

use super::{Asker, Console, Effect, Input};
use crate::{
    chat::Conversation,
    gateway::{Call, Message},
    ids::{RunId, SessionKey},
    outbox::{self, Outgoing},
    sessions::{self, Edit, NewSession},
    text::Text,
};
use serde_json::json;
use std::rc::Rc;

const KEPT_CONVERSATIONS: usize = 8;
const KEPT_PROMPTS: usize = 100;

pub enum Command {
    /// The session on screen, if any.
    Show(Option<SessionKey>),
    Send {
        id: RunId,
        session: SessionKey,
        text: Rc<str>,
    },
    /// Sends a message that was not written in the composer: it is no command, and leaves the draft alone.
    Say {
        id: RunId,
        session: SessionKey,
        text: Rc<str>,
    },
    /// Sends a message that may have files.
    Post(Outgoing),
    /// Sends the last prompt again, after its run has failed.
    Resend {
        id: RunId,
        session: SessionKey,
    },
    Stop(SessionKey),
    Spawn {
        id: RunId,
        session: NewSession,
        task: Rc<str>,
    },
    MarkUnread(SessionKey),
}

impl Console {
    pub(super) fn obey(&mut self, command: Command) {
        match command {
            Command::Show(key) if key == self.open => {}
            Command::Show(key) => self.show(key),
            Command::Send { id, session, text } => self.compose(id, session, text, true),
            Command::Say { id, session, text } => {
                self.post(Outgoing { literal: true, ..Outgoing::words(id, session, text, false) })
            }
            Command::Resend { id, session } => {
                // A message of files alone has no words to repeat, and the model still has the files.
                let rows = self.conversation(&session).map_or(&[][..], |chat| chat.transcript().messages());
                let wordless = rows.iter().rev().find_map(Message::prompt).is_some_and(|text| text.trim().is_empty());
                let text = if wordless {
                    Some(Text::TryAgain.get().into())
                } else {
                    self.prompts(&session).into_iter().next()
                };
                text.into_iter().for_each(|text| self.compose(id.clone(), session.clone(), text, false));
            }
            Command::Post(outgoing) => self.post(outgoing),
            Command::Stop(key) => {
                self.then(Input::Outbox(outbox::Event::Stop(key.clone())));
                // Unlike `chat.abort`, this also reaches runs that a channel or a schedule started.
                let call = Call::new("sessions.abort", json!({ "key": key, "clearQueued": true }));
                self.call(Asker::Stop(key), call);
            }
            Command::Spawn { id, session, task } => {
                self.tasks.insert(session.key.clone(), (id, task));
                self.then(Input::Sessions(sessions::Event::Create(session)));
            }
            Command::MarkUnread(key) => {
                self.keep_unread |= self.open.as_ref() == Some(&key);
                self.then(Input::Sessions(sessions::Event::Edit(key, Edit::Unread(true))));
            }
        }
    }

    fn show(&mut self, key: Option<SessionKey>) {
        self.keep_unread = false;
        self.save();
        if let Some(left) = std::mem::replace(&mut self.open, key.clone()) {
            self.call(Asker::Nobody, Call::new("sessions.messages.unsubscribe", json!({ "key": left })));
            self.then(Input::Sessions(sessions::Event::Visited(left)));
        }
        let Some(key) = key else { return };
        let conversation = match self.conversations.iter().position(|chat| *chat.key() == key) {
            Some(place) => self.conversations.remove(place),
            None => {
                self.effects.push(Effect::LoadTranscript(key.clone()));
                Conversation::new(key.clone())
            }
        };
        self.conversations.push(conversation);
        if self.conversations.len() > KEPT_CONVERSATIONS {
            self.conversations.remove(0);
        }
        self.then(Input::Sessions(sessions::Event::Visited(key)));
        self.watch_open();
    }

    pub(super) fn compose(&mut self, id: RunId, session: SessionKey, text: Rc<str>, from_draft: bool) {
        self.post(Outgoing::words(id, session, text, from_draft));
    }

    fn post(&mut self, outgoing: Outgoing) {
        self.typed.push_front((outgoing.id.clone(), outgoing.text.clone()));
        self.typed.truncate(KEPT_PROMPTS);
        self.then(Input::Outbox(outbox::Event::Post(outgoing)));
    }
}

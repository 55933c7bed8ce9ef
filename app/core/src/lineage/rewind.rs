//! Taking a session back to before a prompt. The gateway keeps what is taken off as an earlier version.

use super::Subject;
use crate::{
    chat::media::File,
    compose,
    console::Console,
    gateway::{Call, Failure, Notice, Part, json::Fields},
    ids::{MessageId, SessionKey},
};
use serde_json::{Value, json};
use std::rc::Rc;

/// The prompt that a row belongs to, and what sending it again would cost.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Turn {
    pub prompt: MessageId,
    /// As it was typed, where this tab knows that, and without the files that it enclosed.
    pub words: String,
    enclosed: String,
    /// What began the turns after it: the user's prompts, and messages from the gateway or other sessions.
    pub later_turns: usize,
    pub files: Vec<File>,
}

impl Turn {
    pub fn of(console: &Console, session: &SessionKey, row: &MessageId) -> Option<Self> {
        let rows = console.conversation(session)?.transcript().messages();
        let place = rows.iter().position(|known| known.id == *row)?;
        let (start, prompt) = rows.iter().enumerate().take(place + 1).rfind(|(_, known)| known.prompt().is_some())?;
        let typed = prompt.run.as_ref().and_then(|key| console.as_typed(key.as_str()));
        // Until the rest of a long prompt has come, sending it again would cut it.
        let text: &Rc<str> = typed.or(prompt.prompt().filter(|_| !prompt.cut))?;
        let begins_turn = |part: &&Part| matches!(part, Part::Prompt(_) | Part::Notice(Notice::System(_)));
        let (words, _) = compose::split(text);
        Some(Self {
            prompt: prompt.id.clone(),
            words: words.into(),
            enclosed: text.get(words.len()..).unwrap_or_default().into(),
            later_turns: rows.iter().skip(start + 1).flat_map(|later| &later.parts).filter(begins_turn).count(),
            files: prompt
                .parts
                .iter()
                .filter_map(|part| if let Part::File(file) = part { Some(file.clone()) } else { None })
                .collect(),
        })
    }

    /// The message with other words. A file stays enclosed for as long as they mention it.
    pub fn reworded(&self, words: &str) -> String {
        let mentions = compose::mentions(words);
        let is_mentioned = |label: &str| {
            mentions
                .iter()
                .any(|it| label.strip_prefix(&it.path).is_some_and(|rest| rest.is_empty() || rest.starts_with(", ")))
        };
        let files = compose::split(&self.enclosed).1.into_iter().filter(|file| is_mentioned(file.label));
        std::iter::once(words.to_owned()).chain(files.map(compose::Enclosure::written)).collect()
    }
}

/// One way that the session has gone.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Version {
    pub leaf: MessageId,
    /// The start of its last message.
    pub headline: String,
    pub messages: u64,
    pub is_current: bool,
}

impl Subject {
    pub async fn rewind(self, prompt: MessageId) -> Result<(), Failure> {
        let call = Call::new("sessions.rewind", json!({ "sessionKey": self.key, "entryId": prompt }));
        self.port.call(call).await.map(drop)
    }

    pub async fn versions(self) -> Result<Vec<Version>, Failure> {
        let reply = self.port.call(Call::new("sessions.branches.list", json!({ "sessionKey": self.key }))).await?;
        let version = |branch: &Value| {
            Some(Version {
                leaf: branch.read("leafEntryId")?,
                headline: branch.read("headline").unwrap_or_default(),
                messages: branch.count("messageCount").unwrap_or(0),
                is_current: branch.flag("active"),
            })
        };
        Ok(reply.list("branches").iter().filter_map(version).collect())
    }

    pub async fn switch_to(self, leaf: MessageId) -> Result<(), Failure> {
        let params = json!({ "sessionKey": self.key, "leafEntryId": leaf });
        self.port.call(Call::new("sessions.branches.switch", params)).await.map(drop)
    }
}

//! Branches: new sessions that start with a session's messages, and leave it as it is.

use super::Subject;
use crate::{
    gateway::{Call, Failure, Message, json::Fields},
    ids::{MessageId, SessionKey},
    text::Text,
};
use serde_json::json;

/// Where a branch leaves its session.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Point {
    End,
    /// After the turn that comes before this prompt.
    Before(MessageId),
    /// The same, with this prompt as the branch's draft.
    Instead(MessageId),
}

impl Point {
    /// The gateway forks only in front of a prompt, so a branch from a reply takes that reply's whole turn.
    pub fn at(rows: &[Message], row: &MessageId) -> Option<Self> {
        let mut onward = rows.iter().skip_while(|known| known.id != *row);
        if onward.next()?.prompt().is_some() {
            return Some(Self::Instead(row.clone()));
        }
        Some(onward.find(|later| later.prompt().is_some()).map_or(Self::End, |next| Self::Before(next.id.clone())))
    }
}

impl Subject {
    pub async fn branch(self, point: Point, name: Option<String>) -> Result<SessionKey, Failure> {
        let (Point::Before(row) | Point::Instead(row)) = &point else {
            let (key, title) =
                (self.fresh_key(), name.unwrap_or_else(|| Text::BranchTitle.with(&[("title", &self.title)])));
            return self.fork(&self.key, &key, &title).await.map(|_| key);
        };
        let reply =
            self.port.call(Call::new("sessions.fork", json!({ "sessionKey": self.key, "entryId": row }))).await?;
        let key: SessionKey = reply.text("sessionKey").unwrap_or_default().into();
        if let Some(mode) = &self.permission_mode {
            self.port.call(Call::new("sessions.patch", json!({ "key": key, "permissionMode": mode }))).await?;
        }
        // This way of forking takes no title, and a label must be unique. Without one it is titled by its first prompt.
        let label = Text::BranchLabel.with(&[
            ("title", &self.title.chars().take(80).collect::<String>()),
            ("id", self.port.fresh_id().get(..4).unwrap_or_default()),
        ]);
        _ = self.port.call(Call::new("sessions.patch", json!({ "key": key, "label": label }))).await;
        Ok(key)
    }
}

//! Checkpoints. The gateway has none, so each is an archived fork, whose key says what session it is of.

use super::Subject;
use crate::{
    Millis,
    console::{Area, News},
    digest,
    gateway::{Call, Failure, Push, SessionPage, json::Fields},
    ids::SessionKey,
    routine::Port,
    text::Text,
};
use serde_json::json;

const MOST_LISTED: u64 = 200;

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Checkpoint {
    pub key: SessionKey,
    pub at: Option<Millis>,
}

fn name_prefix(session: &SessionKey) -> String {
    format!("checkpoint:{}:", digest::short(&[session.as_str().as_bytes()]))
}

/// Newest first.
async fn list(port: &Port, session: &SessionKey) -> Result<Vec<Checkpoint>, Failure> {
    let prefix = name_prefix(session);
    let params = json!({ "archived": "all", "search": prefix, "limit": MOST_LISTED });
    let page = SessionPage::read(&port.call(Call::new("sessions.list", params)).await?);
    let own = page.sessions.into_iter().filter(|row| row.key.name().starts_with(&prefix));
    let mut checkpoints: Vec<_> = own.map(|row| Checkpoint { key: row.key, at: row.created_at }).collect();
    checkpoints.sort_by_key(|checkpoint| std::cmp::Reverse(checkpoint.at));
    Ok(checkpoints)
}

async fn delete(port: &Port, checkpoint: &SessionKey) -> Result<(), Failure> {
    port.call(Call::new("sessions.delete", json!({ "key": checkpoint }))).await.map(drop)
}

impl Subject {
    pub async fn checkpoints(self) -> Result<Vec<Checkpoint>, Failure> {
        list(&self.port, &self.key).await
    }

    pub(super) async fn make_checkpoint(&self) -> Result<SessionKey, Failure> {
        let agent = self.key.agent().unwrap_or("main".into());
        let key: SessionKey =
            format!("agent:{agent}:{}{}", name_prefix(&self.key), self.port.fresh_id()).as_str().into();
        let made = self.fork(&self.key, &key, &Text::CheckpointTitle.with(&[("title", &self.title)])).await?;
        // If this fails, the checkpoint is only in the list of sessions too.
        let archive = json!({ "key": key, "archived": true, "expectedSessionId": made.field("sessionId") });
        _ = self.port.call(Call::new("sessions.patch", archive)).await;
        Ok(key)
    }

    /// A compaction cannot be undone in place, so the session goes on in a copy. The checkpoint stays.
    pub async fn restore(self, checkpoint: SessionKey) -> Result<SessionKey, Failure> {
        let key = self.fresh_key();
        self.fork(&checkpoint, &key, &Text::RestoredTitle.with(&[("title", &self.title)])).await.map(|_| key)
    }

    pub async fn delete_checkpoint(self, checkpoint: SessionKey) -> Result<(), Failure> {
        delete(&self.port, &checkpoint).await
    }
}

/// Deletes a session's checkpoints with it, since they hold its messages and nothing else leads to them.
#[derive(Clone)]
pub struct Sweeper(Port);

impl Area for Sweeper {
    fn new(port: Port) -> Self {
        Self(port)
    }

    fn hear(&self, news: &News) {
        if let News::Push(push) = news
            && let Push::SessionDeleted(session) = &**push
            && !session.name().starts_with("checkpoint:")
        {
            let (port, session) = (self.0.clone(), session.clone());
            self.0.spawn(async move {
                for checkpoint in list(&port, &session).await.unwrap_or_default() {
                    _ = delete(&port, &checkpoint.key).await;
                }
            });
        }
    }
}

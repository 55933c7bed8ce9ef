//! A session's past, and the other ways that it could go: branches, earlier versions, compaction and its checkpoints.

pub mod branch;
pub mod checkpoint;
pub mod compaction;
pub mod family;
pub mod rewind;
mod rows;
pub mod tape;
pub mod tasks;

use crate::{
    console::Console,
    gateway::{Call, Failure},
    ids::SessionKey,
    routine::Port,
};
use serde_json::{Value, json};

/// A session, with what a copy of it must be given.
#[derive(Clone)]
pub struct Subject {
    port: Port,
    pub key: SessionKey,
    pub title: String,
    /// A fork does not inherit this, and would run commands unasked.
    permission_mode: Option<String>,
    running: bool,
}

impl Subject {
    pub fn of(console: &Console, key: &SessionKey) -> Self {
        let row = console.roster().get(key);
        Self {
            port: console.port(),
            key: key.clone(),
            title: console.roster().title(key),
            permission_mode: row.and_then(|row| row.permission_mode.clone()),
            running: row.is_some_and(|row| row.running),
        }
    }

    /// Copies `source` whole. Forking to a key that exists replaces it, so every attempt needs a new one.
    async fn fork(&self, source: &SessionKey, copy: &SessionKey, title: &str) -> Result<Value, Failure> {
        let title: String = title.chars().take(200).collect();
        let params = json!({ "key": copy, "parentSessionKey": source, "fork": true, "displayName": title });
        let call = Call::new("sessions.create", params)
            .with("permissionMode", self.permission_mode.clone())
            .with("forkFrom", (self.running && *source == self.key).then_some("last-completed"));
        self.port.call(call).await
    }

    fn fresh_key(&self) -> SessionKey {
        SessionKey::fresh(&self.key.agent().unwrap_or("main".into()), &self.port.fresh_id())
    }
}

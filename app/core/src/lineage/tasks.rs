//! The work that a session has left running in the background: sub-agents, commands and the like.

use super::Subject;
use crate::{
    Millis,
    console::{Area, News},
    gateway::{Call, Failure, Push, json::Fields},
    ids::SessionKey,
    routine::Port,
    text::Text,
};
use serde_json::{Value, json};
use std::{cell::Cell, rc::Rc};

const MOST_LISTED: u64 = 100;

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct BackgroundTask {
    pub id: String,
    pub title: String,
    pub status: Text,
    pub is_open: bool,
    /// What it last did, or how it ended.
    pub news: Option<String>,
    pub session: Option<SessionKey>,
    pub at: Option<Millis>,
}

impl BackgroundTask {
    fn read(task: &Value) -> Option<Self> {
        let status = match task.text("status")? {
            "queued" => Text::BackgroundQueued,
            "running" => Text::BackgroundRunning,
            "completed" => Text::BackgroundDone,
            "cancelled" => Text::BackgroundStopped,
            "timed_out" => Text::BackgroundTimedOut,
            _ => Text::BackgroundFailed,
        };
        Some(Self {
            id: task.read("id")?,
            title: ["title", "kind", "runtime", "id"].iter().find_map(|field| task.read(field))?,
            is_open: [Text::BackgroundQueued, Text::BackgroundRunning].contains(&status),
            status,
            news: ["error", "terminalSummary", "progressSummary", "lastActivity"]
                .iter()
                .find_map(|field| task.read(field)),
            session: task.read("childSessionKey"),
            at: task.count("createdAt"),
        })
    }
}

impl Subject {
    pub async fn background_tasks(self) -> Result<Vec<BackgroundTask>, Failure> {
        let reply =
            self.port.call(Call::new("tasks.list", json!({ "sessionKey": self.key, "limit": MOST_LISTED }))).await?;
        Ok(reply.list("tasks").iter().filter_map(BackgroundTask::read).collect())
    }

    pub async fn cancel_task(self, id: String) -> Result<(), Failure> {
        let reply = self.port.call(Call::new("tasks.cancel", json!({ "taskId": id }))).await?;
        let refusal = reply.text("reason").filter(|_| !reply.flag("cancelled"));
        refusal.map_or(Ok(()), |reason| Err(Failure::Rejected { message: reason.into(), details: Value::Null }))
    }
}

/// Counts the gateway's reports of a change to any task, so that a list knows when to read again.
#[derive(Clone)]
pub struct TaskChanges(Rc<Cell<u64>>);

impl TaskChanges {
    pub fn count(&self) -> u64 {
        self.0.get()
    }
}

impl Area for TaskChanges {
    fn new(_: Port) -> Self {
        Self(Rc::default())
    }

    fn hear(&self, news: &News) {
        if matches!(news, News::Push(push) if **push == Push::TaskChanged) {
            self.0.update(|count| count + 1);
        }
    }
}

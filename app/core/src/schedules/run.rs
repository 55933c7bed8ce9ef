//! A job's past runs.

use crate::{Millis, gateway::json::Fields, ids::SessionKey};
use serde::{Deserialize, Serialize};
use serde_json::Value;

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Run {
    pub at: Millis,
    pub outcome: Outcome,
    pub length: Option<Millis>,
    pub tokens: Option<u64>,
    pub summary: Option<String>,
    pub error: Option<String>,
    pub undelivered: Option<String>,
    /// Where the chat shows it.
    pub session: Option<SessionKey>,
    /// The key of a run in a session of its own. That is gone when the run ends, but its transcript is kept.
    pub transcript: Option<SessionKey>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum Outcome {
    Succeeded,
    Failed,
    Skipped,
}

impl Outcome {
    pub(super) fn read(status: Option<&str>) -> Option<Self> {
        Some(match status? {
            "ok" => Self::Succeeded,
            "skipped" => Self::Skipped,
            _ => Self::Failed,
        })
    }
}

impl Run {
    pub(super) fn read(entry: &Value) -> Option<Self> {
        let (error, key) = (entry.text("error"), entry.read::<SessionKey>("sessionKey"));
        let is_own = |key: &SessionKey| job_session(key).is_some();
        let unless_error = |name| entry.text(name).filter(|text| Some(*text) != error).map(String::from);
        Some(Self {
            at: entry.count("runAtMs").or(entry.count("ts"))?,
            outcome: Outcome::read(entry.text("status")).unwrap_or(Outcome::Failed),
            length: entry.count("durationMs"),
            tokens: entry.field("usage").count("total_tokens"),
            summary: unless_error("summary"),
            error: error.map(String::from),
            undelivered: unless_error("deliveryError"),
            session: key.clone().filter(|key| !is_own(key)),
            transcript: key.filter(is_own),
        })
    }
}

/// The session of the job itself, which holds its latest run.
pub(super) fn job_session(run: &SessionKey) -> Option<SessionKey> {
    run.as_str().rsplit_once(":run:").filter(|_| run.name().starts_with("cron:")).map(|(job, _)| job.into())
}

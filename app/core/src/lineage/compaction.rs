//! Compaction: an estimate of what it would condense, and doing it behind a checkpoint.

use super::Subject;
use crate::{
    budget::EMPTY_SESSION,
    gateway::{Call, Failure, History, Message, Part, json::Fields},
    ids::SessionKey,
    text::Text,
};
use serde_json::{Value, json};

/// The gateway's default for `keepRecentTokens`.
const USUALLY_KEPT: u64 = 20_000;
/// A typical summary. Its length is the model's choice.
const SUMMARY_TOKENS: u64 = 1500;
const GIST_CHARS: usize = 120;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Default)]
pub struct Stretch {
    pub messages: usize,
    pub tokens: u64,
}

#[derive(Debug, Clone, PartialEq, Eq, Default)]
pub struct Preview {
    pub condensed: Stretch,
    pub kept: Stretch,
    /// The start of the last prompt that would be condensed.
    pub last_condensed: Option<String>,
    pub tokens_before: u64,
    pub tokens_after: u64,
}

impl Preview {
    /// Follows the gateway's rule: the newest rows stay, up to `keep`, and a tool's result stays with its call.
    /// `rows` are those since the last compaction, which left `carried` tokens. `used` is the session's whole size.
    pub fn of(rows: &[Message], carried: u64, used: Option<u64>, keep: u64) -> Self {
        let tokens = |rows: &[Message]| rows.iter().map(|row| row.size() as u64 / 4).sum::<u64>();
        let said = carried + tokens(rows);
        let used = used.unwrap_or(said + EMPTY_SESSION).max(said).max(1);
        // The gateway counts its own instructions against what it keeps.
        let keep = keep.saturating_mul(said) / used;
        let can_lead = |row: &Message| !row.parts.iter().any(|part| matches!(part, Part::ToolResult { .. }));
        let (mut cut, mut gathered) = (rows.iter().rposition(can_lead).unwrap_or(0), 0);
        for (place, row) in rows.iter().enumerate().rev() {
            cut = if can_lead(row) { place } else { cut };
            gathered += row.size() as u64 / 4;
            if gathered >= keep {
                break;
            }
        }
        // Asked by hand, it condenses even a session that would all fit.
        let cut = if cut == 0 && carried == 0 { rows.iter().rposition(can_lead).unwrap_or(0) } else { cut };
        let (older, newer) = rows.split_at_checked(cut).unwrap_or_default();
        let condensed =
            Stretch { messages: older.len(), tokens: tokens(older) + if rows.is_empty() { 0 } else { carried } };
        let gist =
            |prompt: &str| prompt.split_whitespace().collect::<Vec<_>>().join(" ").chars().take(GIST_CHARS).collect();
        Self {
            condensed,
            kept: Stretch { messages: newer.len(), tokens: tokens(newer) },
            last_condensed: older.iter().rev().find_map(Message::prompt).map(|prompt| gist(prompt)),
            tokens_before: used,
            tokens_after: used - condensed.tokens.saturating_sub(SUMMARY_TOKENS),
        }
    }

    pub fn is_empty(&self) -> bool {
        self.condensed == Stretch::default()
    }
}

fn is_boundary(row: &Value) -> bool {
    matches!(row.field("__openclaw").text("kind"), Some("compaction" | "reset"))
}

impl Subject {
    /// Only reads.
    pub async fn preview_compaction(self, used: Option<u64>) -> Result<Preview, Failure> {
        let rows = self.read_back(is_boundary).await?;
        let since = rows.rsplit(is_boundary).next().unwrap_or_default();
        let carried =
            rows.iter().rfind(|row| is_boundary(row)).and_then(|row| row.field("__openclaw").count("tokensAfter"));
        let settings = self.port.call(Call::new("config.get", json!({}))).await.unwrap_or_default();
        let keep = settings.pointer("/config/agents/defaults/compaction").and_then(|own| own.count("keepRecentTokens"));
        Ok(Preview::of(
            &History::read(&json!({ "messages": since })).messages,
            carried.unwrap_or(0),
            used,
            keep.unwrap_or(USUALLY_KEPT),
        ))
    }

    /// Gives the checkpoint. Nothing is compacted unless that was made.
    pub async fn compact(self) -> Result<SessionKey, String> {
        let because = |text: Text, cause: &str| text.with(&[("cause", cause.trim_end_matches('.'))]);
        if self.running {
            return Err(Text::WaitForRun.get().into());
        }
        let checkpoint =
            self.make_checkpoint().await.map_err(|failure| because(Text::CheckpointFailed, failure.message()))?;
        let cause = match self.port.call(Call::new("sessions.compact", json!({ "key": self.key }))).await {
            Ok(reply) if reply.flag("compacted") => return Ok(checkpoint),
            Ok(reply) => reply.text("reason").unwrap_or(Text::NothingToCompact.get()).to_owned(),
            Err(Failure::Rejected { message, .. }) => message,
            // It may yet happen, so the checkpoint stays.
            Err(failure) => return Err(because(Text::CompactionUnconfirmed, failure.message())),
        };
        _ = self.delete_checkpoint(checkpoint).await;
        Err(because(Text::CompactionFailed, &cause))
    }
}

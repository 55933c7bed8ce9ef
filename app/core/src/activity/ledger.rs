//! The gateway's own record of runs and tool calls. It has no words, but knows what happened while no tab was open.

use super::{Deed, Entry};
use crate::{
    Millis,
    gateway::{Call, Failure, json::Fields},
    routine::Port,
};
use serde_json::{Value, json};
use sha2::{Digest, Sha256};

/// The entries after that moment, from at most so many pages of so many rows. An entry has up to two rows.
pub(super) async fn read(port: &Port, after: Millis, pages: usize, rows: usize) -> Result<Vec<Entry>, Failure> {
    let mut entries = Vec::new();
    let mut cursor: Option<String> = None;
    for _ in 0..pages {
        let call = Call::new("audit.activity.list", json!({ "after": after, "limit": rows })).with("cursor", cursor);
        let page = match port.call(call).await {
            Err(failure) if failure.message().starts_with("unknown method") => break,
            reply => reply?,
        };
        entries.extend(page.list("events").iter().filter_map(entry));
        cursor = page.read("nextCursor");
        if cursor.is_none() {
            break;
        }
    }
    Ok(entries)
}

/// The ledger knows a call only by the digest of its id.
pub(super) fn call_subject(run: &str, call: &str) -> String {
    let digest: String = Sha256::digest(call).iter().map(|byte| format!("{byte:02x}")).collect();
    format!("{run} sha256:{digest}")
}

fn entry(row: &Value) -> Option<Entry> {
    let run = row.text("runId")?;
    let deed = match (row.text("kind")?, row.text("status")?) {
        ("agent_run", "started") => Deed::Started,
        ("agent_run", "succeeded") => Deed::Finished,
        ("agent_run", "cancelled") => Deed::Stopped,
        ("agent_run", "failed" | "timed_out" | "blocked") => Deed::Failed,
        ("tool_action", "failed" | "timed_out" | "blocked") => Deed::ToolFailed,
        ("tool_action", _) => Deed::ToolCalled,
        _ => return None,
    };
    let subject =
        if row.text("kind") == Some("tool_action") { format!("{run} {}", row.text("toolCallId")?) } else { run.into() };
    let entry = Entry::new(deed, &subject, row.read("sessionKey"), row.count("occurredAt")?);
    let agent = entry.agent.clone().or(row.text("agentId").filter(|id| *id != "unknown").map(Into::into));
    Some(Entry { agent, tool: row.read("toolName").unwrap_or_default(), ..entry })
}

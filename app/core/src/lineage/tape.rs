//! A run's tape: all that happened in it, in order. It is made from what the gateway stored, so any device has it.

use super::Subject;
use crate::{
    Millis,
    gateway::{Call, Failure, Message, json::Fields},
    ids::{RunId, SessionKey},
};
use serde_json::{Value, json};

const GIST_CHARS: usize = 160;
const MOST_AUDITED: u64 = 500;

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct RunSummary {
    pub id: RunId,
    /// The start of its prompt, or else of its reply.
    pub gist: String,
    pub at: Millis,
    pub length: Millis,
    /// The place of its first row in the transcript, and how many it has.
    pub first_seq: u64,
    pub rows: usize,
}

/// Newest first.
pub fn runs(rows: &[Message]) -> Vec<RunSummary> {
    let mut runs: Vec<RunSummary> = Vec::new();
    for (row, id) in rows.iter().filter_map(|row| Some((row, row.run.as_ref()?))) {
        let words = row.prompt().or(row.reply()).map(|words| gist(words)).unwrap_or_default();
        // Runs overlap only with their neighbours.
        match runs.iter_mut().rev().take(8).find(|run| run.id == *id) {
            Some(run) => {
                (run.length, run.rows) = (row.at.saturating_sub(run.at), run.rows + 1);
                if run.gist.is_empty() {
                    run.gist = words;
                }
            }
            None => runs.push(RunSummary {
                id: id.clone(),
                gist: words,
                at: row.at,
                length: 0,
                first_seq: row.seq,
                rows: 1,
            }),
        }
    }
    runs.reverse();
    runs
}

fn gist(text: &str) -> String {
    text.split_whitespace().flat_map(|word| [" ", word]).skip(1).flat_map(str::chars).take(GIST_CHARS).collect()
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Entry {
    pub at: Millis,
    pub kind: String,
    pub gist: String,
    /// The gateway's own record, whose shape is open.
    data: Value,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Tape {
    session: SessionKey,
    run: RunId,
    pub entries: Vec<Entry>,
}

impl Tape {
    pub fn ndjson(&self) -> String {
        let line = |entry: &Entry| json!({ "at": entry.at, "type": entry.kind, "session": self.session, "run": self.run, "data": entry.data });
        self.entries.iter().map(|entry| line(entry).to_string() + "\n").collect()
    }
}

fn entries_of(row: &Value, at: Millis) -> Vec<Entry> {
    let entry =
        |kind: &str, words: &str, data: &Value| Entry { at, kind: kind.into(), gist: gist(words), data: data.clone() };
    let words = row
        .text("content")
        .or_else(|| row.list("content").iter().find_map(|block| block.text("text")))
        .unwrap_or_default();
    let block = |block: &Value| match block.text("type").unwrap_or_default() {
        "text" => entry("reply", block.text("text").unwrap_or_default(), block),
        "thinking" => entry("thinking", block.text("thinking").unwrap_or_default(), block),
        "toolCall" | "tool_use" => entry("tool.call", block.text("name").unwrap_or_default(), block),
        other => entry(other, "", block),
    };
    match row.text("role").unwrap_or_default() {
        "user" => vec![entry("prompt", words, row)],
        "toolResult" | "tool" => vec![entry("tool.result", words, row)],
        "assistant" if row.field("content").is_array() => {
            let mut rest = row.clone();
            rest.as_object_mut().map(|fields| fields.remove("content"));
            let ending = row.text("errorMessage").or(row.text("stopReason")).unwrap_or_default();
            row.list("content").iter().map(block).chain([entry("model.ended", ending, &rest)]).collect()
        }
        "assistant" => vec![entry("reply", words, row)],
        _ => vec![entry("notice", words, row)],
    }
}

impl Subject {
    pub async fn tape(self, run: RunSummary) -> Result<Tape, Failure> {
        let rows =
            self.read_back(|row| row.field("__openclaw").count("seq").is_some_and(|seq| seq < run.first_seq)).await?;
        let own = |row: &Value| {
            Some(entries_of(row, Message::read(row).filter(|read| read.run.as_ref() == Some(&run.id))?.at))
        };
        let mut entries: Vec<Entry> = rows.iter().filter_map(own).flatten().collect();
        // The audit log has the run's start and end. It can be switched off.
        let params = json!({ "runId": run.id, "kind": "agent_run", "limit": MOST_AUDITED });
        let audit = self.port.call(Call::new("audit.activity.list", params)).await.unwrap_or_default();
        for event in audit.list("events").iter().rev() {
            let (at, action) = (event.count("occurredAt").unwrap_or(0), event.text("action").unwrap_or_default());
            let kind = action.trim_start_matches("agent.").into();
            let place = entries.iter().position(|entry| entry.at > at).unwrap_or(entries.len());
            entries
                .insert(place, Entry { at, kind, gist: event.read("status").unwrap_or_default(), data: event.clone() });
        }
        Ok(Tape { session: self.key, run: run.id, entries })
    }
}

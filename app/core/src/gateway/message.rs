//! One row of a transcript. This is also the form in which rows are cached.

use super::{json::Fields, widget::Widget};
use crate::{
    Millis,
    ids::{MessageId, RunId},
};
use serde::{Deserialize, Serialize};
use serde_json::Value;
use std::rc::Rc;

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Message {
    pub id: MessageId,
    /// Its place in the transcript, from 1. A reset starts the count again.
    pub seq: u64,
    pub at: Millis,
    /// For a prompt, the key it was sent with; else the run that wrote it.
    pub run: Option<RunId>,
    pub parts: Vec<Part>,
    /// The gateway shortened it; `chat.message.get` has the rest.
    pub cut: bool,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Part {
    Prompt(Rc<str>),
    Reply(Rc<str>),
    Thinking(Rc<str>),
    Remark { id: Rc<str>, text: Rc<str> },
    ToolCall { call: Rc<str>, name: Rc<str>, arguments: Rc<str> },
    ToolResult { call: Rc<str>, name: Rc<str>, output: Rc<str>, failed: bool },
    Attachment(Rc<str>),
    Widget(Widget),
    Failure(Rc<str>),
    Notice(Notice),
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Notice {
    Reset,
    Compacted,
    Restarted,
    Stopped,
    /// Words from the gateway or another session, which the user did not write.
    System(Rc<str>),
}

impl Message {
    pub fn read(row: &Value) -> Option<Self> {
        let meta = row.field("__openclaw");
        let role = row.text("role")?;
        let key = row.text("idempotencyKey").or(meta.text("idempotencyKey"));
        let run = match role {
            "user" => key.map(|key| key.strip_suffix(":user").unwrap_or(key)),
            _ => meta.text("runId").or(key),
        };
        let seq = meta.count("seq").unwrap_or(0);
        let at = meta.count("recordTimestampMs").or(row.count("timestamp")).unwrap_or(0);
        let mut parts = match role {
            "user" => prompt_parts(row),
            "assistant" => reply_parts(row),
            "toolResult" | "tool" => vec![Part::ToolResult {
                call: row.read("toolCallId").unwrap_or_default(),
                name: row.read("toolName").unwrap_or_default(),
                output: text_of(row),
                failed: row.flag("isError"),
            }],
            _ => system_part(row).into_iter().collect(),
        };
        if matches!(role, "user" | "assistant") {
            parts.extend(attachments(row));
        }
        parts.extend(Widget::read_all(row).into_iter().map(Part::Widget));
        Some(Self {
            // Rows that come from another program's history may have no id.
            id: meta.read("id").unwrap_or_else(|| format!("{role}-{seq}-{at}").as_str().into()),
            seq,
            at,
            run: run.map(RunId::from),
            parts,
            cut: meta.flag("truncated"),
        })
    }

    /// Reads a page, where one message may be spread over several rows with the same id.
    pub(super) fn read_all(rows: &[Value]) -> Vec<Self> {
        let mut messages: Vec<Self> = Vec::with_capacity(rows.len());
        for row in rows.iter().filter_map(Self::read) {
            match messages.last_mut() {
                Some(last) if last.id == row.id => {
                    last.parts.extend(row.parts);
                    last.parts.sort_by_key(|part| !matches!(part, Part::Thinking(_)));
                    last.cut |= row.cut;
                }
                _ => messages.push(row),
            }
        }
        messages
    }

    pub fn prompt(&self) -> Option<&Rc<str>> {
        self.parts.iter().find_map(|part| if let Part::Prompt(text) = part { Some(text) } else { None })
    }

    pub fn reply(&self) -> Option<&Rc<str>> {
        self.parts.iter().find_map(|part| if let Part::Reply(text) = part { Some(text) } else { None })
    }

    /// The idempotency key that this row proves was delivered.
    pub fn delivered_key(&self) -> Option<&RunId> {
        self.prompt().and(self.run.as_ref())
    }

    pub fn calls_tools(&self) -> bool {
        self.parts.iter().any(|part| matches!(part, Part::ToolCall { .. }))
    }

    /// About how many bytes of text it holds.
    pub fn size(&self) -> usize {
        let size = |part: &Part| match part {
            Part::Prompt(text)
            | Part::Reply(text)
            | Part::Thinking(text)
            | Part::Attachment(text)
            | Part::Failure(text)
            | Part::Notice(Notice::System(text))
            | Part::Remark { text, .. }
            | Part::ToolCall { arguments: text, .. }
            | Part::ToolResult { output: text, .. } => text.len(),
            Part::Notice(_) | Part::Widget(_) => 0,
        };
        self.parts.iter().map(size).sum()
    }
}

fn prompt_parts(row: &Value) -> Vec<Part> {
    let provenance = row.field("provenance");
    vec![match provenance.text("kind") {
        Some("internal_system") if provenance.text("sourceTool").is_some_and(|tool| tool.contains("restart")) => {
            Part::Notice(Notice::Restarted)
        }
        Some("internal_system" | "inter_session") => Part::Notice(Notice::System(text_of(row))),
        _ => Part::Prompt(text_of(row)),
    }]
}

fn reply_parts(row: &Value) -> Vec<Part> {
    let blocks = row.list("content");
    let mut parts: Vec<Part> = blocks.iter().filter_map(|block| block.read("thinking")).map(Part::Thinking).collect();
    let text = text_of(row);
    if row.text("stopReason") == Some("error") {
        parts.push(Part::Failure(if text.is_empty() { row.read("errorMessage").unwrap_or_default() } else { text }));
    } else if let Some(id) = row.field("openclawStreamFallback").read("itemId") {
        parts.push(Part::Remark { id, text });
    } else if !text.is_empty() {
        parts.push(Part::Reply(text));
    }
    let calls = blocks.iter().filter(|block| matches!(block.text("type"), Some("toolCall" | "tool_use")));
    parts.extend(calls.map(|block| Part::ToolCall {
        call: block.read("id").unwrap_or_default(),
        name: block.read("name").unwrap_or_default(),
        arguments: arguments(block.get("arguments").unwrap_or(block.field("input"))),
    }));
    if row.field("openclawAbort").flag("aborted") || row.text("stopReason") == Some("aborted") {
        parts.push(Part::Notice(Notice::Stopped));
    }
    parts
}

fn system_part(row: &Value) -> Option<Part> {
    Some(match (row.field("__openclaw").text("kind"), row.text("customType")) {
        (Some("reset"), _) => Part::Notice(Notice::Reset),
        (Some("compaction"), _) => Part::Notice(Notice::Compacted),
        (_, Some("run-failed-before-reply")) => Part::Failure(text_of(row)),
        _ if row.field("display").as_bool() == Some(false) => return None,
        _ => Part::Notice(Notice::System(text_of(row))),
    })
}

fn attachments(row: &Value) -> Vec<Part> {
    let media = row.field("__openclaw").list("media");
    let is_file =
        |block: &&Value| matches!(block.text("type"), Some("image" | "audio" | "video" | "file" | "attachment"));
    let inline = row.list("content").iter().filter(is_file).filter(|_| media.is_empty());
    let name = |file: &Value| ["fileName", "contentType", "mimeType", "type"].iter().find_map(|field| file.read(field));
    media.iter().chain(inline).map(|file| Part::Attachment(name(file).unwrap_or_default())).collect()
}

/// The text of anything with a `content`, which is a string or a list of blocks.
pub(super) fn text_of(holder: &Value) -> Rc<str> {
    if let Some(text) = holder.text("content").or(holder.as_str()) {
        return text.into();
    }
    let blocks = holder.list("content").iter().filter(|block| block.text("type") == Some("text"));
    match blocks.filter_map(|block| block.text("text")).collect::<Vec<_>>().as_slice() {
        [only] => (*only).into(),
        several => several.join("\n\n").into(),
    }
}

pub(super) fn arguments(value: &Value) -> Rc<str> {
    if value.is_null() { Rc::default() } else { value.to_string().into() }
}

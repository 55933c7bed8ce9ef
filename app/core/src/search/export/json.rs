//! An export for programs. docs/search.md describes the form; a change that breaks a reader raises `VERSION`.

use super::Export;
use crate::{
    Millis,
    chat::{
        Body, Item, Step, Work,
        media::File,
        tool::{Tool, ToolState},
    },
    gateway::{Notice, json},
    ids::MessageId,
};
use serde_json::{Value, json};

const VERSION: u32 = 1;

pub fn to_json(export: &Export) -> String {
    let file = json!({
        "format": "ganglion-session",
        "version": VERSION,
        "exportedAt": export.at,
        "source": if export.from_cache { "cache" } else { "gateway" },
        "session": { "key": export.session, "title": export.title },
        "items": export.timeline.iter().flat_map(|one| entries(one)).collect::<Vec<_>>(),
    });
    format!("{file:#}\n")
}

fn entries(item: &Item) -> Vec<Value> {
    let event = |name: &str| json!({ "type": "event", "event": name });
    let entry = match &item.body {
        Body::Steps(steps) => return steps.iter().map(|one| step(one, item)).collect(),
        Body::Prompt { text, .. } => words("user", text),
        Body::Reply { text, .. } | Body::Remark(text) => words("assistant", text),
        Body::Failure(cause) => words("failure", cause),
        Body::Notice(Notice::System(text)) => words("system", text),
        Body::Widget(widget) => json!({ "type": "widget", "widget": widget.id }),
        Body::Notice(Notice::Reset) => event("reset"),
        Body::Notice(Notice::Compacted) => event("compacted"),
        Body::Notice(Notice::Restarted) => event("restarted"),
        Body::Notice(Notice::Stopped) => event("stopped"),
    };
    vec![placed(entry, item.row.as_ref(), item.at, &item.files, item.cut.is_some())]
}

fn step(step: &Step, group: &Item) -> Value {
    let (entry, at, files) = match &step.work {
        Work::Thinking(text) => (words("thinking", text), None, &[][..]),
        Work::Call(call) => (tool(call), call.started, call.files.as_slice()),
    };
    placed(entry, step.rows.first(), at.or(group.at), files, !step.cut.is_empty())
}

fn words(kind: &str, text: &str) -> Value {
    json!({ "type": kind, "text": text })
}

/// Adds what every entry has.
fn placed(mut entry: Value, row: Option<&MessageId>, at: Option<Millis>, files: &[File], cut: bool) -> Value {
    if let Some(fields) = entry.as_object_mut() {
        fields.extend([("messageId".into(), json!(row)), ("at".into(), json!(at))]);
        fields.extend((!files.is_empty()).then(|| ("files".into(), files.iter().map(|file| &*file.name).collect())));
        fields.extend(cut.then(|| ("truncated".into(), true.into())));
    }
    entry
}

fn tool(tool: &Tool) -> Value {
    let state = match tool.state {
        ToolState::Done => "done",
        ToolState::Failed => "failed",
        ToolState::Running | ToolState::Unknown => "unknown",
    };
    json!({
        "type": "tool",
        "callId": tool.call,
        "parentCallId": tool.parent,
        "name": tool.name,
        "arguments": json::parse(&tool.arguments),
        "output": tool.output,
        "state": state,
    })
}

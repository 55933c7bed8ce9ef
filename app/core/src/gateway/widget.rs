//! Widgets, as the gateway describes them. This is also the form in which they are cached.

use super::json::{Fields, parse};
use crate::ids::SessionKey;
use serde::{Deserialize, Serialize};
use serde_json::Value;
use std::{borrow::Cow, ops::Range, rc::Rc};

const DOCUMENTS: &str = "/__openclaw__/canvas/documents/";
const EMBED: &str = "[embed ";
/// A tool's receipt for a widget, and an `[embed]`, are both far shorter.
const LONGEST_MENTION: usize = 4096;
const MOST_IN_A_ROW: usize = 16;

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Widget {
    pub id: Rc<str>,
    pub kind: Kind,
    pub title: Option<Rc<str>>,
    /// The name of its copy on the session's dashboard.
    pub pinned_as: Option<Rc<str>>,
}

/// What a widget's id names.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Kind {
    /// A document that `canvas.document.view` gives.
    Document,
    /// A page elsewhere.
    Address,
    /// A view of an MCP app.
    App,
}

impl Widget {
    /// Those that a row of any role shows.
    pub(super) fn read_all(row: &Value) -> Vec<Self> {
        let mut widgets = Vec::new();
        let role = row.text("role");
        if matches!(role, Some("toolResult" | "tool")) {
            widgets.extend(Self::from_result(row));
        } else if role != Some("user") {
            for block in row.list("content") {
                match block.text("type") {
                    Some("toolResult" | "tool_result") => widgets.extend(Self::from_result(block)),
                    Some("canvas") => widgets.extend(Self::from_preview(block.field("preview"))),
                    _ => {}
                }
            }
        }
        if role == Some("assistant") {
            widgets.extend(texts(row).flat_map(embeds).filter_map(|(_, widget)| widget));
        }
        widgets.truncate(MOST_IN_A_ROW);
        widgets
    }

    fn from_result(result: &Value) -> Option<Self> {
        let is_receipt = |text: &&str| text.len() <= LONGEST_MENTION && text.contains("\"canvas\"");
        let receipt = match result.field("details").get("mcpAppPreview") {
            Some(preview) => Cow::Borrowed(preview),
            None => Cow::Owned(parse(texts(result).find(is_receipt)?)?),
        };
        let (view, presentation) = (receipt.field("view"), receipt.field("presentation"));
        if receipt.text("kind") != Some("canvas") || presentation.text("target") == Some("node_panel") {
            return None;
        }
        let widget = Self::new(view.text("id"), view.text("url"), presentation.text("title"))?;
        Some(widget.described_by(&receipt, view))
    }

    fn from_preview(preview: &Value) -> Option<Self> {
        let widget = Self::new(preview.text("viewId"), preview.text("url"), preview.text("title"))?;
        (preview.text("surface") != Some("node_panel")).then(|| widget.described_by(preview, preview))
    }

    fn new(id: Option<&str>, address: Option<&str>, title: Option<&str>) -> Option<Self> {
        let hosted = address.and_then(|address| address.strip_prefix(DOCUMENTS)?.strip_suffix("/index.html"));
        let (kind, id) = match (hosted, address) {
            (None, Some(address)) => (Kind::Address, address),
            _ => (Kind::Document, hosted.or(id)?),
        };
        Some(Self { id: id.into(), kind, title: title.map(Rc::from), pinned_as: None })
    }

    fn described_by(self, whole: &Value, view: &Value) -> Self {
        let kind = if whole.field("mcpApp").is_object() { Kind::App } else { self.kind };
        Self { kind, pinned_as: view.read("boardWidgetName"), ..self }
    }
}

fn texts(holder: &Value) -> impl Iterator<Item = &str> {
    holder.text("content").into_iter().chain(holder.list("content").iter().filter_map(|block| block.text("text")))
}

/// A reply without its `[embed … /]` tags. While `streaming`, one that has half arrived is held back too.
pub fn without_embeds(text: &str, streaming: bool) -> Cow<'_, str> {
    let mut kept = Cow::Borrowed(text);
    for (span, widget) in embeds(text).into_iter().rev() {
        if widget.is_some() || streaming {
            kept.to_mut().replace_range(span, "");
        }
    }
    kept
}

/// Where the tags outside code are. One that the text ends in the middle of has no widget.
fn embeds(text: &str) -> Vec<(Range<usize>, Option<Widget>)> {
    let mut found = Vec::new();
    if !text.contains(EMBED) && !text.bytes().rev().take(EMBED.len()).any(|byte| byte == b'[') {
        return found;
    }
    let (mut start, mut fence) = (0, None::<&str>);
    for line in text.split_inclusive('\n') {
        let mark = ["```", "~~~"].into_iter().find(|mark| line.trim_start().starts_with(mark));
        match (fence, mark) {
            (None, None) => embeds_in_line(line, start, &mut found),
            (None, Some(_)) => fence = mark,
            _ if fence == mark => fence = None,
            _ => {}
        }
        start += line.len();
    }
    found
}

fn embeds_in_line(line: &str, start: usize, found: &mut Vec<(Range<usize>, Option<Widget>)>) {
    let (mut in_code, mut done) = (false, 0);
    for (at, byte) in line.bytes().enumerate() {
        if at < done || found.len() == MOST_IN_A_ROW {
            continue;
        }
        in_code ^= byte == b'`';
        let Some(rest) = line.get(at..).filter(|_| byte == b'[' && !in_code) else { continue };
        if !(rest.starts_with(EMBED) || rest.len() > 1 && EMBED.starts_with(rest)) {
            continue;
        }
        let end = rest.as_bytes().windows(2).take(LONGEST_MENTION).position(|pair| pair == b"/]");
        match end.and_then(|end| rest.get(..end + 2)) {
            Some(tag) => {
                let widget = Widget::new(attribute(tag, " ref="), attribute(tag, " url="), attribute(tag, " title="));
                done = at + tag.len();
                found.extend(widget.map(|widget| (start + at..start + done, Some(widget))));
            }
            None if rest.len() < LONGEST_MENTION && !rest.contains([']', '\n']) => {
                return found.push((start + at..start + line.len(), None));
            }
            None => done = at + LONGEST_MENTION,
        }
    }
}

fn attribute<'a>(tag: &'a str, name: &str) -> Option<&'a str> {
    let mut value = tag.split_once(name)?.1.chars();
    let quote = value.next().filter(|quote| matches!(quote, '"' | '\''))?;
    Some(value.as_str().split_once(quote)?.0.trim()).filter(|value| !value.is_empty())
}

/// News of a session's dashboard, where its pinned widgets are.
#[derive(Debug, Clone, PartialEq)]
pub enum Event {
    Changed(SessionKey),
    /// The agent wants this tab looked at.
    Shown(SessionKey, Rc<str>),
}

impl Event {
    pub(super) fn read(name: &str, payload: &Value) -> Option<Self> {
        Some(match name {
            "board.changed" => Self::Changed(payload.read("sessionKey")?),
            "board.command" => Self::Shown(payload.read("sessionKey")?, payload.field("command").read("tabId")?),
            _ => return None,
        })
    }
}

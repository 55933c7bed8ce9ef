//! A tool call as lines to read: the file that it read, or what it changed.

pub(crate) mod align;
mod diff;
mod paint;

pub(crate) use diff::Rows;
pub use diff::{Action, Diff, Line, Row};
pub use paint::{Piece, paint, paint_pair};

use super::tool::{Kind, Tool, ToolState};
use crate::gateway::json::{self, Fields};
use serde_json::Value;
use std::{borrow::Cow, rc::Rc};

#[derive(Debug, PartialEq, Eq)]
pub enum Listing {
    Read(Excerpt),
    Changes(Vec<Diff>),
}

#[derive(Debug, PartialEq, Eq)]
pub struct Excerpt {
    pub path: String,
    /// The number of its first line.
    pub first: usize,
    pub text: Rc<str>,
    /// What the gateway says about the rest of the file.
    pub note: Option<String>,
}

impl Listing {
    /// `None` for a call that is best shown as its arguments and output.
    pub fn of(tool: &Tool) -> Option<Self> {
        if tool.kind() == Kind::Other {
            return None;
        }
        let arguments = json::parse(&tool.arguments)?;
        let path = arguments.text("path").or(arguments.text("file_path"));
        let diffs = match (tool.kind(), &tool.diff) {
            (Kind::Read, _) => return Excerpt::of(tool, path?, &arguments).map(Self::Read),
            (Kind::Patch, _) => Diff::of_patch(arguments.text("input")?),
            (_, Some(numbered)) => vec![Diff::of_numbered(path?, numbered)],
            // The call has not ended, or it failed: this is what it meant to do.
            (Kind::Write, None) => vec![Diff::of_content(path?, arguments.text("content")?)],
            (_, None) => vec![Diff::of_replacements(path?, replacements(&arguments))],
        };
        diffs.iter().any(|diff| !diff.rows.is_empty() || diff.action != Action::Update).then_some(Self::Changes(diffs))
    }
}

fn replacements(arguments: &Value) -> impl Iterator<Item = (&str, &str)> {
    arguments.list("edits").iter().chain([arguments]).filter_map(|edit| {
        let text = |names: [&str; 2]| names.iter().find_map(|name| edit.field(name).as_str());
        text(["oldText", "old_string"]).zip(text(["newText", "new_string"]))
    })
}

impl Excerpt {
    fn of(tool: &Tool, path: &str, arguments: &Value) -> Option<Self> {
        let is_image = !tool.files.is_empty() || tool.output.starts_with("Read image file [");
        // Other runtimes number the lines themselves.
        if &*tool.name != "read" || tool.state != ToolState::Done || tool.output.is_empty() || is_image {
            return None;
        }
        let is_note = |note: &str| note.ends_with(" to continue.]") && !note.contains('\n');
        let parted = tool.output.rsplit_once("\n\n[").filter(|(_, note)| is_note(note));
        Some(Self {
            path: path.into(),
            first: arguments.count("offset").map_or(1, |offset| offset.clamp(1, 1 << 30) as usize),
            text: parted.map_or_else(|| tool.output.clone(), |(text, _)| text.into()),
            note: parted.map(|(_, note)| note.trim_end_matches(']').into()),
        })
    }
}

/// The name by which the highlighter knows a file's language.
pub fn language(path: &str) -> &str {
    path.rsplit(['/', '\\', '.']).next().unwrap_or_default()
}

/// Output without the codes that colour a terminal.
pub fn without_escapes(output: &str) -> Cow<'_, str> {
    let Some((before, rest)) = output.split_once("\x1b[") else { return output.into() };
    let after_code = |code| str::split_once(code, |c| ('@'..='~').contains(&c)).unwrap_or_default().1;
    [before].into_iter().chain(rest.split("\x1b[").map(after_code)).collect::<String>().into()
}

/// Splits a text into portions of at most `bytes`, at the ends of lines where there are any.
pub fn portions(mut text: &str, bytes: usize) -> impl Iterator<Item = &str> {
    std::iter::from_fn(move || {
        let most = start_of(text, bytes.max(4));
        let length = most.rfind('\n').filter(|_| most.len() < text.len()).map_or(most.len(), |end| end + 1);
        let (portion, rest) = text.split_at_checked(length)?;
        text = rest;
        Some(portion).filter(|portion| !portion.is_empty())
    })
}

/// As many whole characters as fit in `bytes`.
fn start_of(text: &str, bytes: usize) -> &str {
    (0..4).find_map(|back| text.get(..bytes.saturating_sub(back))).filter(|_| text.len() > bytes).unwrap_or(text)
}

//! Decides just what a draft's mentions attach.

use super::{Enclosure, Mention};
use crate::text::Text;
use std::rc::Rc;

pub const MOST_REFERENCES: usize = 8;
/// In all.
pub const REFERENCE_CHARS: usize = 24_000;

/// What the gateway said of a path.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Lookup {
    Text(Rc<str>),
    Missing,
    Refused(String),
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Reference {
    pub label: String,
    pub standing: Standing,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Standing {
    Unread,
    /// `cut` is whether the limit left some of it out.
    Ready {
        content: Rc<str>,
        cut: bool,
    },
    /// The mention goes as text, for this reason.
    Left(String),
}

impl Reference {
    pub fn written(&self) -> Option<String> {
        let Standing::Ready { content, .. } = &self.standing else { return None };
        Some(Enclosure { label: &self.label, content }.written())
    }
}

/// Earlier mentions are served first. The one at `caret` may be half typed, so it is listed only if it is a file.
pub fn references<'a>(
    mentions: &[Mention],
    caret: Option<usize>,
    look: impl Fn(&str) -> Option<&'a Lookup>,
) -> Vec<Reference> {
    let (mut listed, mut attached, mut room) = (Vec::new(), 0, REFERENCE_CHARS);
    for (place, mention) in mentions.iter().enumerate() {
        let same = |earlier: &Mention| (&earlier.path, &earlier.lines) == (&mention.path, &mention.lines);
        let worth_a_word = mention.looks_like_a_path() && caret != Some(mention.span.end);
        let plain = |standing| Reference { label: mention.path.clone(), standing };
        let full = Text::ReferencesFull
            .with(&[("count", &MOST_REFERENCES.to_string()), ("chars", &REFERENCE_CHARS.to_string())]);
        let reference = match look(&mention.path) {
            _ if mentions.iter().take(place).any(same) => continue,
            None | Some(Lookup::Missing) if !worth_a_word => continue,
            None => plain(Standing::Unread),
            Some(Lookup::Missing) => plain(Standing::Left(Text::ReferenceMissing.get().into())),
            Some(Lookup::Refused(cause)) => plain(Standing::Left(cause.clone())),
            Some(Lookup::Text(_)) if attached == MOST_REFERENCES || room == 0 => plain(Standing::Left(full)),
            Some(Lookup::Text(text)) => excerpt(mention, text, room),
        };
        if let Standing::Ready { content, cut } = &reference.standing {
            attached += 1;
            room = if *cut { 0 } else { room.saturating_sub(content.chars().count()) };
        }
        listed.push(reference);
    }
    listed
}

fn excerpt(mention: &Mention, text: &str, room: usize) -> Reference {
    // The gateway refuses a message with a null in it.
    let text = text.trim_start_matches('\u{feff}').replace('\0', "\u{fffd}");
    let total = text.lines().count();
    let (first, last) = mention.lines.clone().map_or((1, total), |lines| lines.into_inner());
    if first > total.max(1) {
        let reason = Text::ReferencePastEnd.with(&[("lines", &total.to_string())]);
        return Reference { label: mention.path.clone(), standing: Standing::Left(reason) };
    }
    let wanted = text.lines().take(last).skip(first - 1).collect::<Vec<_>>().join("\n");
    let over = wanted.char_indices().nth(room).and_then(|(at, _)| wanted.get(..at));
    let content = over.map_or(wanted.as_str(), |start| start.rsplit_once('\n').map_or(start, |(whole, _)| whole));
    let last = first + content.matches('\n').count();
    let label = match over {
        None if first == 1 && last >= total => mention.path.clone(),
        None => format!("{}, lines {first}-{last} of {total}", mention.path),
        Some(_) => format!("{}, lines {first}-{last} of {total}, cut short", mention.path),
    };
    Reference { label, standing: Standing::Ready { content: content.into(), cut: over.is_some() } }
}

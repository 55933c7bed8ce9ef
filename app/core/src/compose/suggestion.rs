//! What the text at the caret may be completed to.

use super::{Mention, Place, SlashCommand, mention};
use std::ops::Range;

const MOST_FILES: usize = 50;

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Suggestion {
    pub label: String,
    pub arguments: String,
    pub hint: String,
    /// The bytes of the draft that `text` replaces.
    pub span: Range<usize>,
    pub text: String,
    /// It is all typed already, so Enter sends.
    pub is_typed: bool,
}

/// Only a draft that is one line and starts with a slash has any. What is typed in full comes first.
pub fn commands<'a>(draft: &str, known: impl Iterator<Item = &'a SlashCommand>) -> Vec<Suggestion> {
    if !draft.starts_with('/') || draft.contains('\n') || draft.len() > 200 {
        return vec![];
    }
    let typed = draft.to_lowercase();
    let suggest = |label: String, arguments: &str, hint: &str| Suggestion {
        is_typed: label.to_lowercase() == typed.trim_end(),
        text: format!("{label} "),
        span: 0..draft.len(),
        arguments: arguments.into(),
        hint: hint.into(),
        label,
    };
    let mut found = Vec::new();
    for command in known {
        let begun = |name: &&String| name.to_lowercase().starts_with(&typed) || **name == typed.trim_end();
        let exact = command.names.iter().find(|name| **name == typed.trim_end());
        if let Some(name) = exact.or(command.names.iter().find(begun)) {
            found.push(suggest(name.clone(), &command.arguments, &command.description));
        }
        if let Some((name, _)) =
            typed.split_once(' ').filter(|(name, _)| command.names.iter().any(|known| known == name))
        {
            let whole = command.choices.iter().map(|choice| format!("{name} {choice}"));
            found.extend(whole.filter(|whole| begun(&whole)).map(|whole| suggest(whole, "", "")));
        }
    }
    found.sort_by_key(|suggestion| !suggestion.is_typed);
    found
}

/// `places` may have been listed for a shorter path, so they are sifted again.
pub fn files(at: &Mention, places: &[Place]) -> Vec<Suggestion> {
    let typed = at.path.to_lowercase();
    let fitting = places.iter().filter(|place| at.lines.is_none() && place.path.to_lowercase().contains(&typed));
    let suggest = |place: &Place| {
        let label = if place.is_folder { format!("{}/", place.path) } else { place.path.clone() };
        // A folder is left open, to go on into.
        let text = mention::written(&label) + if place.is_folder { "" } else { " " };
        Suggestion {
            is_typed: label == at.path,
            span: at.span.clone(),
            arguments: String::new(),
            hint: String::new(),
            label,
            text,
        }
    };
    let mut found: Vec<_> = fitting.take(MOST_FILES).map(suggest).collect();
    found.sort_by_key(|suggestion| !suggestion.is_typed);
    found
}

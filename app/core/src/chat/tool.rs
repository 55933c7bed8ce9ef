//! A tool call, and the words that describe it.

use crate::gateway::json::{self, Fields};
use serde_json::Value;
use std::rc::Rc;

const SUMMARY_CHARS: usize = 160;
/// The arguments that say most about a call, best first.
const TELLING: [&str; 10] =
    ["command", "path", "file_path", "url", "query", "pattern", "task", "action", "name", "message"];

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Tool {
    pub call: Rc<str>,
    pub name: Rc<str>,
    /// JSON, or empty.
    pub arguments: Rc<str>,
    pub output: Rc<str>,
    pub state: ToolState,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum ToolState {
    Running,
    Done,
    Failed,
    /// Its run ended and left no result.
    Unknown,
}

impl ToolState {
    pub(super) fn ended(failed: bool) -> Self {
        if failed { Self::Failed } else { Self::Done }
    }
}

impl Tool {
    pub(super) fn new(call: Rc<str>, name: Rc<str>, arguments: Rc<str>) -> Self {
        Self { call, name, arguments, output: Rc::default(), state: ToolState::Unknown }
    }
}

/// One line for the folded row.
pub fn summary(arguments: &str) -> String {
    let arguments = json::parse(arguments).unwrap_or_default();
    let any = || arguments.as_object()?.values().find_map(Value::as_str);
    let telling = TELLING.iter().find_map(|name| arguments.text(name)).or_else(any).unwrap_or_default();
    telling.split_whitespace().flat_map(|word| [" ", word]).skip(1).flat_map(str::chars).take(SUMMARY_CHARS).collect()
}

/// The arguments as names and plain values, so that a script reads as a script and not as escapes.
pub fn fields(arguments: &str) -> Vec<(String, String)> {
    let plain = |value: Value| if let Value::String(text) = value { text } else { value.to_string() };
    match json::parse(arguments) {
        Some(Value::Object(fields)) => fields.into_iter().map(|(name, value)| (name, plain(value))).collect(),
        Some(other) => vec![(String::new(), plain(other))],
        None => vec![],
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_call_is_summed_up_by_its_most_telling_argument() {
        assert_eq!(summary(r#"{"background":"no","command":"ls\n  -la"}"#), "ls -la");
        assert_eq!(summary(r#"{"count":2,"city":"Oslo"}"#), "Oslo");
        assert_eq!(summary(""), "");
    }

    #[test]
    fn arguments_are_shown_without_escapes() {
        assert_eq!(fields(r#"{"a":"x\ny","b":[1]}"#), [("a".into(), "x\ny".into()), ("b".into(), "[1]".into())]);
    }
}

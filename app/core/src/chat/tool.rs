//! A tool call, and the words that describe it.

use super::media::File;
use crate::{
    Millis,
    gateway::json::{self, Fields},
    text::Text,
};
use serde_json::Value;
use std::rc::Rc;

/// How the gateway's patches name their files: to add, to change and to delete.
pub(super) const PATCH_HEADINGS: [&str; 3] = ["*** Add File: ", "*** Update File: ", "*** Delete File: "];
const SUMMARY_CHARS: usize = 160;
/// The arguments that say most about a call, best first.
const TELLING: [&str; 11] =
    ["command", "path", "file_path", "url", "query", "pattern", "task", "action", "name", "message", "id"];

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Tool {
    pub call: Rc<str>,
    pub name: Rc<str>,
    /// JSON, or empty.
    pub arguments: Rc<str>,
    pub output: Rc<str>,
    pub state: ToolState,
    /// The call that made this one.
    pub parent: Option<Rc<str>>,
    pub started: Option<Millis>,
    pub ended: Option<Millis>,
    /// What it changed in a file, as the gateway's numbered lines.
    pub diff: Option<Rc<str>>,
    pub files: Vec<File>,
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

/// Tools whose calls have a form of their own. Other runtimes capitalise the same names.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    Read,
    Edit,
    Write,
    Patch,
    Other,
}

/// What the folded row says.
#[derive(Debug, PartialEq, Eq)]
pub struct Headline {
    pub gist: String,
    /// How many lines were added and removed.
    pub changes: Option<(usize, usize)>,
}

impl Tool {
    pub fn new(call: Rc<str>, name: Rc<str>) -> Self {
        let (arguments, output, state) = (Rc::default(), Rc::default(), ToolState::Unknown);
        Self {
            call,
            name,
            arguments,
            output,
            state,
            parent: None,
            started: None,
            ended: None,
            diff: None,
            files: vec![],
        }
    }

    pub fn kind(&self) -> Kind {
        match &*self.name {
            "read" | "Read" => Kind::Read,
            "edit" | "Edit" => Kind::Edit,
            "write" | "Write" => Kind::Write,
            "apply_patch" => Kind::Patch,
            _ => Kind::Other,
        }
    }

    pub fn duration(&self) -> Option<Millis> {
        self.ended?.checked_sub(self.started?)
    }

    /// The gateway does not count a command that ends badly as a failed call; it only adds this line.
    pub fn exit_code(&self) -> Option<&str> {
        let last = self.output.strip_suffix(')').filter(|_| &*self.name == "exec")?;
        let code = last.trim_end_matches(|c: char| c.is_ascii_digit());
        last.strip_prefix(code).filter(|_| code.ends_with("(Command exited with code "))
    }

    pub fn went_wrong(&self) -> bool {
        self.state == ToolState::Failed || self.exit_code().is_some()
    }

    pub fn headline(&self) -> Headline {
        let arguments = json::parse(&self.arguments).unwrap_or_default();
        let patch = arguments.text("input").filter(|_| self.kind() == Kind::Patch);
        let count =
            |diff: &str| ['+', '-'].map(|sign| diff.lines().filter(|line| line.starts_with(sign)).count()).into();
        let changes = self.diff.as_deref().or(patch).filter(|_| self.state == ToolState::Done).map(count);
        Headline { gist: patch.map_or_else(|| gist(&arguments), patched_files), changes }
    }
}

/// One line for the folded row.
pub fn summary(arguments: &str) -> String {
    gist(&json::parse(arguments).unwrap_or_default())
}

fn gist(arguments: &Value) -> String {
    let any = || arguments.as_object()?.values().find_map(Value::as_str);
    one_line(TELLING.iter().find_map(|name| arguments.text(name)).or_else(any).unwrap_or_default())
}

fn patched_files(patch: &str) -> String {
    let paths = patch.lines().filter_map(|line| PATCH_HEADINGS.iter().find_map(|heading| line.strip_prefix(heading)));
    one_line(&paths.collect::<Vec<_>>().join(", "))
}

fn one_line(text: &str) -> String {
    text.split_whitespace().flat_map(|word| [" ", word]).skip(1).flat_map(str::chars).take(SUMMARY_CHARS).collect()
}

/// A length of time, as exactly as is of interest.
pub fn duration_words(time: Millis) -> String {
    let (style, large, small) = match time {
        ..1000 => (Text::TookMilliseconds, time, 0),
        1000..60_000 => (Text::TookSeconds, time / 1000, time / 100 % 10),
        _ => (Text::TookMinutes, time / 60_000, time / 1000 % 60),
    };
    style.with(&[("large", &large.to_string()), ("small", &small.to_string())])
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
    fn a_patch_is_summed_up_by_its_files_and_counted_once_it_is_applied() {
        let arguments =
            r#"{"input":"*** Begin Patch\n*** Add File: a\n+1\n*** Update File: b\n@@\n-2\n+3\n*** End Patch"}"#;
        let tool = Tool { arguments: arguments.into(), ..Tool::new("c".into(), "apply_patch".into()) };
        assert_eq!(tool.headline(), Headline { gist: "a, b".into(), changes: None });
        assert_eq!(Tool { state: ToolState::Done, ..tool }.headline().changes, Some((2, 1)));
    }

    #[test]
    fn only_the_gateways_last_line_gives_an_exit_code() {
        let ran = |output: &str| Tool { output: output.into(), ..Tool::new("c".into(), "exec".into()) };
        assert_eq!(ran("a\n\n(Command exited with code 127)").exit_code(), Some("127"));
        assert_eq!(ran("(Command exited with code 1)\nwas logged (2)").exit_code(), None);
    }

    #[test]
    fn durations_are_short() {
        assert_eq!([999, 1000, 59_999, 125_000].map(duration_words), ["999 ms", "1.0 s", "59.9 s", "2 min 5 s"]);
    }

    #[test]
    fn arguments_are_shown_without_escapes() {
        assert_eq!(fields(r#"{"a":"x\ny","b":[1]}"#), [("a".into(), "x\ny".into()), ("b".into(), "[1]".into())]);
    }
}

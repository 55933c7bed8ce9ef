//! Changes to an agent's workspace. The gateway has no methods for them, so `ops.cjs` makes them on its machine.

use super::path;
use crate::{
    gateway::{
        Call, Failure,
        json::{self, Fields},
    },
    host::{self, Command},
    ids::AgentId,
    routine::Port,
    text::Text,
};
use base64::{Engine, prelude::BASE64_STANDARD};
use miniz_oxide::inflate::decompress_to_vec_with_limit;
use serde_json::{Value, json};

const SCRIPT: &str = include_str!("ops.cjs");
const SECONDS: u64 = 120;
const OUTPUT_BYTES: usize = 4 << 20;
const ANSWER_BYTES: usize = 64 << 20;

/// Paths are from the workspace, and never lead through a symlink. Missing folders are made, the workspace too.
/// Each method takes `self`, so that its future can be handed to a routine. After a change, even one that failed,
/// tell [`Changes`](super::Changes).
#[derive(Clone)]
pub struct Workspace {
    pub(super) port: Port,
    pub(super) agent: AgentId,
}

/// Whether a change failed because its name was in use.
pub fn is_taken(failure: &Failure) -> bool {
    failure.kind() == "EEXIST"
}

impl Workspace {
    pub fn new(port: &Port, agent: &AgentId) -> Self {
        Self { port: port.clone(), agent: agent.clone() }
    }

    /// Makes a file, whole or not at all. It never replaces one: see [`is_taken`].
    pub async fn create(self, path: String, content: Vec<u8>) -> Result<(), Failure> {
        admit(&path)?;
        self.change("create", json!({ "path": path, "base64": BASE64_STANDARD.encode(content) })).await.map(drop)
    }

    pub async fn create_folder(self, path: String) -> Result<(), Failure> {
        admit(&path)?;
        self.change("createFolder", json!({ "path": path })).await.map(drop)
    }

    /// Renames or moves a file or a folder. It never replaces one.
    pub async fn rename(self, from: String, to: String) -> Result<(), Failure> {
        admit(&to)?;
        self.restore(from, to).await
    }

    /// The same, to a path that it had before, which may be one that no new file can have.
    pub async fn restore(self, from: String, to: String) -> Result<(), Failure> {
        if path::is_within(&to, &from) {
            return Err(Failure::saying(Text::FilesIntoItself.get()));
        }
        self.change("rename", json!({ "from": from, "to": to })).await.map(drop)
    }

    /// Moves it to the trash, and gives its path there. To undo that, `restore` it.
    pub async fn remove(self, path: String) -> Result<String, Failure> {
        let now_at = self.change("remove", json!({ "path": path })).await?;
        Ok(now_at.as_str().unwrap_or_default().into())
    }

    /// Deletes for good the trash, or something in it.
    pub async fn erase(self, path: String) -> Result<(), Failure> {
        self.change("erase", json!({ "path": path })).await.map(drop)
    }

    /// The workspace's own path on the gateway's machine.
    pub async fn root(self) -> Result<String, Failure> {
        let listed = self.port.call(Call::new("agents.files.list", json!({ "agentId": self.agent }))).await?;
        listed.read("workspace").ok_or_else(|| Failure::saying(Text::FilesNoWorkspace.get()))
    }

    pub(super) async fn change(&self, deed: &str, request: Value) -> Result<Value, Failure> {
        self.perform(deed, request, false).await
    }

    pub(super) async fn perform(&self, deed: &str, request: Value, background: bool) -> Result<Value, Failure> {
        let root = self.clone().root().await?;
        let input = json!({ "root": root, "trash": path::TRASH, "deed": deed, "request": request });
        let node = Command::node(SCRIPT, input.to_string());
        let command = Command { seconds: SECONDS, output_bytes: OUTPUT_BYTES, background, ..node };
        let output = host::run(&self.port, command).await?;
        let garbled = || {
            let start: String = output.text.chars().take(200).collect();
            Failure::saying(Text::HostFailed.with(&[("cause", &start)]))
        };
        result(&unpack(&output.text).ok_or_else(garbled)?)
    }
}

pub(super) fn admit(path: &str) -> Result<(), Failure> {
    path::objection(path).map_or(Ok(()), |words| Err(Failure::saying(words.get())))
}

/// Whatever else Node prints is on lines of its own.
fn unpack(output: &str) -> Option<Value> {
    let packed = BASE64_STANDARD.decode(output.lines().find_map(|line| line.strip_prefix("answer "))?).ok()?;
    json::parse(str::from_utf8(&decompress_to_vec_with_limit(&packed, ANSWER_BYTES).ok()?).ok()?)
}

pub(super) fn result(answer: &Value) -> Result<Value, Failure> {
    let Some(code) = answer.text("error") else { return Ok(answer.field("value").clone()) };
    let words = match code {
        "EEXIST" | "ENOTEMPTY" => Text::FilesTaken,
        "ENOENT" => Text::FilesGone,
        "ENOTDIR" => Text::FilesNotFolder,
        "ELOOP" => Text::FilesThroughLink,
        "OUTSIDE" => Text::FilesOutside,
        "EACCES" | "EPERM" | "EROFS" => Text::FilesForbidden,
        "ENOSPC" | "EDQUOT" => Text::FilesDiskFull,
        "ENAMETOOLONG" => Text::FilesNameTooLong,
        _ => Text::FilesFault,
    };
    let message = words.with(&[("path", answer.text("path").unwrap_or_default()), ("code", code)]);
    Err(Failure::Rejected { message, details: json!({ "type": code }) })
}

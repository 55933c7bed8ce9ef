//! Reads a file of an agent's workspace, and saves it only if it is still what was read. Text is exact here: it has
//! its own line ends and byte-order mark. The gateway follows no link in either direction.

use crate::{
    files::Workspace,
    gateway::{Call, Failure, json::Fields},
    ids::AgentId,
    persona::Inset,
    routine::Port,
    text::Text,
};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use sha2::{Digest, Sha256};
use std::rc::Rc;

/// The gateway has methods of their own for these, which need neither a session nor a workspace folder.
const OWN_FILES: [&str; 6] = ["AGENTS.md", "BOOTSTRAP.md", "IDENTITY.md", "MEMORY.md", "SOUL.md", "USER.md"];
const LARGEST_OWN: u64 = 2 << 20;
const LARGEST: u64 = 256 << 10;
/// A save goes through a session that works in the agent's folder. The second is for a main session that does not.
const SESSIONS: [&str; 2] = ["main", "files"];

#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct File {
    pub agent: AgentId,
    /// From the workspace, with `/` between names.
    pub path: String,
    /// With this, the path only names the text.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub part: Option<Inset>,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub enum Content {
    Text(Rc<str>),
    /// As a `data:` address.
    Image(Rc<str>),
    /// A link counts as missing too.
    Missing,
    /// Binary, or text that is not UTF-8.
    NotText,
    TooLarge {
        size: u64,
        limit: u64,
    },
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Saved {
    Done,
    /// Nothing was written, since the file is now this.
    Changed(Content),
}

impl File {
    pub fn new(agent: &AgentId, path: &str) -> Self {
        Self { agent: agent.clone(), path: path.into(), part: None }
    }

    pub fn name(&self) -> &str {
        self.path.rsplit('/').next().unwrap_or_default()
    }

    /// The most bytes of text that can be read or saved.
    pub fn limit(&self) -> u64 {
        if self.is_own() { LARGEST_OWN } else { LARGEST }
    }

    fn is_own(&self) -> bool {
        OWN_FILES.contains(&self.path.as_str())
    }

    fn check(&self) -> Result<(), Failure> {
        if self.path.split('/').any(|name| matches!(name, "" | "." | "..")) {
            return Err(Failure::saying(Text::EditorOutside.get()));
        }
        // The gateway would take it for a separator, and open another file.
        if self.path.contains('\\') { Err(Failure::saying(Text::EditorBackslash.get())) } else { Ok(()) }
    }
}

impl Content {
    pub fn text(&self) -> Option<&Rc<str>> {
        if let Self::Text(text) = self { Some(text) } else { None }
    }

    /// Whether it is this text or, for `None`, no file.
    pub fn is(&self, text: Option<&str>) -> bool {
        text.map_or(*self == Self::Missing, |text| self.text().is_some_and(|own| **own == *text))
    }
}

pub async fn read(port: &Port, file: &File) -> Result<Content, Failure> {
    file.check()?;
    if let Some(part) = file.part {
        return part.read(port, &file.agent).await;
    }
    if file.is_own() {
        return read_own(port, file).await;
    }
    match port.call(Call::new("agents.workspace.get", json!({ "agentId": file.agent, "path": file.path }))).await {
        Ok(reply) => {
            let found = reply.field("file");
            let content = found.field("content").as_str().unwrap_or_default();
            Ok(match (found.text("encoding"), found.text("mimeType")) {
                (Some("base64"), Some(kind)) => Content::Image(format!("data:{kind};base64,{content}").into()),
                _ => whole_text(found),
            })
        }
        Err(failure) => match failure.kind() {
            "workspace_file_not_found" => Ok(Content::Missing),
            "workspace_file_unsupported" => Ok(Content::NotText),
            "workspace_file_too_large" => {
                let count = |name| details(&failure).count(name).unwrap_or(LARGEST);
                Ok(Content::TooLarge { size: count("size"), limit: count("maxBytes") })
            }
            _ => Err(failure),
        },
    }
}

async fn read_own(port: &Port, file: &File) -> Result<Content, Failure> {
    let reply = port.call(Call::new("agents.files.get", json!({ "agentId": file.agent, "name": file.path }))).await?;
    let found = reply.field("file");
    Ok(match found.count("size") {
        _ if found.flag("missing") => Content::Missing,
        Some(size) if size > LARGEST_OWN => Content::TooLarge { size, limit: LARGEST_OWN },
        _ => whole_text(found),
    })
}

/// `agents.files.get` replaces bytes that are not UTF-8 and does not say so, but its size and hash give it away.
fn whole_text(found: &Value) -> Content {
    let is_whole = |text: &&str| {
        found.count("size").is_none_or(|size| size == text.len() as u64)
            && found.text("hash").is_none_or(|stated| stated == hash(text))
            && !text.contains('\0')
    };
    found.field("content").as_str().filter(is_whole).map_or(Content::NotText, |text| Content::Text(text.into()))
}

/// Writes `text` if the file still holds `base` or, for `None`, does not exist. After `Failure::Disconnected` it may
/// have been written, and the same call again is safe.
pub async fn save(port: &Port, file: &File, base: Option<&str>, text: &str) -> Result<Saved, Failure> {
    file.check()?;
    if text.len() as u64 > file.limit() {
        let [size, limit] = [text.len() as u64, file.limit()].map(|bytes| bytes.div_ceil(1024).to_string());
        return Err(Failure::saying(Text::EditorTextTooLarge.with(&[("size", &size), ("limit", &limit)])));
    }
    if text.contains('\0') {
        return Err(Failure::saying(Text::EditorNul.get()));
    }
    if let Some(part) = file.part {
        return part.save(port, &file.agent, base, text).await;
    }
    // Looking first spares a session for a file that is gone, and is the only check that a new own file gets.
    if let Some(outcome) = overtaken(port, file, base, text).await? {
        return Ok(outcome);
    }
    let written = match base {
        _ if file.is_own() => {
            let params = json!({ "agentId": file.agent, "name": file.path, "content": text });
            port.call(Call::new("agents.files.set", params).with("expectedHash", base.map(hash))).await.map(drop)
        }
        Some(base) => replace(port, file, base, text).await,
        None => Workspace::new(port, &file.agent).create(file.path.clone(), text.into()).await,
    };
    match written {
        Ok(()) => Ok(Saved::Done),
        Err(failure) => overtaken(port, file, base, text).await?.ok_or(failure),
    }
}

/// How the save ends, if the file is no longer `base`.
async fn overtaken(port: &Port, file: &File, base: Option<&str>, text: &str) -> Result<Option<Saved>, Failure> {
    Ok(match read(port, file).await? {
        found if found.is(Some(text)) => Some(Saved::Done),
        found if found.is(base) => None,
        found => Some(Saved::Changed(found)),
    })
}

async fn replace(port: &Port, file: &File, base: &str, text: &str) -> Result<(), Failure> {
    let listing = port.call(Call::new("agents.files.list", json!({ "agentId": file.agent }))).await?;
    // A whole path cannot be taken for a file of another folder, nor lose a leading `@` or `~`.
    let path = format!("{}/{}", listing.text("workspace").unwrap_or("."), file.path);
    for name in SESSIONS {
        let session = format!("agent:{}:{name}", file.agent);
        for is_made in [false, true] {
            if is_made {
                port.call(Call::new("sessions.create", json!({ "key": session }))).await?;
            }
            let params = json!({ "sessionKey": session, "path": path, "content": text, "expectedHash": hash(base) });
            match port.call(Call::new("sessions.files.set", params)).await {
                Err(failure) if failure.kind() == "session_file_not_found" => {}
                outcome => return outcome.map(drop),
            }
            if !read(port, file).await?.is(Some(base)) {
                return Err(Failure::saying(Text::EditorUnreachable.get()));
            }
        }
    }
    Err(Failure::saying(Text::EditorUnreachable.get()))
}

pub(super) fn hash(text: &str) -> String {
    Sha256::digest(text).iter().map(|byte| format!("{byte:02x}")).collect()
}

fn details(failure: &Failure) -> &Value {
    if let Failure::Rejected { details, .. } = failure { details } else { &Value::Null }
}

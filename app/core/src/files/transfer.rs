//! Uploads and downloads.

use super::{Workspace, ops, path};
use crate::{
    compose::admission::size_of,
    gateway::{Call, Failure, json::Fields},
    ids::SessionKey,
    text::Text,
};
use base64::{Engine, prelude::BASE64_STANDARD};
use serde_json::json;

/// A file up to this size travels within the command. A larger one is staged through a terminal, in pieces.
pub const INLINE_BYTES: u64 = 256 << 10;
const INLINE_BYTES_A_BATCH: u64 = 1 << 20;
pub const PIECE_BYTES: u64 = 4 << 20;
/// The gateway stages at most 64 pieces and 256 MiB, for all its users.
const MOST_PIECES: u64 = 50;
const FILES_A_BATCH: usize = 200;
pub const MOST_FILES: usize = 1000;

/// What becomes of a file whose name is in use.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Clash {
    /// The new one gets a number.
    KeepBoth,
    /// The old one goes to the trash.
    Replace,
}

pub struct Parcel {
    pub path: String,
    pub clash: Clash,
    pub content: Content,
}

pub enum Content {
    Bytes(Vec<u8>),
    /// Paths on the gateway's machine.
    Staged(Vec<String>),
}

pub enum Download {
    Bytes(Vec<u8>),
    /// The gateway's route for media serves it, by this whole path.
    Served(String),
}

/// Why a file cannot be uploaded, if so.
pub fn objection(path: &str, bytes: u64) -> Option<String> {
    let limit = MOST_PIECES * PIECE_BYTES;
    let too_large = || Text::FilesTooLarge.with(&[("size", &size_of(bytes)), ("limit", &size_of(limit))]);
    path::objection(path).map(|words| words.get().into()).or_else(|| (bytes > limit).then(too_large))
}

/// How many of the files with these sizes, from the first, go in one command. At least one does.
pub fn batch(sizes: impl Iterator<Item = u64>) -> usize {
    let (mut inline, mut pieces) = (0, 0);
    let fits = |bytes: &u64| {
        match *bytes {
            ..=INLINE_BYTES => inline += bytes,
            _ => pieces += bytes.div_ceil(PIECE_BYTES),
        }
        inline <= INLINE_BYTES_A_BATCH && pieces <= MOST_PIECES
    };
    sizes.take(FILES_A_BATCH).take_while(fits).count().max(1)
}

/// A terminal into which nothing is typed. It is the gateway's only way to take a large file.
#[derive(Clone)]
pub struct Dock {
    workspace: Workspace,
    terminal: String,
}

impl Dock {
    /// Gives the piece's path on the gateway's machine.
    pub async fn stage(self, piece: Vec<u8>) -> Result<String, Failure> {
        let params =
            json!({ "sessionId": self.terminal, "name": "piece", "contentBase64": BASE64_STANDARD.encode(piece) });
        Ok(self.workspace.port.call(Call::new("terminal.upload", params)).await?.read("path").unwrap_or_default())
    }

    /// If this fails, the gateway closes it some minutes after the socket.
    pub async fn close(self) {
        _ = self.workspace.port.call(Call::new("terminal.close", json!({ "sessionId": self.terminal }))).await;
    }
}

impl Workspace {
    pub async fn dock(self) -> Result<Dock, Failure> {
        let params = json!({ "agentId": self.agent, "cols": 80, "rows": 24 });
        match self.port.call(Call::new("terminal.open", params)).await {
            Ok(reply) => Ok(Dock { workspace: self, terminal: reply.read("sessionId").unwrap_or_default() }),
            Err(Failure::Disconnected) => Err(Failure::Disconnected),
            Err(failure) => Err(Failure::saying(Text::FilesNoTerminal.with(&[("cause", failure.message())]))),
        }
    }

    /// Gives the path that each parcel got, or why it got none. `spare` pieces, of files that failed, are deleted.
    pub async fn upload(self, parcels: Vec<Parcel>, spare: Vec<String>) -> Vec<Result<String, Failure>> {
        let file = |Parcel { path, clash, content }: &Parcel| {
            let clash = if *clash == Clash::Replace { "replace" } else { "keep" };
            match content {
                Content::Bytes(bytes) => {
                    json!({ "path": path, "clash": clash, "base64": BASE64_STANDARD.encode(bytes) })
                }
                Content::Staged(pieces) => json!({ "path": path, "clash": clash, "staged": pieces }),
            }
        };
        let files: Vec<_> = parcels.iter().map(file).collect();
        let answer = self.change("upload", json!({ "files": files, "spare": spare })).await;
        let outcome = |place: usize| {
            let own = answer.as_ref().map_err(Failure::clone)?.get(place);
            let given = ops::result(own.ok_or_else(|| Failure::saying(Text::HostSilent.get()))?)?;
            Ok(given.as_str().unwrap_or_default().to_owned())
        };
        (0..parcels.len()).map(outcome).collect()
    }

    /// The route for media serves only for a session that exists, so `unmade` is made if that route is needed.
    pub async fn download(self, path: String, unmade: Option<SessionKey>) -> Result<Download, Failure> {
        ops::admit(&path)?;
        match self.port.call(Call::new("agents.workspace.get", json!({ "agentId": self.agent, "path": path }))).await {
            Ok(reply) => {
                let file = reply.field("file");
                let content = file.text("content").unwrap_or_default();
                let decoded = (file.text("encoding") == Some("base64")).then(|| BASE64_STANDARD.decode(content));
                let bytes = decoded.unwrap_or_else(|| Ok(content.into()));
                bytes.map(Download::Bytes).map_err(|_| Failure::saying(Text::MediaUnreadable.get()))
            }
            // Either refusal shows that it is a real file inside the workspace, which that route would not check.
            Err(failure) if matches!(failure.kind(), "workspace_file_too_large" | "workspace_file_unsupported") => {
                if path.trim_end() != path {
                    return Err(Failure::saying(Text::FilesNameEndsBlank.get()));
                }
                if let Some(session) = unmade {
                    self.port.call(Call::new("sessions.create", json!({ "key": session }))).await?;
                }
                Ok(Download::Served(format!("{}/{path}", self.root().await?)))
            }
            Err(failure) if failure.kind() == "workspace_file_not_found" => {
                Err(Failure::saying(Text::FilesGone.with(&[("path", &path)])))
            }
            Err(failure) => Err(failure),
        }
    }
}

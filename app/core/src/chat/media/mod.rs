//! The files of a chat. This is also the form in which they are cached: a reference, and no ticket.

mod access;
mod mention;

pub use access::{Access, Found, Plan, Trouble};
pub(crate) use mention::split_mentions;

use crate::gateway::json::Fields;
use serde::{Deserialize, Serialize};
use serde_json::Value;
use std::rc::Rc;

const MANAGED_PATH: &str = "/api/chat/media/outgoing/";
const EXTENSIONS: [(Kind, &str); 3] = [
    (Kind::Image, "png jpg jpeg gif webp avif bmp svg"),
    (Kind::Audio, "mp3 wav ogg oga opus m4a aac flac"),
    (Kind::Video, "mp4 m4v webm mov ogv"),
];

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct File {
    pub name: Rc<str>,
    pub kind: Kind,
    pub source: Source,
    pub bytes: Option<u64>,
    /// Width and height.
    pub pixels: Option<(u64, u64)>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Kind {
    Image,
    Audio,
    Video,
    Other,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Source {
    /// A path on the gateway's machine, or an upload's `media://` address.
    Path(Rc<str>),
    /// A copy that the gateway keeps, and serves at `path`.
    Managed {
        path: Rc<str>,
        artifact: Option<Rc<str>>,
    },
    /// Bytes within the transcript, which `artifacts.download` gives.
    Artifact(Rc<str>),
    /// A `data:` address.
    Inline(Rc<str>),
    /// On another site.
    Web(Rc<str>),
    /// The gateway did not attach it, and gave this code.
    Rejected(Rc<str>),
    Unknown,
}

impl Source {
    fn at(address: &str, artifact: Option<Rc<str>>) -> Self {
        let has_scheme = |scheme: &str| address.get(..scheme.len()).is_some_and(|own| own.eq_ignore_ascii_case(scheme));
        if address.starts_with(MANAGED_PATH) {
            Self::Managed { path: address.into(), artifact }
        } else if has_scheme("https://") || has_scheme("http://") {
            Self::Web(address.into())
        } else if has_scheme("data:") {
            Self::Inline(address.into())
        } else {
            Self::Path(address.into())
        }
    }

    /// Whether it may be no more than what a `MEDIA:` line said.
    pub(crate) fn is_mention(&self) -> bool {
        matches!(self, Self::Path(_) | Self::Web(_))
    }
}

impl File {
    pub fn at(address: &str) -> Self {
        match Source::at(address, None) {
            source @ Source::Inline(_) => {
                let label = address.split([':', ',']).nth(1);
                Self::new(&name_for(label), label, source)
            }
            source => Self::new(name_in(address), None, source),
        }
    }

    pub(super) fn only_named(name: &str) -> Self {
        Self::new(name, None, Source::Unknown)
    }

    /// `label` is a media type, or the first half of one.
    fn new(name: &str, label: Option<&str>, source: Source) -> Self {
        let extension = name.rsplit_once('.').unwrap_or_default().1;
        let kind = match label.and_then(|label| label.split('/').next()) {
            Some("image") => Kind::Image,
            Some("audio") => Kind::Audio,
            Some("video") => Kind::Video,
            _ => {
                let is_listed = |list: &str| list.split(' ').any(|known| known.eq_ignore_ascii_case(extension));
                EXTENSIONS.iter().find(|(_, list)| is_listed(list)).map_or(Kind::Other, |(kind, _)| *kind)
            }
        };
        Self { name: name.into(), kind, source, bytes: None, pixels: None }
    }

    /// The uploads of a row, or else the files among its blocks.
    pub(crate) fn read_all(row: &Value) -> Vec<Self> {
        let uploads = row.field("__openclaw").list("media");
        let is_file = |block: &&Value| {
            let kinds = ["image", "audio", "video", "file", "attachment", "attachment_error"];
            uploads.is_empty() && block.text("type").is_some_and(|kind| kinds.contains(&kind))
        };
        uploads.iter().chain(row.list("content").iter().filter(is_file)).map(Self::read).collect()
    }

    fn read(block: &Value) -> Self {
        let file = block.get("attachment").unwrap_or(block);
        let first = |names: &[&str]| names.iter().find_map(|name| file.text(name).or(file.field("source").text(name)));
        let media_type = first(&["mimeType", "contentType", "media_type"]);
        let address = first(&["url", "path"]);
        let source = match (address, file.read("artifactId"), first(&["data"])) {
            _ if block.text("type") == Some("attachment_error") => {
                Source::Rejected(file.read("code").unwrap_or_default())
            }
            (Some(address), artifact, _) => Source::at(address, artifact),
            (_, _, Some(data)) => Source::Inline(data_address(media_type, data).into()),
            (_, Some(artifact), _) => Source::Artifact(artifact),
            _ => Source::Unknown,
        };
        let label = media_type.or(first(&["kind", "type"]));
        // The gateway keeps no name for an uploaded image, only an id.
        let in_address = address.filter(|address| source.is_mention() && !address.starts_with("media://")).map(name_in);
        let name = first(&["fileName", "label", "alt"]).or(in_address).map_or_else(|| name_for(label), String::from);
        Self {
            bytes: file.count("sizeBytes").or(file.count("bytes")),
            pixels: file.count("width").zip(file.count("height")).filter(|(width, height)| *width.min(height) > 0),
            ..Self::new(&name, label, source)
        }
    }

    /// About how many bytes it takes in the cache.
    pub(crate) fn weight(&self) -> usize {
        self.name.len() + if let Source::Inline(data) = &self.source { data.len() } else { 0 }
    }
}

fn name_in(address: &str) -> &str {
    let path = if address.contains("://") { address.split(['?', '#']).next().unwrap_or(address) } else { address };
    path.rsplit(['/', '\\']).find(|name| !name.is_empty()).unwrap_or(address)
}

/// For a file that has none: `image.png` for `image/png`.
fn name_for(label: Option<&str>) -> String {
    label
        .and_then(|label| label.split(['+', ';']).next())
        .filter(|kind| !kind.is_empty())
        .unwrap_or("file")
        .replace('/', ".")
}

fn data_address(media_type: Option<&str>, base64: &str) -> String {
    format!("data:{};base64,{base64}", media_type.unwrap_or("application/octet-stream"))
}

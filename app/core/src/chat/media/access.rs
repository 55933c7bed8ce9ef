//! How a browser gets at a file. An `<img>` or a player can send no token, so either the relay adds its own, or the
//! address holds a ticket from the gateway. A token never goes into an address.

use super::{File, MANAGED_PATH, Source, data_address};
use crate::{
    gateway::{
        Call, Failure, Reply,
        json::{self, Fields},
    },
    ids::SessionKey,
    text::Text,
};
use base64::{Engine, prelude::BASE64_STANDARD};
use percent_encoding::{NON_ALPHANUMERIC, utf8_percent_encode};
use serde_json::json;
use std::rc::Rc;

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Access {
    /// The address of its socket.
    pub gateway: Rc<str>,
    pub relayed: bool,
    /// Whether the user typed the token, in which case a relay has none to add.
    pub typed_secret: bool,
    /// The page's.
    pub origin: String,
}

#[derive(Debug, PartialEq)]
pub enum Plan {
    Known(Result<Found, Trouble>),
    /// Fetch this address, and give the answer to `described`.
    Describe(String),
    /// Make this call, and give the reply to `answered`.
    Ask(Call),
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Found {
    pub address: Rc<str>,
    pub bytes: Option<u64>,
    /// The relay does not pass on every type, so this is from the gateway's description.
    pub media_type: Option<String>,
    /// The address is good for a few minutes only.
    pub ticketed: bool,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Trouble {
    Missing,
    Offline,
    /// With the cause and the remedy.
    Refused(String),
    /// It arrived, and the browser cannot show or play it.
    Unreadable,
}

impl Found {
    fn at(address: impl Into<Rc<str>>) -> Self {
        Self { address: address.into(), bytes: None, media_type: None, ticketed: false }
    }

    /// The file itself, if the address holds it.
    pub fn content(&self) -> Option<Vec<u8>> {
        BASE64_STANDARD.decode(self.address.strip_prefix("data:")?.split_once(";base64,")?.1).ok()
    }
}

impl Trouble {
    pub fn words(&self) -> &str {
        match self {
            Self::Missing => Text::MediaMissing.get(),
            Self::Offline => Text::MediaOffline.get(),
            Self::Refused(words) => words,
            Self::Unreadable => Text::MediaUnreadable.get(),
        }
    }

    /// What an answer of the relay or the gateway means, unless it is a success.
    pub fn of_answer(status: u16, body: &str) -> Option<Self> {
        let body = json::parse(body).unwrap_or_default();
        let error = body.field("error");
        Some(match (status, error.text("code").and(error.text("message"))) {
            (200..300, _) => return None,
            (502..=504, _) => Self::Offline,
            (_, Some(relays_words)) => Self::Refused(relays_words.into()),
            (404 | 410, _) => Self::Missing,
            (401 | 403, _) => Self::saying(Text::MediaForbidden),
            _ => Self::Refused(Text::MediaFailed.with(&[("cause", &format!("HTTP {status}"))])),
        })
    }

    fn of_code(code: &str) -> Self {
        match code {
            "file-not-found" | "not-a-file" => Self::Missing,
            "outside-allowed-folders" | "unsupported-media-type" | "blocked-local-file" => {
                Self::saying(Text::MediaOutside)
            }
            "unsupported-format" => Self::saying(Text::MediaUnsupported),
            _ => Self::Refused(Text::MediaFailed.with(&[("cause", code)])),
        }
    }

    fn saying(words: Text) -> Self {
        Self::Refused(words.get().into())
    }
}

impl Access {
    /// Where to fetch a path of the gateway's, which may have a query.
    pub fn address(&self, path: &str) -> String {
        if self.relayed {
            let joint = if path.contains('?') { '&' } else { '?' };
            format!("api/media{path}{joint}target={}", encoded(&self.gateway))
        } else {
            let root = self.gateway.replacen("ws", "http", 1);
            format!("{}{path}", root.strip_suffix("/ws").unwrap_or(&root))
        }
    }

    /// The gateway lets no other origin read its answers, though any may show or play them.
    pub fn can_read(&self, address: &str) -> bool {
        address.starts_with("api/") || address.strip_prefix(&self.origin).is_some_and(|path| path.starts_with('/'))
    }

    fn needs_ticket(&self) -> bool {
        self.typed_secret || !self.relayed
    }

    pub fn plan(&self, session: &SessionKey, file: &File) -> Plan {
        let ask = |id| Plan::Ask(Call::new("artifacts.download", json!({ "sessionKey": session, "artifactId": id })));
        Plan::Known(match &file.source {
            Source::Path(source) => match self.address_of(session, source, "&meta=1") {
                address if self.can_read(&address) => return Plan::Describe(address),
                _ => Err(Trouble::saying(Text::MediaNeedsRelay)),
            },
            Source::Managed { path, .. } if !is_managed(path) => Err(Trouble::Missing),
            Source::Managed { path, .. } if !self.needs_ticket() => Ok(Found::at(self.address(path))),
            Source::Managed { artifact: Some(id), .. } | Source::Artifact(id) => return ask(id),
            Source::Managed { artifact: None, .. } => Err(Trouble::saying(Text::MediaNeedsRelay)),
            Source::Inline(address) | Source::Web(address) => Ok(Found::at(address.clone())),
            Source::Rejected(code) => Err(Trouble::of_code(code)),
            Source::Unknown => Err(Trouble::saying(Text::MediaUnknown)),
        })
    }

    /// `answer` is a status and a body, if there was one.
    pub fn described(
        &self,
        session: &SessionKey,
        file: &File,
        answer: Option<(u16, String)>,
    ) -> Result<Found, Trouble> {
        let (status, body) = answer.ok_or(Trouble::Offline)?;
        Trouble::of_answer(status, &body).map_or(Ok(()), Err)?;
        let (Source::Path(source), Some(meta)) = (&file.source, json::parse(&body)) else {
            return Err(Trouble::Missing);
        };
        if !meta.flag("available") {
            return Err(Trouble::of_code(meta.text("code").unwrap_or("file-not-found")));
        }
        let ticket = meta.text("mediaTicket").filter(|_| self.needs_ticket());
        let query = ticket.map(|ticket| format!("&mediaTicket={}", encoded(ticket))).unwrap_or_default();
        let address = self.address_of(session, source, &query).into();
        Ok(Found {
            address,
            bytes: meta.count("sizeBytes"),
            media_type: meta.read("mimeType"),
            ticketed: ticket.is_some(),
        })
    }

    pub fn answered(&self, reply: Reply) -> Result<Found, Trouble> {
        let reply = reply.map_err(|failure| match failure {
            Failure::Disconnected => Trouble::Offline,
            Failure::Rejected { details, .. } if details.text("type") == Some("artifact_not_found") => Trouble::Missing,
            other => Trouble::Refused(Text::MediaFailed.with(&[("cause", other.message())])),
        })?;
        let artifact = reply.field("artifact");
        let found = match (reply.text("data"), reply.text("url").filter(|path| is_managed(path))) {
            (Some(data), _) => Found::at(data_address(artifact.text("mimeType"), data)),
            (_, Some(path)) => Found { ticketed: true, ..Found::at(self.address(path)) },
            _ => return Err(Trouble::Missing),
        };
        Ok(Found { bytes: artifact.count("sizeBytes"), media_type: artifact.read("mimeType"), ..found })
    }

    fn address_of(&self, session: &SessionKey, source: &str, more: &str) -> String {
        let (source, session) = (encoded(source), encoded(session.as_str()));
        self.address(&format!("/__openclaw__/assistant-media?source={source}&sessionKey={session}{more}"))
    }
}

/// An agent can write any path into a `MEDIA:` line, and a browser would follow `..` out of the route.
fn is_managed(address: &str) -> bool {
    let path = address.split('?').next().unwrap_or(address);
    let is_plain = |c: char| c.is_ascii_graphic() && !matches!(c, '\\' | '#');
    path.starts_with(MANAGED_PATH)
        && address.chars().all(is_plain)
        && !path.to_ascii_lowercase().replace("%2e", ".").contains("..")
}

fn encoded(text: &str) -> String {
    utf8_percent_encode(text, NON_ALPHANUMERIC).to_string()
}

//! A widget's document: what it is, and which other sites it wants.

use super::a2ui::Surfaces;
use crate::{gateway::json::parse, text::Text};
use std::{collections::BTreeSet, rc::Rc};

/// The gateway's own limit.
const LARGEST: usize = 2 << 20;
/// The gateway hands A2UI over as a page that gives these messages to its renderer.
const A2UI_BOOT: &str = "<script>globalThis.openclawA2UIBoot=";
/// The gateway's policy, in the page, admits scripts, styles and fonts from these alone.
const LIBRARY_HOSTS: [&str; 7] = [
    "cdn.jsdelivr.net",
    "cdnjs.cloudflare.com",
    "esm.sh",
    "fonts.bunny.net",
    "fonts.googleapis.com",
    "fonts.gstatic.com",
    "unpkg.com",
];
const MOST_MEDIA_HOSTS: usize = 8;

#[derive(Debug, Clone, PartialEq)]
pub enum Document {
    Page(Rc<Page>),
    Surfaces(Rc<Surfaces>),
}

#[derive(Debug, PartialEq, Eq)]
pub struct Page {
    pub html: String,
    libraries: BTreeSet<String>,
    media: BTreeSet<String>,
    data: BTreeSet<String>,
}

impl Document {
    /// `origins` are those that the gateway has let it fetch from.
    pub fn read(html: &str, origins: &[Rc<str>]) -> Result<Self, String> {
        if html.len() > LARGEST {
            return Err(Text::WidgetTooLarge.get().into());
        }
        let boot = html.split_once(A2UI_BOOT).filter(|(_, rest)| rest.contains("<openclaw-a2ui-host>"));
        match boot.and_then(|(_, rest)| rest.split_once(";</script>")) {
            Some((boot, _)) => {
                let boot = parse(boot).ok_or(Text::SurfaceUnreadable.get())?;
                let messages = boot.get("messages").and_then(|messages| messages.as_array());
                Ok(Self::Surfaces(Surfaces::read(messages.map_or(&[], Vec::as_slice))?.into()))
            }
            None => Ok(Self::Page(Page::new(html, origins).into())),
        }
    }
}

impl Page {
    fn new(html: &str, origins: &[Rc<str>]) -> Self {
        // Each policy in the page names every library host.
        let mut pieces = html.split("http-equiv=\"Content-Security-Policy\"");
        let content = pieces.next().into_iter().chain(pieces.filter_map(|piece| Some(piece.split_once('>')?.1)));
        let named: BTreeSet<&str> =
            content.flat_map(|piece| piece.split("https://").skip(1)).filter_map(host).collect();
        let (mut libraries, others): (BTreeSet<&str>, _) = named.iter().partition(|host| LIBRARY_HOSTS.contains(host));
        if libraries.contains("fonts.googleapis.com") {
            libraries.insert("fonts.gstatic.com");
        }
        let plays = ["<video", "<audio", "new Audio("].iter().any(|sign| html.contains(sign));
        let data = origins.iter().filter_map(|origin| host(origin.strip_prefix("https://")?));
        Self {
            html: html.into(),
            libraries: libraries.into_iter().map(String::from).collect(),
            media: others.into_iter().filter(|_| plays).take(MOST_MEDIA_HOSTS).map(String::from).collect(),
            data: data.map(String::from).collect(),
        }
    }

    /// The sites that it could reach under its policy. It is not run until the user has agreed to them.
    pub fn hosts(&self) -> Vec<String> {
        (&(&self.libraries | &self.media) | &self.data).into_iter().collect()
    }

    pub fn policy(&self) -> String {
        let sources =
            |hosts: &BTreeSet<String>| hosts.iter().map(|host| format!(" https://{host}")).collect::<String>();
        let (libraries, media, data) = (sources(&self.libraries), sources(&self.media), sources(&self.data));
        format!(
            "default-src 'none'; script-src 'unsafe-inline'{libraries}; style-src 'unsafe-inline'{libraries}; \
             font-src data:{libraries}; img-src data: blob:; media-src data: blob:{media}; connect-src data:{data}"
        )
    }
}

/// The host and port at the start of `text`, in characters that mean nothing else to a content policy.
fn host(text: &str) -> Option<&str> {
    let host = text.split(|c: char| !c.is_ascii_alphanumeric() && !".-:".contains(c)).next()?;
    Some(host.trim_end_matches(['.', ':'])).filter(|host| host.contains('.') && host.len() <= 255)
}

/// The host of an address that is safe to open in a new tab.
pub fn web_address(address: &str) -> Option<&str> {
    let (scheme, rest) = address.split_once("://")?;
    let host = rest.split(['/', '?', '#', '\\']).next().filter(|host| !host.is_empty() && !host.contains('@'))?;
    ["http", "https"].iter().any(|known| scheme.eq_ignore_ascii_case(known)).then_some(host)
}

//! A session's pinned widgets, as `board.get` gives them.

use super::Block;
use crate::{
    digest,
    gateway::{json::Fields, widget::Widget},
};
use serde_json::Value;
use std::rc::Rc;

/// The gateway's grid has this many.
const COLUMNS: u64 = 12;

#[derive(Debug, Clone, PartialEq, Eq, Default)]
pub struct Dashboard {
    /// Those with a widget on them.
    pub tabs: Vec<Tab>,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Tab {
    pub id: Rc<str>,
    pub title: Rc<str>,
    pub widgets: Vec<Rc<Pinned>>,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Pinned {
    pub name: Rc<str>,
    pub title: Rc<str>,
    pub revision: u64,
    pub instance: Rc<str>,
    /// It asks for more than half of the width.
    pub wide: bool,
    pub grant: Grant,
    /// The tools and the origins that it asks for.
    pub tools: Vec<Rc<str>>,
    pub origins: Vec<Rc<str>>,
    pub content: Content,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Grant {
    Unneeded,
    Pending,
    Granted,
    Rejected,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Content {
    /// HTML or A2UI, which the gateway serves over HTTP.
    Document,
    Report(Vec<Block>),
    Website(Rc<str>),
    /// A kind that only the gateway's own page can show, by its name.
    Other(Rc<str>),
}

/// Leave to fetch one revision of a widget and to act as it. It lapses, so views do not hold it.
#[derive(Clone)]
pub(super) struct Pass {
    pub widget: Rc<Pinned>,
    pub ticket: String,
    pub path: String,
}

impl Dashboard {
    pub(super) fn read(board: &Value) -> (Self, Vec<Pass>) {
        let (mut tabs, mut passes) = (Vec::new(), Vec::new());
        for tab in in_order(board.list("tabs")) {
            let Some(id) = tab.read::<Rc<str>>("tabId") else { continue };
            let mut widgets = Vec::new();
            for row in in_order(board.list("widgets")).into_iter().filter(|row| row.text("tabId") == Some(&id)) {
                let Some(widget) = Pinned::read(row).map(Rc::new) else { continue };
                if let (Some(ticket), Some(path)) = (row.read("viewTicket"), row.read("frameUrl")) {
                    passes.push(Pass { widget: widget.clone(), ticket, path });
                }
                widgets.push(widget);
            }
            if !widgets.is_empty() {
                tabs.push(Tab { title: tab.read("title").unwrap_or_else(|| id.clone()), id, widgets });
            }
        }
        (Self { tabs }, passes)
    }

    pub fn widgets(&self) -> impl Iterator<Item = &Rc<Pinned>> {
        self.tabs.iter().flat_map(|tab| &tab.widgets)
    }

    /// Whether a widget of the transcript has a copy here.
    pub fn has(&self, widget: &Widget) -> bool {
        let name = pin_name(widget);
        self.widgets().any(|pinned| *pinned.name == name || Some(&pinned.name) == widget.pinned_as.as_ref())
    }
}

pub(super) fn pin_name(widget: &Widget) -> String {
    format!("widget-{}", digest::short(&[widget.id.as_bytes()]))
}

fn in_order(rows: &[Value]) -> Vec<&Value> {
    let mut rows: Vec<&Value> = rows.iter().collect();
    rows.sort_unstable_by_key(|row| row.count("position"));
    rows
}

impl Pinned {
    fn read(row: &Value) -> Option<Self> {
        let name: Rc<str> = row.read("name")?;
        let declared = |list| row.field("declared").list(list).iter().filter_map(Value::as_str).map(Rc::from).collect();
        let kind = row.text("pluginKind").or(row.text("contentKind")).unwrap_or_default();
        Some(Self {
            title: row.read("title").unwrap_or_else(|| name.clone()),
            name,
            revision: row.count("revision")?,
            instance: row.read("instanceId").unwrap_or_default(),
            wide: row.count("sizeW").is_some_and(|width| width > COLUMNS / 2),
            grant: match row.text("grantState") {
                Some("pending") => Grant::Pending,
                Some("granted") => Grant::Granted,
                Some("rejected") => Grant::Rejected,
                _ => Grant::Unneeded,
            },
            tools: declared("tools"),
            origins: declared("netOrigins"),
            content: match kind {
                "html" | "canvas:a2ui" => Content::Document,
                "session:report" => Content::Report(Block::read_all(row.field("props"))),
                "session:website" => Content::Website(row.field("props").read("url").unwrap_or_default()),
                _ => Content::Other(row.text("kindLabel").unwrap_or(kind).into()),
            },
        })
    }

    /// Changes with its content, and not with its place.
    pub fn version(&self) -> (Rc<str>, u64, Rc<str>) {
        (self.name.clone(), self.revision, self.instance.clone())
    }

    pub fn granted_origins(&self) -> &[Rc<str>] {
        if self.grant == Grant::Granted { &self.origins } else { &[] }
    }

    pub(super) fn may_prompt(&self) -> bool {
        self.grant == Grant::Granted && self.tools.iter().any(|tool| &**tool == "prompt")
    }
}

//! A pinned report: data that is drawn by the app, and runs nothing.

use crate::gateway::json::Fields;
use serde_json::{Value, json};
use std::rc::Rc;

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Block {
    Heading(Rc<str>),
    Text(Rc<str>),
    /// Label, value and detail.
    Metrics(Vec<[Rc<str>; 3]>),
    /// Label, address and detail.
    Links(Vec<[Rc<str>; 3]>),
    Table {
        columns: Vec<Rc<str>>,
        rows: Vec<Vec<Rc<str>>>,
    },
    /// As a `[chart:…]` marker.
    Chart(Rc<str>),
}

impl Block {
    pub(super) fn read_all(report: &Value) -> Vec<Self> {
        let both = |block: &Value| [block.read("title").map(Self::Heading), Self::read(block)];
        report.list("blocks").iter().flat_map(both).flatten().collect()
    }

    fn read(block: &Value) -> Option<Self> {
        let cells = |row: &Value| {
            let cells = row.as_array().into_iter().flatten();
            cells.map(|cell| cell.as_str().unwrap_or_default().into()).collect()
        };
        let items = |second| {
            let fields = |item: &Value| ["label", second, "detail"].map(|name| item.read(name).unwrap_or_default());
            block.list("items").iter().map(fields).collect()
        };
        Some(match block.text("type")? {
            "text" => Self::Text(block.read("text")?),
            "metrics" => Self::Metrics(items("value")),
            "links" => Self::Links(items("url")),
            "table" => Self::Table {
                columns: cells(block.field("columns")),
                rows: block.list("rows").iter().map(cells).collect(),
            },
            "chart" => {
                let all = |name| block.list("points").iter().map(|point| point.field(name).clone()).collect::<Value>();
                let data = json!({ "labels": all("label"), "values": all("value") });
                let chart = json!({ "type": block.text("style").unwrap_or("bar"), "data": data });
                Self::Chart(format!("[chart:{chart}]").into())
            }
            _ => return None,
        })
    }
}

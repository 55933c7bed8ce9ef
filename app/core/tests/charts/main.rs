//! Charts, from the marker in a reply to the marks that are drawn and the files that are saved.

mod files;
mod layout;
mod markers;
mod reading;

use ganglion_core::charts::{Chart, Marker, Notation, Viewing, read};
use serde_json::{Value, json};

fn from_json(json: &str) -> Chart {
    match read(&format!("[chart:{json}]")) {
        Ok(Marker::Chart(chart)) => chart,
        other => panic!("{json} gave {other:?}"),
    }
}

fn chart(kind: &str, data: Value) -> Chart {
    from_json(&json!({ "type": kind, "data": data }).to_string())
}

fn at_width(width: f64) -> Viewing {
    Viewing { width, hidden: Vec::new(), notation: Notation::Point }
}

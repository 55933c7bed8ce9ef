//! Widgets, as the gateway describes them. This is also the form in which they are cached.

use serde::{Deserialize, Serialize};
use serde_json::Value;
use std::rc::Rc;

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Widget {
    pub id: Rc<str>,
}

impl Widget {
    /// Those that a row of any role shows.
    pub(super) fn read_all(_row: &Value) -> Vec<Self> {
        vec![]
    }
}

#[derive(Debug, Clone, PartialEq)]
pub enum Event {}

impl Event {
    pub(super) fn read(_name: &str, _payload: &Value) -> Option<Self> {
        None
    }
}

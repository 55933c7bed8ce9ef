//! Approvals and questions, as the gateway describes them.

use serde_json::Value;

#[derive(Debug, Clone, PartialEq)]
pub enum Event {}

impl Event {
    pub(super) fn read(_name: &str, _payload: &Value) -> Option<Self> {
        None
    }
}

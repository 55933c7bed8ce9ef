//! The board's columns and settings.

use super::{Status, is_default};
use serde::{Deserialize, Serialize};
use std::rc::Rc;

pub const MOST_COLUMNS: usize = 30;

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Column {
    pub key: Status,
    /// Empty for the status's own name.
    #[serde(default, skip_serializing_if = "is_default")]
    pub title: Rc<str>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub wip_limit: Option<u32>,
    pub visible: bool,
}

impl Column {
    pub fn new(key: Status) -> Self {
        Self {
            visible: !matches!(key, Status::Cancelled | Status::Deleted),
            key,
            title: Rc::default(),
            wip_limit: None,
        }
    }

    pub fn name(&self) -> &str {
        if self.title.is_empty() { self.key.name() } else { &self.title }
    }
}

/// What becomes of an agent's proposal.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Policy {
    Confirm,
    Auto,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Config {
    pub columns: Vec<Column>,
    pub review_required: bool,
    pub policy: Policy,
    pub default_model: Option<Rc<str>>,
    /// What an imported file said beyond the settings known here, as the text of a JSON object.
    pub unknown: Option<Rc<str>>,
}

impl Default for Config {
    fn default() -> Self {
        let columns = Status::COLUMNS.map(Column::new).into();
        Self { columns, review_required: true, policy: Policy::Confirm, default_model: None, unknown: None }
    }
}

/// One change to the settings. Of two to the same thing, the later in the log holds.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Setting {
    /// Changes a column, or adds it before Done.
    Column(Column),
    RemoveColumn(Status),
    /// Puts a column at this place from the left.
    PlaceColumn(Status, u32),
    ReviewRequired(bool),
    Policy(Policy),
    DefaultModel(Option<Rc<str>>),
    Unknown(Option<Rc<str>>),
}

impl Config {
    pub fn column(&self, key: &Status) -> Option<&Column> {
        self.columns.iter().find(|column| column.key == *key)
    }

    pub fn name_of<'a>(&'a self, key: &'a Status) -> &'a str {
        self.column(key).map_or(key.name(), Column::name)
    }

    pub fn set(&mut self, setting: Setting) {
        let place = |columns: &[Column], key: &Status| columns.iter().position(|column| column.key == *key);
        match setting {
            Setting::Column(column) => match self.columns.iter_mut().find(|known| known.key == column.key) {
                Some(known) => *known = column,
                None if matches!(column.key, Status::Own(_)) => {
                    self.columns.insert(place(&self.columns, &Status::Done).unwrap_or(0), column);
                }
                None => {}
            },
            Setting::RemoveColumn(key @ Status::Own(_)) => self.columns.retain(|column| column.key != key),
            Setting::RemoveColumn(_) => {}
            Setting::PlaceColumn(key, to) => {
                if let Some(from) = place(&self.columns, &key) {
                    let column = self.columns.remove(from);
                    self.columns.insert(self.columns.len().min(to as usize), column);
                }
            }
            Setting::ReviewRequired(required) => self.review_required = required,
            Setting::Policy(policy) => self.policy = policy,
            Setting::DefaultModel(model) => self.default_model = model,
            Setting::Unknown(unknown) => self.unknown = unknown,
        }
    }
}

//! Where a task stands, which is also the key of its column.

use crate::text::Text;
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use std::rc::Rc;

#[derive(Debug, Clone, PartialEq, Eq, Default)]
pub enum Status {
    Backlog,
    #[default]
    Todo,
    InProgress,
    Review,
    Blocked,
    Done,
    Cancelled,
    /// In no column, and able to come back.
    Deleted,
    /// A column of the user's own.
    Own(Rc<str>),
}

impl Status {
    pub const COLUMNS: [Self; 7] =
        [Self::Backlog, Self::Todo, Self::InProgress, Self::Review, Self::Blocked, Self::Done, Self::Cancelled];

    pub fn key(&self) -> &str {
        match self {
            Self::Backlog => "backlog",
            Self::Todo => "todo",
            Self::InProgress => "in-progress",
            Self::Review => "review",
            Self::Blocked => "blocked",
            Self::Done => "done",
            Self::Cancelled => "cancelled",
            // No key that a user's column gets starts like this.
            Self::Deleted => "~deleted",
            Self::Own(key) => key,
        }
    }

    pub fn from_key(key: &str) -> Self {
        let known = Self::COLUMNS.into_iter().chain([Self::Deleted]).find(|status| status.key() == key);
        known.unwrap_or_else(|| Self::Own(key.into()))
    }

    /// A status as people and other boards spell it: "To Do", `in_review`, "Waiting on QA".
    pub fn from_name(name: &str) -> Self {
        let lower = name.to_lowercase();
        let words: Vec<&str> = lower.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty()).collect();
        match words.concat().as_str() {
            "todo" => Self::Todo,
            "inprogress" => Self::InProgress,
            "inreview" => Self::Review,
            "canceled" => Self::Cancelled,
            "" => Self::Own(lower.trim().trim_start_matches('~').into()),
            _ => Self::from_key(&words.join("-")),
        }
    }

    /// What its column is called until the user names it otherwise.
    pub fn name(&self) -> &str {
        self.words().map_or(self.key(), |words| words.get())
    }

    /// The same in a file, which may be read in any language.
    pub fn english_name(&self) -> &str {
        self.words().map_or(self.key(), |words| words.english())
    }

    fn words(&self) -> Option<Text> {
        Some(match self {
            Self::Backlog => Text::ColumnBacklog,
            Self::Todo => Text::ColumnTodo,
            Self::InProgress => Text::ColumnInProgress,
            Self::Review => Text::ColumnReview,
            Self::Blocked => Text::ColumnBlocked,
            Self::Done => Text::ColumnDone,
            Self::Cancelled => Text::ColumnCancelled,
            Self::Deleted => Text::ColumnDeleted,
            Self::Own(_) => return None,
        })
    }

    pub fn is_closed(&self) -> bool {
        matches!(self, Self::Done | Self::Cancelled | Self::Deleted)
    }
}

impl Serialize for Status {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(self.key())
    }
}

impl<'de> Deserialize<'de> for Status {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        String::deserialize(deserializer).map(|key| Self::from_key(&key))
    }
}

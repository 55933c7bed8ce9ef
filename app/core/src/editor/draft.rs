//! Text that the gateway does not have, as it is stored on this device.

use super::{disk::File, form};
use crate::Millis;
use serde::{Deserialize, Serialize};
use std::rc::Rc;

const VERSION: u32 = 1;

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Draft {
    pub id: String,
    pub file: File,
    /// The exact text that it was begun from, or `None` if there was no file.
    pub base: Option<Rc<str>>,
    /// Plain, as it is edited.
    pub text: Rc<str>,
    pub at: Millis,
    /// The hash of a save that got no answer, by which to know it on the gateway.
    pub sent: Option<String>,
    /// With none, it is or was being edited in some tab of this browser.
    pub aside: Option<Aside>,
}

/// Why a version is no longer the one in the editor.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Aside {
    Discarded,
    /// The gateway had it, and the user saved over it.
    Replaced,
    /// The user saved it, and somebody wrote over it.
    Overwritten,
}

#[derive(Serialize, Deserialize)]
struct Record<D> {
    version: u32,
    draft: D,
}

impl Draft {
    pub fn encode(&self) -> String {
        serde_json::to_string(&Record { version: VERSION, draft: self }).unwrap_or_default()
    }

    /// One of a later release is left alone.
    pub fn decode(json: &str) -> Option<Self> {
        serde_json::from_str::<Record<Self>>(json).ok().filter(|record| record.version == VERSION).map(|it| it.draft)
    }

    pub fn plain_base(&self) -> String {
        form::plain(self.base.as_deref().unwrap_or_default())
    }

    /// What saving it would write.
    pub fn exact(&self) -> String {
        form::restore(self.base.as_deref().unwrap_or_default(), &self.text)
    }
}

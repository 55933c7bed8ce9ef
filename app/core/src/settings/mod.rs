//! What the user can choose for this browser.

pub mod gateways;
pub mod look;
mod pieces;
pub mod sounds;

pub use pieces::Piece;

/// One of a few things that are each on or off.
pub trait Switch: Copy {
    /// One word, under which it is stored.
    fn id(self) -> &'static str;
}

/// The switches that are on. Words that only another release knows are kept.
#[derive(Debug, Clone, PartialEq, Eq, Default)]
pub struct Switches(String);

impl Switches {
    pub fn from_stored(stored: Option<String>) -> Self {
        Self(stored.unwrap_or_default())
    }

    pub fn stored(&self) -> Option<&str> {
        Some(self.0.as_str()).filter(|words| !words.is_empty())
    }

    pub fn has(&self, switch: impl Switch) -> bool {
        self.0.split(' ').any(|word| word == switch.id())
    }

    pub fn with(&self, switch: impl Switch, on: bool) -> Self {
        let others = self.0.split(' ').filter(|word| !word.is_empty() && *word != switch.id());
        Self(others.chain(on.then(|| switch.id())).collect::<Vec<_>>().join(" "))
    }
}

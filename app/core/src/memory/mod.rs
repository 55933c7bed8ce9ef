//! An agent's memory: MEMORY.md and its daily files, section by section.

mod drafts;
mod edit;
mod library;
mod outline;
pub mod search;
mod writer;

pub use drafts::{Draft, Drafts};
pub use edit::{Edit, Removed, remove};
pub use library::{Library, Notes, Shelf};
pub use outline::{Anchor, Found, Outline, Section};
pub use writer::{Deletion, Fault, Writer};

pub const LONG_TERM: &str = "MEMORY.md";
/// Unless it is set otherwise, the gateway gives the model no more of a file than this.
pub const PROMPT_CHARS: usize = 20_000;
const FOLDER: &str = "memory";

/// A daily file, `memory/2026-01-31.md` or `memory/2026-01-31-topic.md`.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Day<'a> {
    pub date: &'a str,
    pub topic: &'a str,
}

impl<'a> Day<'a> {
    pub fn of(path: &'a str) -> Option<Self> {
        let name = path.strip_prefix(FOLDER)?.strip_prefix('/')?.strip_suffix(".md")?;
        let (date, topic) = name.split_at_checked("2026-01-31".len())?;
        let fits = |(place, c): (usize, char)| if matches!(place, 4 | 7) { c == '-' } else { c.is_ascii_digit() };
        (date.char_indices().all(fits) && !topic.contains(['/', '\\']))
            .then(|| Self { date, topic: topic.trim_start_matches(['-', '_', ' ']) })
    }

    pub fn path(date: &str) -> String {
        format!("{FOLDER}/{date}.md")
    }
}

/// A file of the memory, and perhaps one of its sections.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Place {
    pub path: String,
    pub section: Option<usize>,
}

impl Place {
    pub fn file(path: &str) -> Self {
        Self { path: path.into(), section: None }
    }

    /// Reads an address's item, such as `MEMORY.md#2`. What is no file of the memory leads to MEMORY.md.
    pub fn parse(item: Option<&str>) -> Self {
        let item = item.unwrap_or_default();
        let numbered = item.rsplit_once('#').and_then(|(path, number)| Some((path, Some(number.parse().ok()?))));
        let (path, section) = numbered.unwrap_or((item, None));
        if is_memory(path) { Self { path: path.into(), section } } else { Self::file(LONG_TERM) }
    }

    pub fn item(&self) -> String {
        self.section.map_or_else(|| self.path.clone(), |section| format!("{}#{section}", self.path))
    }
}

fn is_memory(path: &str) -> bool {
    path == LONG_TERM || Day::of(path).is_some()
}

//! What goes into a message besides its words: commands, files and references to the workspace.

pub mod admission;
mod drafting;
mod enclosure;
mod mention;
mod recollection;
mod reference;
mod slash;
pub mod suggestion;
mod workspace;

pub use drafting::{Drafting, Outlook, Recalled};
pub use enclosure::{Enclosure, split};
pub use mention::{Mention, mentions, written};
pub use recollection::Recollection;
pub use reference::{Lookup, MOST_REFERENCES, REFERENCE_CHARS, Reference, Standing, references};
pub use slash::{OwnCommand, SlashCommand};
pub use suggestion::Suggestion;
pub use workspace::Place;

/// What is sent of a draft. Spaces at the start stay, since they may be the indent of pasted code.
pub fn trimmed(draft: &str) -> &str {
    draft.trim_end().trim_start_matches(['\n', '\r'])
}

/// Whether a draft is sure to hold no command and no mention. This is all that the first load knows of either.
pub fn is_plain(draft: &str) -> bool {
    let draft = draft.replace("@@", "");
    !draft.trim_start().starts_with('/') && !draft.contains('@')
}

pub fn quoted(text: &str) -> String {
    text.trim().lines().map(|line| [">", if line.is_empty() { "" } else { " " }, line, "\n"].concat()).collect()
}

/// A path is no command.
pub fn is_command(text: &str) -> bool {
    let word = text.split_whitespace().next().unwrap_or_default();
    word.starts_with('!') || word.strip_prefix('/').is_some_and(|name| !name.contains('/'))
}

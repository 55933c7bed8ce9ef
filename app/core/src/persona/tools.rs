//! The notes on tools, which the gateway keeps as the section `## Tools` of AGENTS.md.

use super::{Part, overtaken};
use crate::{
    editor::{
        disk::{self, Content, Saved},
        form,
    },
    gateway::Failure,
    ids::AgentId,
    memory::Outline,
    routine::Port,
    text::Text,
};

const TITLE: &str = "Tools";
const LEVEL: usize = 2;
const GAP: &str = "\n\n";
/// What the console itself has put in the file belongs to no section of the user's.
const OWN_MARK: &str = "\n<!-- ganglion:";
const TRIES: usize = 8;

/// A plain text in five pieces. The gaps are the line ends on either side of the notes.
struct Pieces<'a> {
    before: &'a str,
    gaps: (&'a str, &'a str),
    notes: &'a str,
    after: &'a str,
}

fn pieces(plain: &str) -> Option<Pieces<'_>> {
    let mut sections = Outline::of(plain).sections.into_iter();
    let start = sections.find(|section| section.level == LEVEL && section.title.eq_ignore_ascii_case(TITLE))?.body;
    let end = sections.find(|section| section.level <= LEVEL).map_or(plain.len(), |next| next.start);
    let end = plain.get(start..end)?.find(OWN_MARK).map_or(end, |mark| start + mark + 1);
    let (inner, after) = (plain.get(start..end)?, plain.get(end..)?);
    let (opening, rest) =
        inner.split_at_checked([GAP, "\n"].into_iter().find(|gap| inner.starts_with(gap)).map_or(0, str::len))?;
    let closing = [GAP, "\n"].into_iter().find(|gap| !after.is_empty() && rest.ends_with(gap)).unwrap_or_default();
    Some(Pieces { before: plain.get(..start)?, gaps: (opening, closing), notes: rest.strip_suffix(closing)?, after })
}

/// The section without its heading, and with the sections under it.
pub fn notes(plain: &str) -> Option<&str> {
    pieces(plain).map(|pieces| pieces.notes)
}

/// `None` if the text would not stay within the section, or would swallow what follows it.
pub fn with_notes(plain: &str, text: &str) -> Option<String> {
    let Some(Pieces { before, gaps, after, .. }) = pieces(plain) else {
        let gap = if plain.is_empty() || plain.ends_with(GAP) {
            ""
        } else if plain.ends_with('\n') {
            "\n"
        } else {
            GAP
        };
        return Some(format!("{plain}{gap}## {TITLE}{GAP}{text}")).filter(|whole| notes(whole) == Some(text));
    };
    let wide = (GAP, if after.is_empty() { "" } else { GAP });
    let joined = [gaps, wide].map(|(opening, closing)| [before, opening, text, closing, after].concat());
    joined.into_iter().find(|whole| pieces(whole).is_some_and(|new| new.notes == text && new.after == after))
}

pub(super) async fn read(port: &Port, agent: &AgentId) -> Result<Content, Failure> {
    Ok(within(&disk::read(port, &Part::Agents.file(agent)).await?))
}

/// A change elsewhere in AGENTS.md is no conflict.
pub(super) async fn save(port: &Port, agent: &AgentId, base: Option<&str>, text: &str) -> Result<Saved, Failure> {
    let file = Part::Agents.file(agent);
    let mut found = disk::read(port, &file).await?;
    for _ in 0..TRIES {
        if let Some(outcome) = overtaken(within(&found), base, text) {
            return Ok(outcome);
        }
        let old = found.text().map(|raw| &**raw);
        let raw = old.unwrap_or_default();
        let whole =
            with_notes(&form::plain(raw), text).ok_or_else(|| Failure::saying(Text::PersonaToolsSpill.get()))?;
        match disk::save(port, &file, old, &form::restore(raw, &whole)).await? {
            Saved::Done => return Ok(Saved::Done),
            Saved::Changed(newer) => found = newer,
        }
    }
    Err(Failure::saying(Text::PersonaRestless.get()))
}

fn within(file: &Content) -> Content {
    let Content::Text(raw) = file else { return file.clone() };
    notes(&form::plain(raw)).map_or(Content::Missing, |notes| Content::Text(notes.into()))
}

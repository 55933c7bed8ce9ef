//! Changes to one section. Each applies to the text as it is by then, and leaves all the rest as it was.

use super::outline::{Anchor, Found, Outline, starts_with_lines, without_blank_end};
use crate::editor::{hunks::hunks, merge::merge};
use serde::{Deserialize, Serialize};
use std::ops::Range;

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(tag = "kind", rename_all = "camelCase")]
pub enum Edit {
    /// At the end of the section of that name, which is made if need be. With no name, at the end of the file.
    Add {
        heading: String,
        text: String,
    },
    Rewrite {
        anchor: Anchor,
        text: String,
    },
}

impl Edit {
    pub fn addition(text: &str) -> Self {
        Self::Add { heading: String::new(), text: text.into() }
    }

    /// This edit and the section as it is now, in one. If both changed the same line, the typed lines go last.
    pub fn beside(&self, theirs: &Anchor) -> Self {
        let before = self.anchor().map_or("", |anchor| &anchor.text);
        let merged = Some(merge(before, self.text(), &theirs.text)).filter(|merged| merged.clashes == 0);
        let one_after_the_other = || {
            let [old, new] = [before, self.text()].map(|text| text.lines().collect::<Vec<_>>());
            let typed = hunks(&old, &new).into_iter().filter_map(|hunk| new.get(hunk.new)).flatten();
            typed.fold(theirs.text.clone(), |text, line| text + "\n" + line)
        };
        Self::Rewrite { anchor: theirs.clone(), text: merged.map_or_else(one_after_the_other, |merged| merged.text) }
    }

    pub fn text(&self) -> &str {
        let (Self::Add { text, .. } | Self::Rewrite { text, .. }) = self;
        text
    }

    pub fn anchor(&self) -> Option<&Anchor> {
        if let Self::Rewrite { anchor, .. } = self { Some(anchor) } else { None }
    }

    pub fn saying(mut self, typed: String) -> Self {
        let (Self::Add { text, .. } | Self::Rewrite { text, .. }) = &mut self;
        *text = typed;
        self
    }

    /// Whether giving it up would lose nothing.
    pub fn is_idle(&self) -> bool {
        self.text().trim() == self.anchor().map_or("", |anchor| anchor.text.trim())
    }

    /// `None` if its section has changed meanwhile.
    pub fn apply(&self, plain: &str) -> Option<String> {
        self.attempt(plain, false)
    }

    /// For after a lost reply: an addition that is there already is not made twice.
    pub fn apply_again(&self, plain: &str) -> Option<String> {
        self.attempt(plain, true)
    }

    fn attempt(&self, plain: &str, again: bool) -> Option<String> {
        let outline = Outline::of(plain);
        let typed = without_blank_end(self.text()).trim_start_matches('\n');
        match self {
            Self::Add { heading, .. } => {
                Some(add(&outline, heading.trim_start_matches(['#', ' ']).trim(), typed, again))
            }
            Self::Rewrite { anchor, .. } => rewrite(&outline, anchor, typed),
        }
    }
}

fn rewrite(outline: &Outline, anchor: &Anchor, typed: &str) -> Option<String> {
    let found = outline.find(anchor);
    let start = found.place().and_then(|place| outline.sections.get(place)).map(|section| section.start);
    let is_at = |start: usize| outline.text.get(start..).is_some_and(|rest| starts_with_lines(rest, typed));
    // What only cuts the end off a section would always seem to be there already.
    let is_applied = !starts_with_lines(&anchor.text, typed) && start.is_some_and(is_at);
    match found {
        _ if is_applied => Some(outline.text.into()),
        Found::Same(_) | Found::Grown(_) => {
            start.map(|start| splice(outline.text, start..start + anchor.text.len(), typed))
        }
        _ => outline
            .sections
            .iter()
            .any(|it| it.text == typed && start.is_none_or(|own| own == it.start))
            .then(|| outline.text.into()),
    }
}

fn add(outline: &Outline, heading: &str, typed: &str, again: bool) -> String {
    let named = outline.sections.iter().rfind(|section| section.title.to_lowercase() == heading.to_lowercase());
    let Some(section) = (if heading.is_empty() { outline.sections.last() } else { named }) else {
        let title = if heading.is_empty() { String::new() } else { format!("## {heading}\n\n") };
        let block = format!("{title}{typed}");
        let is_applied = again && ends_with_lines(without_blank_end(outline.text), &block);
        return if is_applied { outline.text.into() } else { append(outline.text, &block) };
    };
    let last_line = section.text.rsplit('\n').next().unwrap_or_default();
    let marker = ["- ", "* ", "+ "].into_iter().find(|marker| last_line.starts_with(marker));
    let addition = match marker {
        Some(marker) if typed.starts_with(marker) => format!("\n{typed}"),
        Some(marker) if !typed.contains('\n') && !typed.starts_with(['#', '-', '*', '+', '>']) => {
            format!("\n{marker}{typed}")
        }
        _ => format!("\n\n{typed}"),
    };
    let end = section.range().end;
    let is_applied =
        again && outline.text.get(..end).is_some_and(|upto| ends_with_lines(upto, addition.trim_start_matches('\n')));
    splice(outline.text, end..end, if is_applied { "" } else { &addition })
}

fn ends_with_lines(text: &str, lines: &str) -> bool {
    text.strip_suffix(lines).is_some_and(|rest| rest.is_empty() || rest.ends_with('\n'))
}

/// A section that was deleted, and where it stood.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Removed {
    pub text: String,
    next: Option<Anchor>,
}

/// The text without the section, unless that has changed: nobody deletes what they have not seen.
pub fn remove(plain: &str, anchor: &Anchor) -> Option<(String, Removed)> {
    let outline = Outline::of(plain);
    let Found::Same(place) = outline.find(anchor) else { return None };
    let own = outline.sections.get(place)?.range();
    let before = place.checked_sub(1).and_then(|place| outline.sections.get(place));
    let cut = match (before, outline.sections.get(place + 1)) {
        (_, Some(next)) => own.start..next.start,
        (Some(before), None) => before.range().end..own.end,
        (None, None) => own.start..plain.len(),
    };
    let rest = splice(plain, cut, "");
    let next = Outline::of(&rest).anchor(place);
    Some((rest, Removed { text: anchor.text.clone(), next }))
}

impl Removed {
    /// Puts it back before the section that followed it, or else at the end.
    pub fn restore(&self, plain: &str) -> String {
        let outline = Outline::of(plain);
        let next = self.next.as_ref().and_then(|next| outline.sections.get(outline.find(next).place()?));
        match next {
            Some(next) => splice(plain, next.start..next.start, &format!("{}\n\n", self.text)),
            None => append(plain, &self.text),
        }
    }
}

fn append(plain: &str, block: &str) -> String {
    match without_blank_end(plain).len() {
        0 => format!("{plain}{block}\n"),
        end => splice(plain, end..end, &format!("\n\n{block}")),
    }
}

fn splice(text: &str, range: Range<usize>, new: &str) -> String {
    [text.get(..range.start).unwrap_or(text), new, text.get(range.end..).unwrap_or_default()].concat()
}

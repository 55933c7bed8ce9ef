//! The row of the tree that the keys act on.

use super::{
    path,
    tree::{Content, Row},
};
use crate::Millis;
use std::rc::Rc;

/// Letters typed closer together than this spell one name.
const SPELLING: Millis = 700;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Way {
    By(isize),
    /// Opens a folder, or enters an open one.
    In,
    /// Closes a folder, or goes to the one around.
    Out,
}

#[derive(Debug, Default)]
pub struct Cursor {
    pub place: usize,
    /// What it is on. If that goes, the cursor keeps its place.
    on: Option<Rc<str>>,
    /// What it goes to as soon as that has a row.
    sought: Option<String>,
    typed: (String, Millis),
}

impl Cursor {
    pub fn put(&mut self, rows: &[Row], place: usize) {
        self.sought = None;
        self.rest(rows, place);
    }

    pub fn seek(&mut self, path: &str) {
        self.sought = Some(path.into());
    }

    /// Keeps up with new rows. True if it has reached what it sought.
    pub fn follow(&mut self, rows: &[Row]) -> bool {
        let find = |path: Option<&str>| {
            path.and_then(|path| rows.iter().position(|row| row.path().is_some_and(|own| **own == *path)))
        };
        let reached = find(self.sought.as_deref());
        self.sought.take_if(|_| reached.is_some());
        self.rest(rows, reached.or_else(|| find(self.on.as_deref())).unwrap_or(self.place));
        reached.is_some()
    }

    /// The folders that must be read before what it seeks has a row.
    pub fn way_there(&self) -> impl Iterator<Item = &str> {
        self.sought.iter().flat_map(|sought| path::ancestors(sought))
    }

    /// Gives the folder to open or close, if that is what the step does.
    pub fn step(&mut self, rows: &[Row], way: Way) -> Option<Rc<str>> {
        let row = rows.get(self.place)?;
        let place = match (way, &row.content) {
            (Way::By(count), _) => self.place.saturating_add_signed(count),
            (Way::In, Content::Folder { path, open: false }) | (Way::Out, Content::Folder { path, open: true }) => {
                return Some(path.clone());
            }
            (Way::In, Content::Folder { .. }) => self.place + 1,
            (Way::In, _) => self.place,
            (Way::Out, _) => rows.iter().take(self.place).rposition(|above| above.depth < row.depth)?,
        };
        self.put(rows, place);
        None
    }

    /// Goes to the next name that starts with what has been typed.
    pub fn spell(&mut self, rows: &[Row], letter: &str, now: Millis) {
        let (letter, (typed, at)) = (letter.to_lowercase(), &mut self.typed);
        let is_new = now.abs_diff(*at) > SPELLING || *typed == letter;
        (*typed, *at) = (if is_new { letter } else { format!("{typed}{letter}") }, now);
        let starts = |row: &Row| row.path().is_some_and(|path| path::name(path).to_lowercase().starts_with(&**typed));
        let mut onward = rows.iter().enumerate().cycle().skip(self.place + usize::from(is_new)).take(rows.len());
        if let Some((place, _)) = onward.find(|(_, row)| starts(row)) {
            self.put(rows, place);
        }
    }

    fn rest(&mut self, rows: &[Row], place: usize) {
        self.place = place.min(rows.len().saturating_sub(1));
        self.on = rows.get(self.place).and_then(Row::path).cloned();
    }
}

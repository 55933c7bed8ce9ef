//! Find in one chat: every place where a phrase is, whether or not that is in the page.

use super::{Folder, Kind, passage::Passage};
use crate::{chat::Timeline, ids::MessageId};
use std::{collections::BTreeMap, rc::Rc};

/// One match. It names its item or step by id, since older pages shift places.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Spot {
    passage: Rc<str>,
    nth: usize,
}

/// Where a match is now.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Location {
    /// Its item's, in the timeline.
    pub place: usize,
    /// Its step's id, if the item is a group.
    pub step: Option<Rc<str>>,
    /// Which of the matches there, from 0.
    pub nth: usize,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Way {
    Earlier,
    Later,
}

#[derive(Clone)]
struct Seen {
    passage: Passage,
    place: usize,
    kind: Option<Kind>,
    folded: Rc<str>,
    count: usize,
}

pub struct Matches {
    folder: Folder,
    phrase: String,
    seen: Vec<Seen>,
}

impl Matches {
    pub fn new(folder: Folder) -> Self {
        Self { folder, phrase: String::new(), seen: vec![] }
    }

    /// Folded, and empty if nothing is looked for.
    pub fn phrase(&self) -> &str {
        &self.phrase
    }

    pub fn look_for(&mut self, typed: &str) {
        self.phrase = Some(self.folder.fold(typed)).filter(|phrase| phrase != " ").unwrap_or_default();
        self.seen.iter_mut().for_each(|seen| seen.count = count(&seen.folded, &self.phrase));
    }

    /// Reads only what has changed, so that a streamed word stays cheap.
    pub fn follow(&mut self, timeline: &Timeline) {
        let is_same =
            |(seen, (place, passage)): &(&Seen, (usize, Passage))| seen.place == *place && seen.passage == *passage;
        let same = self.seen.iter().zip(Passage::all(timeline)).take_while(is_same).count();
        let moved: BTreeMap<_, _> = self.seen.drain(same..).map(|seen| (seen.passage.id().clone(), seen)).collect();
        for (place, passage) in Passage::all(timeline).skip(same) {
            let seen = match moved.get(passage.id()).filter(|seen| seen.passage == passage) {
                Some(known) => Seen { passage, place, ..known.clone() },
                None => self.read(passage, place),
            };
            self.seen.push(seen);
        }
    }

    fn read(&self, passage: Passage, place: usize) -> Seen {
        let (kind, text) = passage.read().unzip();
        let folded = self.folder.fold(&text.unwrap_or_default());
        Seen { passage, place, kind, count: count(&folded, &self.phrase), folded: folded.into() }
    }

    pub fn total(&self) -> usize {
        self.seen.iter().map(|seen| seen.count).sum()
    }

    pub fn has_match_at(&self, place: usize) -> bool {
        let from = self.seen.iter().skip(self.seen.partition_point(|seen| seen.place < place));
        from.take_while(|seen| seen.place == place).any(|seen| seen.count > 0)
    }

    fn position(&self, spot: &Spot) -> Option<usize> {
        self.seen.iter().rposition(|seen| *seen.passage.id() == spot.passage && spot.nth < seen.count)
    }

    /// `None` if it is no longer a match.
    pub fn locate(&self, spot: &Spot) -> Option<Location> {
        let seen = self.seen.get(self.position(spot)?)?;
        let step = matches!(seen.passage, Passage::Step(..)).then(|| spot.passage.clone());
        Some(Location { place: seen.place, step, nth: spot.nth })
    }

    /// That match, or the last one left in its message, or the newest of all.
    pub fn nearest(&self, spot: Option<&Spot>) -> Option<Spot> {
        let held = spot.and_then(|spot| {
            let seen = self.seen.iter().rfind(|seen| *seen.passage.id() == spot.passage)?;
            Some(seen.spot(spot.nth.min(seen.count.checked_sub(1)?)))
        });
        held.or_else(|| self.numbered(1))
    }

    /// From 1 for the newest, so that numbers stay while older pages arrive.
    pub fn number(&self, spot: &Spot) -> Option<usize> {
        Some(self.seen.iter().skip(self.position(spot)?).map(|seen| seen.count).sum::<usize>() - spot.nth)
    }

    fn numbered(&self, number: usize) -> Option<Spot> {
        let mut passed = 0;
        let seen = self.seen.iter().rev().find(|seen| {
            passed += seen.count;
            passed >= number
        })?;
        Some(seen.spot(passed - number))
    }

    /// Goes round at either end.
    pub fn step(&self, from: Option<&Spot>, way: Way) -> Option<Spot> {
        let total = self.total();
        self.numbered(match (from.and_then(|spot| self.number(spot)), way) {
            (Some(number), Way::Earlier) => number % total + 1,
            (Some(1), Way::Later) => total,
            (Some(number), Way::Later) => number - 1,
            (None, _) => 1,
        })
    }

    /// The first match in that kind of text of a row.
    pub fn first_in(&self, row: &MessageId, kind: Kind) -> Option<Spot> {
        let is_there = |seen: &&Seen| seen.count > 0 && seen.kind == Some(kind) && seen.passage.rows().contains(row);
        Some(self.seen.iter().find(is_there)?.spot(0))
    }

    pub fn has_row(&self, row: &MessageId) -> bool {
        self.seen.iter().any(|seen| seen.passage.rows().contains(row))
    }
}

impl Seen {
    fn spot(&self, nth: usize) -> Spot {
        Spot { passage: self.passage.id().clone(), nth }
    }
}

fn count(folded: &str, phrase: &str) -> usize {
    if phrase.is_empty() { 0 } else { folded.matches(phrase).count() }
}

//! Entries of a log. Each is one line, `<clock> <id> <JSON>`, and is passed on byte for byte.

use crate::{Millis, digest};
use serde::{Deserialize, Serialize, de::DeserializeOwned};
use serde_json::value::RawValue;
use std::{collections::BTreeSet, rc::Rc};

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Stamp {
    /// The entry's place in the log, from 0.
    pub index: u32,
    /// By the clock of the device that asked. It is shown, and decides nothing.
    pub at: Millis,
    pub by: Rc<str>,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Entry<C> {
    pub stamp: Stamp,
    pub changes: Vec<C>,
}

#[derive(Serialize, Deserialize)]
struct Body<C> {
    at: Millis,
    by: Rc<str>,
    changes: C,
}

#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Line {
    /// Higher than that of every entry which the writer knew.
    pub clock: u64,
    text: Rc<str>,
}

impl Line {
    pub fn write<C: Serialize>(clock: u64, id: &str, stamp: &Stamp, changes: &[C]) -> Self {
        let body = serde_json::to_string(&Body { at: stamp.at, by: stamp.by.clone(), changes }).unwrap_or_default();
        Self { clock, text: format!("{clock} {id} {body}").into() }
    }

    /// Leaves out what is no entry.
    pub fn split(text: &str) -> impl Iterator<Item = Self> {
        text.split('\n').filter_map(|line| {
            let (clock, _) = line.split_once(' ').filter(|(_, rest)| rest.contains(' '))?;
            Some(Self { clock: clock.parse().ok()?, text: line.into() })
        })
    }

    pub fn join(lines: &[Self]) -> String {
        lines.iter().flat_map(|line| [&line.text, "\n"]).collect()
    }

    /// The clock, the id and the JSON.
    pub fn parts(&self) -> [&str; 3] {
        let mut parts = self.text.splitn(3, ' ');
        [(); 3].map(|()| parts.next().unwrap_or_default())
    }

    pub fn id(&self) -> &str {
        self.parts()[1]
    }

    /// The id and the verdict. One intent that was judged differently on two forks has two, and later entries
    /// may rest on either.
    fn fact(&self) -> &str {
        self.text.split_once(' ').map_or("", |(_, fact)| fact)
    }

    pub fn bytes(&self) -> usize {
        self.text.len() + 1
    }

    /// Changes that only a later release knows are left out.
    pub fn read<C: DeserializeOwned>(&self, index: u32) -> Option<Entry<C>> {
        let Body::<Vec<&RawValue>> { at, by, changes } = serde_json::from_str(self.parts()[2]).ok()?;
        let changes = changes.into_iter().filter_map(|change| serde_json::from_str(change.get()).ok()).collect();
        Some(Entry { stamp: Stamp { index, at, by }, changes })
    }
}

/// Every entry of either log once, each after all that its writer knew. The result is the same in whatever order
/// and however often logs are merged, which is why repairs by many devices come to rest.
pub(super) fn union(one: &[Line], other: &[Line]) -> Vec<Line> {
    let mut seen = BTreeSet::new();
    let sorted: BTreeSet<&Line> = one.iter().chain(other).collect();
    sorted.into_iter().filter(|line| seen.insert(line.fact())).cloned().collect()
}

/// The end of a log. Two logs with the same position are the same.
#[derive(Debug, Clone, PartialEq, Eq, Default, Serialize, Deserialize)]
pub(super) struct Position {
    pub length: u32,
    pub hash: String,
}

impl Position {
    pub fn after(&self, lines: &[Line]) -> Self {
        lines.iter().fold(self.clone(), |before, line| Self {
            length: before.length.saturating_add(1),
            hash: digest::short(&[before.hash.as_bytes(), line.text.as_bytes()]),
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn logs_merge_alike_in_any_order() {
        for seed in 0..200 {
            let mut random = fastrand::Rng::with_seed(seed);
            let mut log = || -> Vec<Line> {
                let line = |_| format!("{} id{} {{}}\n", random.u8(..12), random.u8(..20));
                Line::split(&(0..10).map(line).collect::<String>()).collect()
            };
            let (a, b, c) = (log(), log(), log());
            let all = union(&union(&a, &b), &c);
            assert_eq!(all, union(&a, &union(&c, &b)));
            assert_eq!(all, union(&all, &b));
            assert!(a.iter().all(|line| all.iter().filter(|kept| kept.id() == line.id()).count() == 1));
        }
    }
}

//! The sessions that one came from, and those that came from it.

use crate::{ids::SessionKey, sessions::Roster};

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Relative {
    pub key: SessionKey,
    pub title: String,
    /// 0 for the oldest ancestor.
    pub depth: usize,
}

/// Its ancestors, itself and its children, in that order. Those that are archived or gone are left out.
pub fn of(roster: &Roster, key: &SessionKey) -> Vec<Relative> {
    let mut line = vec![key];
    while let Some(parent) = line.last().and_then(|last| roster.get(roster.get(last)?.parent.as_ref()?))
        && !parent.archived
        && !line.contains(&&parent.key)
    {
        line.push(&parent.key);
    }
    let children = roster.listed().filter(|row| row.parent.as_ref() == Some(key) && !line.contains(&&row.key));
    let all = line.iter().copied().rev().enumerate().chain(children.map(|child| (line.len(), &child.key)));
    all.map(|(depth, key)| Relative { key: key.clone(), title: roster.title(key), depth }).collect()
}

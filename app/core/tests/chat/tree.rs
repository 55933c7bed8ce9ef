//! The list of sessions as lines.

use crate::for_seeds;
use fastrand::Rng;
use ganglion_core::{
    gateway::Session,
    ids::SessionKey,
    sessions::{Entry, Event, Line, Outline, Roster},
};
use std::collections::BTreeSet;

/// Parents are picked blindly: some are missing, some belong to another agent, and some form circles.
fn roster(rng: &mut Rng) -> Roster {
    let key = |n: usize| SessionKey::from(format!("agent:a{}:s{n}", n % 3).as_str());
    let mut roster = Roster::default();
    let count = rng.usize(1..40);
    for n in 0..count {
        roster.update(Event::Changed(Session {
            parent: rng.bool().then(|| key(rng.usize(..count + 2))),
            group: (rng.u8(..5) == 0).then(|| format!("Group {}", rng.u8(..3))),
            pinned: rng.u8(..8) == 0,
            archived: rng.u8(..10) == 0,
            active_at: rng.u64(..1000),
            ..Session::blank(key(n))
        }));
    }
    roster
}

fn entries(outline: &Outline, roster: &Roster) -> Vec<Entry> {
    let entry = |line| if let Line::Session(entry) = line { Some(entry) } else { None };
    outline.lines(roster, None).into_iter().filter_map(entry).collect()
}

#[test]
fn every_session_is_listed_once_and_a_child_under_its_parent() {
    for_seeds(200, |rng| {
        let roster = roster(rng);
        let entries = entries(&Outline::default(), &roster);
        let mut keys: Vec<_> = entries.iter().map(|entry| &entry.key).collect();
        keys.sort();
        assert!(keys.into_iter().eq(roster.listed().map(|session| &session.key)));
        for (place, child) in entries.iter().enumerate().filter(|(_, entry)| entry.depth > 0) {
            let above = entries[..place].iter().rfind(|entry| entry.depth < child.depth).unwrap();
            assert_eq!(roster.get(&child.key).unwrap().parent.as_ref(), Some(&above.key));
        }
    });
}

#[test]
fn a_fold_hides_its_descendants_and_nothing_else() {
    for_seeds(200, |rng| {
        let (roster, mut outline) = (roster(rng), Outline::default());
        let mut expected = entries(&outline, &roster);
        let Some(place) = expected.iter().position(|entry| entry.folded.is_some()) else { return };
        outline.toggle(expected[place].key.as_str());
        expected[place].folded = Some(true);
        let hidden = expected[place + 1..].iter().take_while(|entry| entry.depth > expected[place].depth).count();
        expected.drain(place + 1..=place + hidden);
        assert_eq!(entries(&outline, &roster), expected);
    });
}

#[test]
fn a_filter_shows_every_match_whatever_is_folded() {
    for_seeds(200, |rng| {
        let roster = roster(rng);
        let folded = roster.listed().map(|session| session.key.to_string()).chain(["@a1".into()]).collect();
        let found = entries(&Outline { filter: " S1 ".into(), folded }, &roster);
        let matches = roster.listed().map(|session| &session.key).filter(|key| key.name().starts_with("s1"));
        assert_eq!(BTreeSet::from_iter(found.iter().map(|entry| &entry.key)), matches.collect());
    });
}

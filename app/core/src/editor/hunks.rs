//! Where two long lists of lines differ.

use crate::chat::listing::align;
use std::{collections::BTreeMap, ops::Range};

/// Some milliseconds of work, shared by the stretches between landmarks.
const BUDGET: usize = 4_000_000;

/// Lines that were replaced, and those in their place. One of the two may be empty.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) struct Hunk {
    pub old: Range<usize>,
    pub new: Range<usize>,
}

pub(crate) fn hunks(old: &[&str], new: &[&str]) -> Vec<Hunk> {
    let mut found: Vec<Hunk> = Vec::new();
    let (mut i, mut j) = (0, 0);
    for (old_end, new_end) in landmarks(old, new).into_iter().chain([(old.len(), new.len())]) {
        let (before, after) = (part(old, i..old_end), part(new, j..new_end));
        let budget = (before.len() + after.len()).saturating_mul(BUDGET / (old.len() + new.len()).max(1));
        let [mut in_old, mut in_new] = align::common(before, after, budget).map(Vec::into_iter);
        // Each round passes the changed lines and then one common line, of which the landmark is the last.
        while i <= old_end {
            let [removed, added] = [&mut in_old, &mut in_new].map(|lines| lines.take_while(|common| !common).count());
            if removed + added > 0 {
                found.push(Hunk { old: i..i + removed, new: j..j + added });
            }
            (i, j) = (i + removed + 1, j + added + 1);
        }
    }
    found
}

pub(super) fn part<T>(items: &[T], range: Range<usize>) -> &[T] {
    items.get(range).unwrap_or_default()
}

/// The longest run, in order on both sides, of lines that each side has just once. They cut the work into short parts.
fn landmarks(old: &[&str], new: &[&str]) -> Vec<(usize, usize)> {
    let (in_old, in_new) = (single(old), single(new));
    let place = |line| Some(((*in_old.get(line)?)?, (*in_new.get(line)?)?));
    let pairs: Vec<(usize, usize)> = old.iter().filter_map(place).collect();
    // For each length, the pair that ends a run of it earliest in `new`; and for each pair, the one before it.
    let (mut ends, mut earlier) = (Vec::<(usize, usize)>::new(), Vec::new());
    for (number, &(_, at)) in pairs.iter().enumerate() {
        let length = ends.partition_point(|(end, _)| *end < at);
        earlier.push(part(&ends, 0..length).last().map(|(_, number)| *number));
        match ends.get_mut(length) {
            Some(end) => *end = (at, number),
            None => ends.push((at, number)),
        }
    }
    let run = std::iter::successors(ends.last().map(|(_, number)| *number), |number| *earlier.get(*number)?);
    let mut run: Vec<_> = run.filter_map(|number| pairs.get(number).copied()).collect();
    run.reverse();
    run
}

/// The place of each line, or `None` if it has several.
fn single<'a>(lines: &[&'a str]) -> BTreeMap<&'a str, Option<usize>> {
    let mut places = BTreeMap::new();
    for (place, line) in lines.iter().enumerate() {
        places.entry(*line).and_modify(|known| *known = None).or_insert(Some(place));
    }
    places
}

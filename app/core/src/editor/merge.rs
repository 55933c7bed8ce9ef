//! Two versions of a plain text: how they differ, and both in one.

use super::hunks::{Hunk, hunks, part};
use crate::{
    chat::listing::{Action, Diff, Rows},
    text::Text,
};
use std::ops::Range;

/// Unchanged lines on each side of a change.
const CONTEXT: usize = 3;

#[derive(Debug, PartialEq, Eq)]
pub struct Merged {
    pub text: String,
    /// Places that both sides changed, each in its own way. The text has both there, between marks as git writes them.
    pub clashes: usize,
}

pub fn merge(base: &str, mine: &str, theirs: &str) -> Merged {
    let [base, mine, theirs] = [base, mine, theirs].map(|text| text.split('\n').collect::<Vec<_>>());
    let mut sides = [&mine, &theirs].map(|lines| Side { lines, hunks: hunks(&base, lines), passed: 0 });
    let marks = [format!("<<<<<<< {}", Text::EditorMine.get()), format!(">>>>>>> {}", Text::EditorTheirs.get())];
    let [opening, closing] = &marks;
    let (mut lines, mut clashes, mut at) = (Vec::<&str>::new(), 0, 0);
    while let Some(start) = sides.iter().filter_map(Side::next).map(|hunk| hunk.old.start).min() {
        let starts = sides.each_ref().map(|side| side.place(start));
        let mut span = start..start;
        while sides.iter_mut().any(|side| side.join(&mut span)) {}
        let ([mine, theirs], [my_start, their_start]) = (&sides, starts);
        let (mine, theirs) = (mine.upto(my_start, span.end), theirs.upto(their_start, span.end));
        let before = part(&base, span.clone());
        lines.extend(part(&base, at..start));
        if mine == before || mine == theirs {
            lines.extend(theirs);
        } else if theirs == before {
            lines.extend(mine);
        } else {
            lines.extend([&[opening.as_str()], mine, &["======="], theirs, &[closing.as_str()]].concat());
            clashes += 1;
        }
        at = span.end;
    }
    lines.extend(part(&base, at..base.len()));
    Merged { text: lines.join("\n"), clashes }
}

struct Side<'a> {
    lines: &'a [&'a str],
    hunks: Vec<Hunk>,
    passed: usize,
}

impl<'a> Side<'a> {
    fn next(&self) -> Option<&Hunk> {
        self.hunks.get(self.passed)
    }

    /// Takes its next change into `span` if they overlap or start together. Changes that only touch are no clash.
    fn join(&mut self, span: &mut Range<usize>) -> bool {
        let Some(hunk) = self.next().filter(|hunk| hunk.old.start < span.end || hunk.old.start == span.start) else {
            return false;
        };
        span.end = span.end.max(hunk.old.end);
        self.passed += 1;
        true
    }

    /// Where it has the base's `line`, which lies after the changes passed.
    fn place(&self, line: usize) -> usize {
        let last = part(&self.hunks, 0..self.passed).last();
        last.map_or(line, |hunk| hunk.new.end + line.saturating_sub(hunk.old.end))
    }

    fn upto(&self, start: usize, base_end: usize) -> &'a [&'a str] {
        part(self.lines, start..self.place(base_end))
    }
}

/// Whether `later` has lost what was written, or brought back what was deleted, between `before` and `after`.
pub fn undoes(before: &str, after: &str, later: &str) -> bool {
    let [before, after, later] = [before, after, later].map(|text| text.split('\n').collect::<Vec<_>>());
    let (made, since) = (hunks(&before, &after), hunks(&after, &later));
    made.iter().any(|made| {
        since.iter().any(|since| match part(&before, made.old.clone()).first() {
            Some(deleted) if made.new.is_empty() => part(&later, since.new.clone()).contains(deleted),
            _ => made.new.start.max(since.old.start) < made.new.end.min(since.old.end),
        })
    })
}

pub fn diff(path: &str, old: &str, new: &str) -> Diff {
    let [old, new] = [old, new].map(|text| text.split('\n').collect::<Vec<_>>());
    let mut rows = Rows::default();
    let show = |rows: &mut Rows, sign, lines: &[&str], range: Range<usize>| {
        part(lines, range.clone()).iter().zip(range).for_each(|(text, at)| rows.push(sign, Some(at + 1), text));
    };
    let mut shown = 0;
    let mut hunks = hunks(&old, &new).into_iter().peekable();
    while let Some(hunk) = hunks.next() {
        let start = hunk.new.start.saturating_sub(CONTEXT).max(shown);
        if start > shown {
            rows.gap("");
        }
        shown = hunks.peek().map_or(new.len(), |next| next.new.start).min(hunk.new.end + CONTEXT);
        show(&mut rows, " ", &new, start..hunk.new.start);
        show(&mut rows, "-", &old, hunk.old);
        show(&mut rows, "+", &new, hunk.new.clone());
        show(&mut rows, " ", &new, hunk.new.end..shown);
    }
    rows.finish(path, Action::Update)
}

//! The stretch of a timeline that is in the page. It is held by item ids, since older pages shift indices.

use super::Timeline;
use std::{ops::Range, rc::Rc};

const STEP: usize = 20;
const MOST: usize = 100;

#[derive(Debug, Clone, PartialEq, Eq, Default)]
pub struct Window {
    /// `None` is a step back from the end.
    first: Option<Rc<str>>,
}

impl Window {
    pub fn range(&self, timeline: &Timeline) -> Range<usize> {
        let from_end = self.first.as_ref().and_then(|first| timeline.iter().rev().position(|item| item.id == *first));
        let start = timeline.len().saturating_sub(from_end.map_or(STEP, |places| places + 1));
        start..timeline.len().min(start + MOST)
    }

    /// Whether showing more at one end takes items off the other.
    pub fn is_full(&self, timeline: &Timeline) -> bool {
        self.range(timeline).len() == MOST
    }

    /// Stays on the items that it shows now. While `following`, it also keeps the newest in.
    pub fn settled(&self, timeline: &Timeline, following: bool) -> Self {
        let (start, back) = (self.range(timeline).start, |count| timeline.len().saturating_sub(count));
        // Rows can arrive above an unsent message, which may be the first item in the window.
        Self::starting_at(timeline, if following { start.clamp(back(MOST), back(STEP)) } else { start })
    }

    pub fn earlier(&self, timeline: &Timeline) -> Self {
        Self::starting_at(timeline, self.range(timeline).start.saturating_sub(STEP))
    }

    pub fn later(&self, timeline: &Timeline) -> Self {
        let range = self.range(timeline);
        Self::starting_at(timeline, range.start + STEP.min(timeline.len() - range.end))
    }

    pub fn around(timeline: &Timeline, place: usize) -> Self {
        Self::starting_at(timeline, place.saturating_sub(MOST / 2))
    }

    fn starting_at(timeline: &Timeline, start: usize) -> Self {
        Self { first: timeline.iter().nth(start).map(|item| item.id.clone()) }
    }
}

//! The order of cards in a column. Numbers are far apart, so that a move as a rule changes one card.

use super::{Board, Status, Task, gesture::Place};
use crate::ids::TaskId;
use std::rc::Rc;

pub const ORDER_STEP: i64 = 1 << 16;

pub(super) struct Slot<'a> {
    pub order: i64,
    /// Cards below that must make way, with their new numbers.
    pub shifted: Vec<(&'a Rc<Task>, i64)>,
}

pub(super) fn sort(cards: &mut [&Rc<Task>]) {
    // A stable sort, so cards with one number stay in the order of their ids.
    cards.sort_by_key(|task| task.fields.order);
}

impl Board {
    pub(super) fn slot<'a>(&'a self, status: &'a Status, moving: Option<&TaskId>, place: &Place) -> Slot<'a> {
        let mut cards: Vec<_> = self.in_column(status).filter(|task| Some(&task.id) != moving).collect();
        sort(&mut cards);
        let index = match place {
            Place::Top => 0,
            Place::After(id) => cards.iter().position(|task| task.id == *id).map_or(0, |index| index + 1),
        };
        let (above, below) = cards.split_at(index);
        let Some(last) = above.last().map(|task| task.fields.order) else {
            let order = below.first().map_or(0, |next| next.fields.order.saturating_sub(ORDER_STEP));
            return Slot { order, shifted: vec![] };
        };
        // The more cards are spread out, the more room each must get. So a crowded spot is seldom spread again.
        let spread = below.iter().zip(1_i64..).find_map(|(bound, count)| {
            let room = bound.fields.order.saturating_sub(last);
            (room > count * count).then(|| (count as usize - 1, room / (count + 1)))
        });
        let (crowded, step) = spread.unwrap_or((below.len(), ORDER_STEP));
        let nth = |place: i64| last.saturating_add(step.saturating_mul(place));
        let shifted = below.iter().take(crowded).zip(2..).map(|(task, place)| (*task, nth(place)));
        Slot { order: nth(1), shifted: shifted.collect() }
    }

    /// The place that a card has now.
    pub(super) fn place_of<'a>(&'a self, task: &'a Task) -> Place {
        let rank = |task: &'a Task| (task.fields.order, &task.id);
        let above = self.in_column(&task.fields.status).map(|other| rank(other)).filter(|other| *other < rank(task));
        above.max().map_or(Place::Top, |(_, id)| Place::After(id.clone()))
    }
}

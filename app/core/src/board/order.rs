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
        let order = match (above.last().map(|task| task.fields.order), below.first().map(|task| task.fields.order)) {
            (None, None) => 0,
            (None, Some(next)) => next.saturating_sub(ORDER_STEP),
            (Some(last), Some(next)) if last.abs_diff(next) > 1 => last.midpoint(next),
            (Some(last), _) => last.saturating_add(ORDER_STEP),
        };
        let mut floor = order;
        let make_way = |task: &&'a Rc<Task>| {
            (task.fields.order <= floor).then(|| {
                floor = floor.saturating_add(ORDER_STEP / 16);
                (*task, floor)
            })
        };
        Slot { order, shifted: below.iter().map_while(make_way).collect() }
    }

    /// The place that a card has now.
    pub(super) fn place_of(&self, task: &Task) -> Place {
        let rank = |task: &Task| (task.fields.order, task.id.clone());
        let above = self.in_column(&task.fields.status).map(|other| rank(other)).filter(|other| *other < rank(task));
        above.max().map_or(Place::Top, |(_, id)| Place::After(id))
    }
}

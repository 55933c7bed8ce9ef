//! Where a card would land.

use super::{super::actions, all};
use ganglion_core::board::{Gesture, Place, Status};
use web_sys::Element;

const MARK: &str = "data-drop";

/// It is marked on the page for as long as it is kept.
pub(super) struct Target {
    /// A column, or on a phone its tab.
    pub lane: Element,
    /// How many cards would be above it.
    pub index: usize,
    above: Option<Element>,
}

impl Target {
    pub fn new(lane: Element, index: usize) -> Self {
        let cards = others(&lane);
        let index = index.min(cards.len());
        let above = index.checked_sub(1).and_then(|index| cards.get(index)).cloned();
        _ = lane.set_attribute(MARK, if above.is_some() { "within" } else { "top" });
        _ = above.as_ref().map(|card| card.set_attribute(MARK, "below"));
        Self { lane, index, above }
    }

    pub fn above(&self) -> Option<&Element> {
        self.above.as_ref()
    }

    /// Whether the board took it.
    pub fn receive(&self, card: &Element) -> bool {
        let gesture = || {
            let after = self.above.as_ref().and_then(|above| above.get_attribute("data-task"));
            Some(Gesture::Move {
                task: card.get_attribute("data-task")?.as_str().into(),
                to: Status::from_key(&self.lane.get_attribute("data-status")?),
                place: after.map_or(Place::Top, |id| Place::After(id.as_str().into())),
            })
        };
        gesture().is_some_and(actions::perform)
    }
}

impl Drop for Target {
    fn drop(&mut self) {
        self.above.iter().chain([&self.lane]).for_each(|marked| _ = marked.remove_attribute(MARK));
    }
}

/// A card that is being moved, and is marked so for as long as this is kept.
pub(super) struct Lifted(pub Element);

impl Lifted {
    pub fn new(card: Element) -> Self {
        _ = card.set_attribute("data-lifted", "");
        Self(card)
    }
}

impl Drop for Lifted {
    fn drop(&mut self) {
        _ = self.0.remove_attribute("data-lifted");
    }
}

/// The cards of a column, without the one that is being moved.
pub(super) fn others(lane: &Element) -> Vec<Element> {
    all(lane, ".task-card:not([data-lifted])")
}

//! Arrows go from card to card. Space picks one up, arrows then carry it, and Space puts it down.

use super::{
    super::actions,
    all, closest, focus_element, listen, refocus,
    target::{Lifted, Target, others},
};
use crate::shell;
use ganglion_core::text::Text;
use gloo::events::EventListener;
use std::{cell::RefCell, rc::Rc};
use wasm_bindgen::JsCast;
use web_sys::{Element, Event, KeyboardEvent, ScrollIntoViewOptions, ScrollLogicalPosition};

struct State {
    area: Element,
    carried: RefCell<Option<(Lifted, Target)>>,
}

pub(super) fn watch(area: &Element) -> [EventListener; 2] {
    let state = Rc::new(State { area: area.clone(), carried: RefCell::default() });
    [listen(area, "keydown", &state, key), listen(area, "focusout", &state, |state, _| drop(state.carried.take()))]
}

fn key(state: &Rc<State>, event: &Event) {
    let pressed: &KeyboardEvent = event.unchecked_ref();
    let Some(card) = closest(event, ".task-card > a").and_then(|link| link.parent_element()) else { return };
    let Ok(Some(lane)) = card.closest(".lane") else { return };
    if pressed.ctrl_key() || pressed.meta_key() || pressed.alt_key() {
        return;
    }
    // Held down, Delete would go through the whole column.
    if pressed.repeat() && matches!(pressed.key().as_str(), " " | "Delete" | "Backspace") {
        return event.prevent_default();
    }
    let step = match pressed.key().as_str() {
        "ArrowLeft" => Some((-1, 0)),
        "ArrowRight" => Some((1, 0)),
        "ArrowUp" => Some((0, -1)),
        "ArrowDown" => Some((0, 1)),
        _ => None,
    };
    let place = all(&lane, ".task-card").iter().position(|other| *other == card).unwrap_or(0);
    match (state.carried.take(), pressed.key().as_str(), step) {
        (None, " ", _) => carry(state, Lifted::new(card), lane, place),
        (None, "Delete" | "Backspace", _) => delete(&card),
        (None, _, Some(step)) => walk(state, &lane, place, step),
        (None, ..) => return,
        (Some((lifted, target)), _, Some((across, down))) => {
            let lane = neighbours(state, &target.lane, across).next().unwrap_or(target.lane.clone());
            let index = target.index.saturating_add_signed(down);
            drop(target);
            carry(state, lifted, lane, index);
        }
        (Some((lifted, target)), " " | "Enter", _) => {
            say(state, if target.receive(&lifted.0) { Text::DragDropped } else { Text::DragCancelled }.get());
            refocus(Some(card));
        }
        (Some(_), "Escape", _) => say(state, Text::DragCancelled.get()),
        (carried, ..) => return drop(state.carried.replace(carried)),
    }
    event.prevent_default();
}

fn carry(state: &State, card: Lifted, lane: Element, index: usize) {
    let target = Target::new(lane, index);
    let nearest = ScrollIntoViewOptions::new();
    nearest.set_block(ScrollLogicalPosition::Nearest);
    let cards = others(&target.lane);
    cards
        .get(target.index)
        .or(target.above())
        .unwrap_or(&target.lane)
        .scroll_into_view_with_scroll_into_view_options(&nearest);
    let column = target.lane.get_attribute("aria-label").unwrap_or_default();
    say(state, &Text::DragPosition.with(&[("column", &column), ("place", &(target.index + 1).to_string())]));
    state.carried.replace(Some((card, target)));
}

fn walk(state: &State, lane: &Element, place: usize, (across, down): (isize, isize)) {
    let cards = neighbours(state, lane, across).map(|lane| others(&lane)).find(|cards| !cards.is_empty());
    let cards = cards.unwrap_or_else(|| others(lane));
    let next = cards.get(place.saturating_add_signed(down)).or(cards.last());
    next.and_then(Element::first_element_child).iter().for_each(focus_element);
}

/// The columns to one side, nearest first.
fn neighbours(state: &State, lane: &Element, across: isize) -> impl Iterator<Item = Element> {
    let mut lanes = if across == 0 { vec![] } else { all(&state.area, ".lane") };
    if across < 0 {
        lanes.reverse();
    }
    lanes.into_iter().skip_while(move |other| other != lane).skip(1)
}

fn delete(card: &Element) {
    let id = card.get_attribute("data-task").unwrap_or_default();
    let task = shell::read(|state| state.console.board().log().shown().task(&id.as_str().into()).cloned());
    let next = card.next_element_sibling().or(card.previous_element_sibling());
    if task.is_some_and(|task| actions::delete(&task)) {
        refocus(next);
    }
}

fn say(state: &State, words: &str) {
    all(&state.area, ".drag-news").iter().for_each(|news| news.set_text_content(Some(words)));
}

//! Dragging by mouse, and by touch after a long press.

use super::{
    closest, listen,
    target::{Lifted, Target, others},
};
use gloo::{
    events::EventListener,
    timers::callback::{Interval, Timeout},
    utils::{body, document, window},
};
use std::{
    cell::{Cell, RefCell},
    rc::Rc,
};
use wasm_bindgen::JsCast;
use web_sys::{Element, Event, KeyboardEvent, PointerEvent};

const LONG_PRESS_MS: u32 = 300;
/// How far a pointer may wander and still be a click or a press.
const SLACK_PX: f64 = 6.0;
const EDGE_PX: f64 = 48.0;
const FRAME_MS: u32 = 16;

type Point = (f64, f64);

#[derive(Default)]
struct State {
    press: RefCell<Option<Press>>,
    drag: RefCell<Option<Drag>>,
    at: Cell<Point>,
    /// The click that ends a drag must not open the card.
    dropped_at: Cell<f64>,
}

struct Press {
    card: Element,
    from: Point,
    /// Only a touch has one.
    timer: Option<Timeout>,
}

struct Drag {
    card: Lifted,
    ghost: Element,
    /// The card's place and width when it was picked up, and the pointer's place then.
    origin: (Point, f64),
    from: Point,
    target: Option<Target>,
    _scrolling: Interval,
}

impl Drop for Drag {
    fn drop(&mut self) {
        self.ghost.remove();
    }
}

pub(super) fn watch(area: &Element) -> Vec<EventListener> {
    let state = Rc::<State>::default();
    let page = window();
    vec![
        listen(area, "pointerdown", &state, press),
        listen(&page, "pointermove", &state, travel),
        listen(&page, "pointerup", &state, release),
        listen(&page, "pointercancel", &state, |state, _| cancel(state)),
        listen(&page, "keydown", &state, |state, event| {
            if event.dyn_ref::<KeyboardEvent>().is_some_and(|event| event.key() == "Escape")
                && state.drag.borrow().is_some()
            {
                state.dropped_at.set(f64::INFINITY);
                cancel(state);
            }
        }),
        // It must be in place before the touch starts, or the browser scrolls without asking.
        listen(area, "touchmove", &state, |state, event| {
            _ = state.drag.borrow().as_ref().map(|_| event.prevent_default())
        }),
        listen(area, "contextmenu", &state, |state, event| {
            if state.drag.borrow().is_some() || state.press.borrow().as_ref().is_some_and(|press| press.timer.is_some())
            {
                event.prevent_default();
            }
        }),
        listen(&page, "click", &state, |state, event| {
            if event.time_stamp() - state.dropped_at.replace(f64::NEG_INFINITY) < 50.0 {
                event.prevent_default();
            }
        }),
    ]
}

fn place(event: &Event) -> Point {
    let event: &PointerEvent = event.unchecked_ref();
    (event.client_x().into(), event.client_y().into())
}

fn press(state: &Rc<State>, event: &Event) {
    let pointer: &PointerEvent = event.unchecked_ref();
    let Some(card) = closest(event, ".task-card").filter(|_| pointer.button() == 0 && pointer.is_primary()) else {
        return;
    };
    if closest(event, "button, .run-line a").is_none() {
        let waiting = Rc::downgrade(state);
        let timer = (pointer.pointer_type() == "touch")
            .then(|| Timeout::new(LONG_PRESS_MS, move || waiting.upgrade().iter().for_each(lift)));
        state.at.set(place(event));
        state.press.replace(Some(Press { card, from: place(event), timer }));
    }
}

fn travel(state: &Rc<State>, event: &Event) {
    let at = place(event);
    state.at.set(at);
    let wandered = |press: &&Press| (at.0 - press.from.0).abs().max((at.1 - press.from.1).abs()) > SLACK_PX;
    let by_touch = state.press.borrow().as_ref().filter(wandered).map(|press| press.timer.is_some());
    match by_touch {
        Some(true) => cancel(state),
        Some(false) => lift(state),
        None => follow(state),
    }
}

fn lift(state: &Rc<State>) {
    let Some(Press { card, from, .. }) = state.press.take() else { return };
    let Ok(ghost) = card.clone_node_with_deep(true).map(JsCast::unchecked_into::<Element>) else { return };
    let edges = card.get_bounding_client_rect();
    ghost.set_class_name("task-card ghost");
    _ = ghost.remove_attribute("data-task");
    _ = ghost.set_attribute("inert", "");
    _ = body().append_child(&ghost);
    let dragging = Rc::downgrade(state);
    let _scrolling =
        Interval::new(FRAME_MS, move || dragging.upgrade().iter().for_each(|state| scroll_at_edges(state)));
    let origin = ((edges.left(), edges.top()), edges.width());
    state.drag.replace(Some(Drag { card: Lifted::new(card), ghost, origin, from, target: None, _scrolling }));
    follow(state);
}

fn follow(state: &State) {
    let mut drag = state.drag.borrow_mut();
    let Some(drag) = drag.as_mut() else { return };
    let (x, y) = state.at.get();
    let lane = document()
        .element_from_point(x as f32, y as f32)
        .and_then(|under| under.closest(".lane, .lane-tabs > button").ok()?);
    let spot = lane.map(|lane| {
        let middle = |card: &Element| card.get_bounding_client_rect().top() + f64::from(card.client_height()) / 2.0;
        let index = others(&lane).partition_point(|card| middle(card) < y);
        (lane, index)
    });
    if spot.as_ref().map(|(lane, index)| (lane, *index))
        != drag.target.as_ref().map(|target| (&target.lane, target.index))
    {
        drag.target = None;
        drag.target = spot.map(|(lane, index)| Target::new(lane, index));
    }
    let ((left, top), width) = drag.origin;
    let (left, top) = ((left + x - drag.from.0) as i32, (top + y - drag.from.1) as i32);
    _ = drag.ghost.set_attribute("style", &format!("width:{}px;translate:{left}px {top}px", width as i32));
}

fn scroll_at_edges(state: &State) {
    let (x, y) = state.at.get();
    let Some(under) = document().element_from_point(x as f32, y as f32) else { return };
    let speed = |at: f64, start: f64, end: f64| ((at - end + EDGE_PX).max(0.0) - (start + EDGE_PX - at).max(0.0)) / 3.0;
    for (selector, across) in [(".lanes, .lane-tabs", true), (".lane > ul", false)] {
        let Ok(Some(scroller)) = under.closest(selector) else { continue };
        let edges = scroller.get_bounding_client_rect();
        let by = if across {
            (speed(x, edges.left(), edges.right()), 0.0)
        } else {
            (0.0, speed(y, edges.top(), edges.bottom()))
        };
        if by != (0.0, 0.0) {
            scroller.scroll_by_with_x_and_y(by.0, by.1);
            follow(state);
        }
    }
}

fn release(state: &Rc<State>, event: &Event) {
    state.press.take();
    if state.dropped_at.get() == f64::INFINITY {
        state.dropped_at.set(event.time_stamp());
    }
    if let Some(drag) = state.drag.take() {
        state.dropped_at.set(event.time_stamp());
        drag.target.iter().for_each(|target| _ = target.receive(&drag.card.0));
    }
}

fn cancel(state: &State) {
    state.press.take();
    state.drag.take();
}

//! Moving cards by mouse, touch and keyboard. It marks the page directly, so nothing is drawn again until the drop.

mod keys;
mod pointer;
mod target;

use gloo::{
    events::{EventListener, EventListenerOptions},
    timers::callback::Timeout,
    utils::document,
};
use std::rc::Rc;
use wasm_bindgen::JsCast;
use web_sys::{Element, Event, EventTarget, HtmlElement};

/// Listens for as long as it is kept.
pub struct Dragging(#[expect(dead_code, reason = "dropping them ends the listening")] Vec<EventListener>);

impl Dragging {
    pub fn watch(area: Element) -> Self {
        let mut listeners = pointer::watch(&area);
        listeners.extend(keys::watch(&area));
        Self(listeners)
    }
}

fn listen<S: 'static>(
    target: &EventTarget,
    name: &'static str,
    state: &Rc<S>,
    handler: fn(&Rc<S>, &Event),
) -> EventListener {
    let state = state.clone();
    let options = EventListenerOptions { phase: gloo::events::EventListenerPhase::Capture, passive: false };
    EventListener::new_with_options(target, name, options, move |event| handler(&state, event))
}

fn closest(event: &Event, selector: &str) -> Option<Element> {
    event.target()?.dyn_into::<Element>().ok()?.closest(selector).ok()?
}

fn all(within: &Element, selector: &str) -> Vec<Element> {
    let Ok(found) = within.query_selector_all(selector) else { return vec![] };
    (0..found.length()).filter_map(|index| found.item(index)).map(JsCast::unchecked_into).collect()
}

fn focus_element(element: &Element) {
    _ = element.unchecked_ref::<HtmlElement>().focus();
}

pub fn focus(selector: &str) {
    document().query_selector(selector).ok().flatten().iter().for_each(focus_element);
}

/// Gives the focus back once the page is drawn, unless something else has taken it. A card that has changed its
/// column is a new element, and is found by its task.
pub fn refocus(former: Option<Element>) {
    let task = former.as_ref().and_then(|former| former.closest("[data-task]").ok()??.get_attribute("data-task"));
    Timeout::new(0, move || {
        if document().active_element().is_some_and(|active| active.tag_name() != "BODY") {
            return;
        }
        match task {
            Some(task) => focus(&format!("[data-task=\"{}\"] > a", web_sys::css::escape(&task))),
            None => former.iter().for_each(focus_element),
        }
    })
    .forget();
}

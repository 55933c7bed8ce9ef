//! The session list by keyboard.

use crate::chat::focus_composer;
use wasm_bindgen::JsCast;
use web_sys::{Element, HtmlElement, HtmlInputElement};
use yew::prelude::*;

pub fn steer(event: KeyboardEvent) {
    if event.is_composing() || event.alt_key() || event.meta_key() {
        return;
    }
    let target: Element = event.target_unchecked_into();
    let [list, row] = ["nav", "li"].map(|name| target.closest(name).ok().flatten());
    let filter = target.dyn_ref::<HtmlInputElement>().filter(|filter| !filter.value().is_empty());
    let focus = |element: HtmlElement| _ = element.focus();
    let done = match (event.key().as_str(), row, filter) {
        ("ArrowDown", Some(row), _) => find(row.next_element_sibling(), ".line").map(focus),
        ("ArrowDown", None, _) => find(list, ".line").map(focus),
        ("ArrowUp", Some(row), _) => find(row.previous_element_sibling(), ".line").or(find(list, "input")).map(focus),
        ("ArrowLeft", row, _) => find(row, "[aria-expanded=true]").map(|fold| fold.click()),
        ("ArrowRight", row, _) => find(row, "[aria-expanded=false]").map(|fold| fold.click()),
        ("Enter", _, Some(filter)) => find(list, "a.line").map(|first| {
            first.click();
            leave(Some(filter));
        }),
        ("Escape", _, filter) => return leave(filter),
        _ => None,
    };
    if done.is_some() {
        event.prevent_default();
    }
}

fn leave(filter: Option<&HtmlInputElement>) {
    if let (Some(filter), Ok(typed)) = (filter, Event::new("input")) {
        filter.set_value("");
        _ = filter.dispatch_event(&typed);
    }
    focus_composer();
}

fn find(within: Option<Element>, selector: &str) -> Option<HtmlElement> {
    within?.query_selector(selector).ok()?.map(JsCast::unchecked_into)
}

//! The page as a whole: its title, theme, size and visibility.

use ganglion_core::settings::look::Aspect;
use gloo::{
    events::EventListener,
    utils::{document, document_element, window},
};
use std::cell::RefCell;
use web_sys::EventTarget;

/// The width at which the styles go over to one pane at a time.
const PHONE: &str = "(max-width: 760px)";

thread_local! {
    static TITLE: RefCell<Option<String>> = const { RefCell::new(None) };
    static TITLE_COUNT: RefCell<String> = const { RefCell::new(String::new()) };
}

pub fn show_crash_page_on_panic() {
    std::panic::set_hook(Box::new(|panic| {
        web_sys::console::error_1(&panic.to_string().into());
        _ = document_element().set_attribute("data-crashed", "");
    }));
}

/// Listens for as long as the page lives.
pub fn listen(target: &EventTarget, event: &'static str, handler: impl Fn() + 'static) {
    EventListener::new(target, event, move |_| handler()).forget();
}

pub fn is_phone() -> bool {
    matches(PHONE)
}

/// Where focusing a text field would raise a keyboard over half the screen.
pub fn is_touch() -> bool {
    matches("(pointer: coarse)")
}

pub fn is_visible() -> bool {
    !document().hidden()
}

/// A window that is visible beside the one in use does not have it.
pub fn has_focus() -> bool {
    is_visible() && document().has_focus().unwrap_or(false)
}

pub fn has_network() -> bool {
    window().navigator().on_line()
}

/// The release that this page was loaded from, as the relay marked it.
pub fn build() -> Option<String> {
    document().query_selector("meta[name=ganglion-build]").ok()??.get_attribute("content")
}

pub fn look(aspect: Aspect) -> Option<String> {
    document_element().get_attribute(&format!("data-{}", aspect.id()))
}

/// `None` is the default.
pub fn set_look(aspect: Aspect, choice: Option<&str>) {
    let attribute = format!("data-{}", aspect.id());
    _ = match choice {
        Some(choice) => document_element().set_attribute(&attribute, choice),
        None => document_element().remove_attribute(&attribute),
    };
}

pub fn set_title(title: &str) {
    TITLE.set(Some(title.into()));
    document().set_title(&[&TITLE_COUNT.with_borrow(String::clone), title].concat());
}

/// Puts the number of things that want attention before whatever title is set.
pub fn set_title_count(count: usize) {
    TITLE_COUNT.set(if count > 0 { format!("({count}) ") } else { String::new() });
    set_title(&TITLE.take().unwrap_or_else(|| document().title()));
}

pub(super) fn matches(query: &str) -> bool {
    window().match_media(query).ok().flatten().is_some_and(|list| list.matches())
}

//! Any frame may take the focus unasked. The user's next key would then count as a gesture in it.

use gloo::{
    events::EventListener,
    timers::callback::Timeout,
    utils::{document, window},
};
use std::{cell::RefCell, rc::Rc};
use wasm_bindgen::JsCast;
use web_sys::{Element, HtmlElement, KeyboardEvent};

type Hear = Box<dyn Fn(&mut Last, &web_sys::Event)>;

#[derive(Default)]
struct Last {
    focused: Option<Element>,
    key_was_tab: bool,
}

pub struct FocusWatch {
    last: Rc<RefCell<Last>>,
    _listeners: [EventListener; 3],
}

impl FocusWatch {
    /// Calls `entered` when the focus goes into the frame in `holder`, other than by Tab.
    pub fn new(holder: HtmlElement, entered: Rc<dyn Fn()>) -> Self {
        let last = Rc::new(RefCell::new(Last { focused: document().active_element(), key_was_tab: false }));
        let listen = |name, hear: Hear| {
            let last = last.clone();
            EventListener::new(&window(), name, move |event| hear(&mut last.borrow_mut(), event))
        };
        let on_focus =
            |last: &mut Last, _: &_| *last = Last { focused: document().active_element(), key_was_tab: false };
        let on_key = |last: &mut Last, event: &web_sys::Event| {
            last.key_was_tab = event.dyn_ref::<KeyboardEvent>().is_some_and(|event| event.key() == "Tab");
        };
        let on_blur = move |last: &mut Last, _: &_| {
            let (by_tab, holder, entered) = (std::mem::take(&mut last.key_was_tab), holder.clone(), entered.clone());
            // Firefox says where the focus went only after the event.
            let check = move || {
                if !by_tab && holder.contains(document().active_element().as_deref()) {
                    entered();
                }
            };
            Timeout::new(0, check).forget();
        };
        let listeners = [
            listen("focusin", Box::new(on_focus)),
            listen("keydown", Box::new(on_key)),
            listen("blur", Box::new(on_blur)),
        ];
        Self { last, _listeners: listeners }
    }

    /// Only to a text field, since a screen reader also moves the focus with no click.
    pub fn take_back(&self) {
        let field = self.last.borrow().focused.clone().filter(|last| last.matches("textarea, input") == Ok(true));
        _ = field.map(|field| field.unchecked_into::<HtmlElement>().focus());
    }
}

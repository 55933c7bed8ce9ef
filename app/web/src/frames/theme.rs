//! The theme as plain values, since a frame cannot see the app's variables.

use crate::platform::page;
use ganglion_core::settings::look::Aspect;
use gloo::{
    events::EventListener,
    utils::{body, document, document_element, window},
};
use serde_json::{Map, Value, json};
use std::{cell::RefCell, rc::Rc};
use wasm_bindgen::{JsCast, closure::Closure};
use web_sys::{HtmlElement, MediaQueryList, MutationObserver, MutationObserverInit};
use yew::prelude::*;

/// The names that the gateway teaches agents, and ours.
const COLOURS: [(&str, &str); 17] = [
    ("surface", "surface"),
    ("card", "surface-sunken"),
    ("elevated", "surface-raised"),
    ("text", "text"),
    ("text-strong", "text"),
    ("muted", "text-faint"),
    ("border", "line"),
    ("border-strong", "line-strong"),
    ("accent", "accent"),
    ("accent-fill", "accent"),
    ("accent-fg", "on-accent"),
    ("ok", "good"),
    ("warn", "warn"),
    ("danger", "bad"),
    ("info", "series-6"),
    ("bubble", "bubble"),
    ("warn-surface", "warn-surface"),
];
const OTHERS: [(&str, &str); 3] = [("radius", "--radius-small"), ("font-body", "--font"), ("font-mono", "--font-code")];
const SERIES: usize = 8;

/// The theme and the font that were chosen and whether the system is dark, on which all the rest depends.
type Choice = ([Option<String>; 2], bool);

#[derive(Default, PartialEq, Eq)]
pub struct Theme {
    choice: Choice,
    pub dark: bool,
    tokens: Map<String, Value>,
}

impl Theme {
    pub fn json(&self) -> Value {
        json!({ "mode": if self.dark { "dark" } else { "light" }, "tokens": self.tokens })
    }

    fn current() -> Rc<Self> {
        thread_local!(static LAST: RefCell<Option<Rc<Theme>>> = RefCell::default());
        let choice = ([Aspect::Theme, Aspect::Font].map(page::look), system().is_some_and(|dark| dark.matches()));
        LAST.with_borrow_mut(|last| {
            last.take_if(|last| last.choice != choice);
            last.get_or_insert_with(|| Self::measure(choice).unwrap_or_default().into()).clone()
        })
    }

    /// A variable reads as `light-dark(…)`; only a property that uses it gives the colour.
    fn measure(choice: Choice) -> Option<Self> {
        let probe: HtmlElement = document().create_element("i").ok()?.unchecked_into();
        body().append_child(&probe).ok()?;
        let computed = window().get_computed_style(&probe).ok()??;
        let read = |property: &str| computed.get_property_value(property).unwrap_or_default();
        let colour = |value: &str| {
            _ = probe.style().set_property("color", value);
            read("color")
        };
        let ours = |name: &str| Value::from(colour(&format!("var(--{name})")));
        let mut tokens: Map<_, _> = COLOURS.iter().map(|(theirs, name)| (theirs.to_string(), ours(name))).collect();
        tokens.extend((1..=SERIES).map(|number| format!("series-{number}")).map(|name| (name.clone(), ours(&name))));
        tokens.extend(OTHERS.map(|(theirs, variable)| (theirs.into(), read(variable).into())));
        let dark = colour("light-dark(white, black)") == colour("black");
        probe.remove();
        Some(Self { choice, dark, tokens })
    }
}

fn system() -> Option<MediaQueryList> {
    window().match_media("(prefers-color-scheme: dark)").ok()?
}

#[hook]
pub fn use_theme() -> Rc<Theme> {
    let redraw = use_force_update();
    use_effect_with((), move |()| {
        let chosen = Closure::<dyn Fn()>::new({
            let redraw = redraw.clone();
            move || redraw.force_update()
        });
        let observer = MutationObserver::new(chosen.as_ref().unchecked_ref()).ok();
        let options = MutationObserverInit::new();
        options.set_attributes(true);
        _ = observer.as_ref().map(|observer| observer.observe_with_options(&document_element(), &options));
        let listener = system().map(|system| EventListener::new(&system, "change", move |_| redraw.force_update()));
        move || {
            observer.inspect(MutationObserver::disconnect);
            drop((chosen, listener));
        }
    });
    Theme::current()
}

//! Installing the app: whether this browser can, and its prompt.

use super::{page, preferences::Preference};
use gloo::{events::EventListener, utils::window};
use js_sys::{Function, Promise, Reflect};
use wasm_bindgen::{JsCast, JsValue};
use wasm_bindgen_futures::JsFuture;

/// Where `boot.js` leaves the browser's offer.
const OFFER: &str = "ganglionInstallOffer";

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Installation {
    Done,
    Offered,
    /// The user has to find it in the browser's own menus.
    Manual(Browser),
    /// Plain HTTP, on an address other than localhost.
    Insecure,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Browser {
    Ios,
    Safari,
    Firefox,
    Other,
}

pub fn start() {
    page::listen(&window(), "appinstalled", || {
        take_offer();
        Preference::Installed.set(Some("true"));
    });
}

pub fn installation() -> Installation {
    if !window().is_secure_context() {
        Installation::Insecure
    } else if page::matches("(display-mode: standalone)") {
        Installation::Done
    } else if offer().is_some() {
        // An offer also means that an earlier installation was removed.
        Preference::Installed.set(None);
        Installation::Offered
    } else if Preference::Installed.get().is_some() {
        Installation::Done
    } else {
        Installation::Manual(browser())
    }
}

/// Calls `changed` until the result is dropped.
pub fn watch(changed: impl Fn() + Clone + 'static) -> [EventListener; 2] {
    ["beforeinstallprompt", "appinstalled"].map(|event| {
        let changed = changed.clone();
        EventListener::new(&window(), event, move |_| changed())
    })
}

/// Shows the browser's dialog, and waits for the answer. An offer serves only once.
pub async fn prompt() -> Option<()> {
    let offer = take_offer()?;
    let prompt: Function = Reflect::get(&offer, &"prompt".into()).ok()?.dyn_into().ok()?;
    JsFuture::from(Promise::resolve(&prompt.call0(&offer).ok()?)).await.ok().map(drop)
}

fn offer() -> Option<JsValue> {
    Reflect::get(&window(), &OFFER.into()).ok().filter(JsValue::is_object)
}

fn take_offer() -> Option<JsValue> {
    let offer = offer();
    _ = Reflect::set(&window(), &OFFER.into(), &JsValue::UNDEFINED);
    offer
}

fn browser() -> Browser {
    let agent = window().navigator().user_agent().unwrap_or_default();
    let is_safari = agent.contains("Safari/") && !agent.contains("Chrome/");
    // An iPad calls itself a Mac.
    if agent.contains("like Mac OS X") || (is_safari && page::is_touch()) {
        Browser::Ios
    } else if agent.contains("Firefox/") {
        Browser::Firefox
    } else if is_safari {
        Browser::Safari
    } else {
        Browser::Other
    }
}

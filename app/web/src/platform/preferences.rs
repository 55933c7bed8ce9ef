//! The few small settings that are needed before IndexedDB has opened.

use super::address;
use ganglion_core::{gateway::Secret, settings::look::Aspect};
use gloo::{events::EventListener, utils::window};
use std::cell::RefCell;
use web_sys::Storage;

const SECRET: &str = "secret:";
const LEAVING: &str = "leaving";

thread_local!(static GATEWAY: RefCell<Option<String>> = const { RefCell::new(None) });

#[derive(Clone, Copy)]
pub enum Preference {
    /// Also read by the script in `index.html`, before the first paint.
    Look(Aspect),
    /// The gateway that the user chose over the relay's own.
    ChosenGateway,
    /// The gateway of the last visit. It is set only while signed in, and lets the cache be painted at once.
    /// Also read by `head-start.js`, as is the last session.
    LastGateway,
    /// Also read by `language.js`. Unset, the language follows the browser.
    Language,
    /// Of the gateway that is open.
    LastSession,
    Folded,
    /// Set when the last visit found no relay.
    Direct,
    DeviceSeed,
    /// The gateway that is to get what was made with none.
    Heir,
    /// Set once the app was installed from this browser, which does not tell its tabs so later.
    Installed,
    Notifications,
    BudgetLimits,
    PaneWidth(&'static str),
    Gateways,
    HiddenPieces,
    Sounds,
    VoiceLanguage,
    Speaking,
    Listening,
    Phrases,
    TraceReceiver,
    HiddenHalos,
}

impl Preference {
    pub fn get(self) -> Option<String> {
        read(lasting(), &self.key())
    }

    pub fn set(self, value: Option<&str>) {
        write(lasting(), &self.key(), value);
    }

    /// What this tab first read or last set, whatever other tabs have set since.
    pub fn get_for_tab(self) -> Option<String> {
        let value = read(this_tab(), &self.key()).or_else(|| self.get()).unwrap_or_default();
        write(this_tab(), &self.key(), Some(&value));
        Some(value).filter(|value| !value.is_empty())
    }

    /// For this tab, and for those opened from now on.
    pub fn set_for_tab(self, value: Option<&str>) {
        self.set(value);
        write(this_tab(), &self.key(), Some(value.unwrap_or_default()));
    }

    fn key(self) -> String {
        scoped(match self {
            Self::Look(aspect) => return format!("ganglion:{}", aspect.id()),
            Self::ChosenGateway => "chosen-gateway",
            Self::LastGateway => "last-gateway",
            Self::Language => return "ganglion:language".into(),
            Self::LastSession => match GATEWAY.with_borrow(Option::clone) {
                Some(gateway) => return last_session_key(&gateway),
                None => "last-session",
            },
            Self::Folded => "folded",
            Self::Direct => "direct",
            Self::DeviceSeed => "device-seed",
            Self::Heir => "heir",
            Self::Installed => "installed",
            Self::Notifications => "notifications",
            Self::BudgetLimits => "budget-limits",
            Self::Gateways => "gateways",
            Self::HiddenPieces => "hidden",
            Self::Sounds => "sounds",
            Self::VoiceLanguage => "voice-language",
            Self::Speaking => "speaking",
            Self::Listening => "listening",
            Self::Phrases => "phrases",
            Self::HiddenHalos => "hidden-halos",
            Self::TraceReceiver => "trace-receiver",
            Self::PaneWidth(pane) => return scoped(&format!("width:{pane}")),
        })
    }
}

/// A session that was noted before any gateway was open is taken to be this one's.
pub fn open_gateway(gateway: &str) {
    let noted = Preference::LastSession.get();
    Preference::LastSession.set(None);
    GATEWAY.set(Some(gateway.into()));
    if noted.is_some() {
        Preference::LastSession.set(noted.as_deref());
    }
}

pub(super) fn forget_gateway(gateway: &str) {
    set_secret(gateway, None, false);
    write(lasting(), &last_session_key(gateway), None);
}

/// The token or password that the user typed for this gateway.
pub fn secret(gateway: &str) -> Option<Secret> {
    let key = secret_key(gateway);
    serde_json::from_str(&read(this_tab(), &key).or_else(|| read(lasting(), &key))?).ok()
}

pub fn set_secret(gateway: &str, secret: Option<&Secret>, remember: bool) {
    let json = secret.and_then(|secret| serde_json::to_string(secret).ok());
    write(lasting(), &secret_key(gateway), json.as_deref().filter(|_| remember));
    write(this_tab(), &secret_key(gateway), json.as_deref().filter(|_| !remember));
}

/// A draft that IndexedDB could not take. It lasts as long as the tab, and so through a reload.
pub fn tab_draft(name: &str) -> Option<String> {
    read(this_tab(), &scoped(&format!("draft:{name}")))
}

pub fn set_tab_draft(name: &str, text: Option<&str>) {
    write(this_tab(), &scoped(&format!("draft:{name}")), text);
}

/// The session for which this tab listens hands-free. No other tab is told, or it would take the microphone.
pub fn hands_free() -> Option<String> {
    read(this_tab(), &hands_free_key()?)
}

pub fn set_hands_free(session: Option<&str>) {
    hands_free_key().into_iter().for_each(|key| write(this_tab(), &key, session));
}

fn hands_free_key() -> Option<String> {
    GATEWAY.with_borrow(|gateway| Some(scoped(&format!("hands-free:{}", gateway.as_ref()?))))
}

/// Those of every gateway, in every tab that is watching.
pub fn forget_secrets() {
    remove_all(SECRET);
    write(lasting(), &scoped(LEAVING), Some("true"));
    write(lasting(), &scoped(LEAVING), None);
}

/// Calls `changed` whenever another tab has set a preference.
pub fn watch(changed: fn()) {
    let heard = move |event: &web_sys::Event| {
        if super::worker::field(event, "key").is_some_and(|key| key == scoped(LEAVING)) {
            remove_all(SECRET);
        }
        changed();
    };
    EventListener::new(&window(), "storage", heard).forget();
}

pub(super) fn erase() {
    remove_all("");
}

fn remove_all(prefix: &str) {
    for storage in [lasting(), this_tab()].into_iter().flatten() {
        let keys = (0..storage.length().unwrap_or(0)).filter_map(|place| storage.key(place).ok()?);
        let own: Vec<String> = keys.filter(|key| key.starts_with(&scoped(prefix))).collect();
        own.iter().for_each(|key| _ = storage.remove_item(key));
    }
}

fn secret_key(gateway: &str) -> String {
    scoped(&format!("{SECRET}{gateway}"))
}

fn last_session_key(gateway: &str) -> String {
    scoped(&format!("last-session:{gateway}"))
}

/// Consoles under different prefixes of one site are separate.
pub(super) fn scoped(name: &str) -> String {
    format!("ganglion:{}:{name}", address::base_path())
}

fn lasting() -> Option<Storage> {
    window().local_storage().ok()?
}

fn this_tab() -> Option<Storage> {
    window().session_storage().ok()?
}

fn read(storage: Option<Storage>, key: &str) -> Option<String> {
    storage?.get_item(key).ok()?
}

fn write(storage: Option<Storage>, key: &str, value: Option<&str>) {
    _ = storage.map(|storage| value.map_or_else(|| storage.remove_item(key), |value| storage.set_item(key, value)));
}

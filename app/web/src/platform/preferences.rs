//! The few small settings that are needed before IndexedDB has opened.

use super::address;
use ganglion_core::gateway::Secret;
use gloo::utils::window;
use web_sys::Storage;

#[derive(Clone, Copy)]
pub enum Preference {
    /// Also read by the script in `index.html`, before the first paint.
    Theme,
    /// The gateway that the user chose over the relay's own.
    ChosenGateway,
    /// The gateway of the last visit. It is set only while signed in, and lets the cache be painted at once.
    LastGateway,
    /// Also read by `language.js`. Unset, the language follows the browser.
    Language,
    LastSession,
    Folded,
    /// Set when the last visit found no relay.
    Direct,
    DeviceSeed,
    /// Set once the app was installed from this browser, which does not tell its tabs so later.
    Installed,
    Notifications,
    BudgetLimits,
    PaneWidth(&'static str),
}

impl Preference {
    pub fn get(self) -> Option<String> {
        read(lasting(), &self.key())
    }

    pub fn set(self, value: Option<&str>) {
        write(lasting(), &self.key(), value);
    }

    fn key(self) -> String {
        scoped(match self {
            Self::Theme => return "ganglion:theme".into(),
            Self::ChosenGateway => "chosen-gateway",
            Self::LastGateway => "last-gateway",
            Self::Language => return "ganglion:language".into(),
            Self::LastSession => "last-session",
            Self::Folded => "folded",
            Self::Direct => "direct",
            Self::DeviceSeed => "device-seed",
            Self::Installed => "installed",
            Self::Notifications => "notifications",
            Self::BudgetLimits => "budget-limits",
            Self::PaneWidth(pane) => return scoped(&format!("width:{pane}")),
        })
    }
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

pub(super) fn erase() {
    for storage in [lasting(), this_tab()].into_iter().flatten() {
        let keys = (0..storage.length().unwrap_or(0)).filter_map(|place| storage.key(place).ok()?);
        let own: Vec<String> = keys.filter(|key| key.starts_with(&scoped(""))).collect();
        own.iter().for_each(|key| _ = storage.remove_item(key));
    }
}

fn secret_key(gateway: &str) -> String {
    scoped(&format!("secret:{gateway}"))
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

//! Moving between screens.

use super::{change, command, read};
use crate::platform::{address, page, preferences::Preference};
use ganglion_core::{console::Command, ids::SessionKey, route::Route};

pub fn go(route: Route) {
    if read(|state| state.route != route) {
        address::push(&route);
        show(route);
    }
}

/// Goes there in place of the present screen, so that Back does not return to it.
pub fn redirect(route: Route) {
    address::replace(&route);
    show(route);
}

pub fn last_session() -> Option<SessionKey> {
    Preference::LastSession.get().as_deref().map(SessionKey::from)
}

pub(super) fn follow_address() {
    let last = last_session().filter(|_| read(|state| state.site.gateway.is_some()));
    match (address::route(), last) {
        // The installed app starts there, and has its chat in the first frame this way.
        (Route::Home, Some(key)) => redirect(Route::Chat(key)),
        (route, _) => show(route),
    }
}

fn show(route: Route) {
    let session = if let Route::Chat(key) = &route { Some(key.clone()) } else { None };
    if let Some(key) = &session {
        Preference::LastSession.set(Some(key.as_str()));
    }
    let attached = change(|state| {
        (state.route, state.overlay) = (route, None);
        // On a phone it would cover the next screen.
        state.inspector &= !page::is_phone();
        state.site.gateway.is_some()
    });
    // Until the gateway is known there is no cache to read from.
    if attached {
        command(Command::Show(session));
    }
}

//! Hands what is worth a notification to the service worker, and keeps the gateway's pushes coming.

use super::routine;
use crate::{
    platform::{
        notify::{self, Note, Permission},
        page,
        preferences::Preference,
    },
    settings,
    shell::{self, State},
};
use ganglion_core::{
    alerts::{Bell, Cue, Level, push},
    gateway::Failure,
    route::Route,
    text::{self, Text},
};
use std::cell::Cell;
use wasm_bindgen_futures::spawn_local;

pub fn start() {
    thread_local!(static STARTED: Cell<bool> = const { Cell::new(false) });
    if !STARTED.replace(true) {
        pass_on_cues();
        notify::on_click(|path| shell::go(Route::parse(path)));
        page::listen(&gloo::utils::window(), "focus", clear_what_is_shown);
    }
    // A browser may replace its subscription, and a gateway may have lost it.
    if level() != Level::Off {
        spawn_local(async { _ = subscribe().await });
    }
}

/// Read at each use, since another tab may have changed it.
pub fn level() -> Level {
    let chosen = Level::from_stored(Preference::Notifications.get().as_deref());
    if chosen != Level::Off && notify::permission() == Permission::Granted { chosen } else { Level::Off }
}

pub fn clear_what_is_shown() {
    if level() != Level::Off && page::has_focus() {
        notify::tell(&Note::Clear { path: shell::read(|state| state.route.path()) });
    }
}

fn pass_on_cues() {
    let next = shell::read(|state| state.console.area::<Bell>().next(state.console.area()));
    shell::ask(next, |cues| {
        cues.iter().for_each(settings::sound);
        let level = level();
        for cue in cues.into_iter().filter(|_| level != Level::Off) {
            notify::tell(&shell::read(|state| note(cue, level, state)));
        }
        pass_on_cues();
    });
}

fn note(cue: Cue, level: Level, state: &State) -> Note {
    let roster = state.console.roster();
    match cue {
        Cue::Settle { tag } => Note::Settle { tag },
        Cue::Raise(alert)
            if !alert.is_wanted(level) || (page::has_focus() && alert.is_shown_on(&state.route, roster)) =>
        {
            Note::Settle { tag: alert.tag }
        }
        Cue::Raise(alert) => Note::Raise {
            title: alert.session.as_ref().map_or(Text::AppName.get().into(), |session| roster.title(session)),
            body: alert.words.get(),
            path: alert.route().path(),
            tag: alert.tag,
        },
    }
}

/// Gives the gateway's id for this browser's subscription, or why there is none.
pub async fn subscribe() -> Result<String, String> {
    let refused = |failure: Failure| Text::PushRefused.with(&[("cause", failure.message())]);
    let manager = notify::push_manager().await.ok_or(Text::PushMissing.get())?;
    routine(async |port| port.until(|| port.connection().is_some()).await).await;
    let key = routine(push::gateway_key).await.map_err(refused)?;
    let subscription = notify::subscribe(&manager, &key).await.map_err(|cause| {
        let said = if cause.is_empty() { cause } else { Text::PushBrowserSaid.with(&[("cause", &cause)]) };
        text::sentences([Text::PushNoService.get(), &said])
    })?;
    // Read only now, since the user may have chosen otherwise while the push service took its time.
    match level() {
        Level::Off => {
            unsubscribe().await;
            Err(Text::PushTurnedOff.get().into())
        }
        level => routine(|port| push::register(port, subscription, level)).await.map_err(refused),
    }
}

pub async fn unsubscribe() {
    if let Some(endpoint) = notify::unsubscribe().await {
        routine(|port| push::unregister(port, endpoint)).await;
    }
}

//! The list of sessions, and what can be done to one.

mod dialogs;
mod facts;
mod keys;
mod list;
mod menu;
mod row;
mod spawn;

pub use facts::Facts;
pub use list::SessionList;
pub use menu::actions;

use crate::{
    platform::random,
    shell::{self, use_view},
    ui::Point,
};
use ganglion_core::{
    chat::Loading,
    ids::{AgentId, SessionKey},
    route::Route,
    sessions::{Event, NewSession, Status},
    text::Text,
};
use yew::prelude::*;

/// The menu or dialog that is open.
#[derive(Debug, Clone, PartialEq)]
pub enum Overlay {
    Menu(SessionKey, Point),
    Rename(SessionKey),
    Group(SessionKey),
    Reset(SessionKey),
    Spawn { parent: SessionKey, progress: Loading },
}

#[component]
pub fn Overlays() -> Html {
    match (*use_view(|state| state.overlay.clone())).clone() {
        None => Html::default(),
        Some(Overlay::Menu(session, at)) => html! { <menu::SessionMenu key={format!("{at:?}")} {session} {at} /> },
        Some(Overlay::Rename(session)) => html! { <dialogs::Rename {session} /> },
        Some(Overlay::Group(session)) => html! { <dialogs::Group {session} /> },
        Some(Overlay::Reset(session)) => html! { <dialogs::Reset {session} /> },
        Some(Overlay::Spawn { parent, progress }) => html! { <spawn::Spawn {parent} {progress} /> },
    }
}

pub fn open_menu(session: &SessionKey, at: Point) {
    open(Overlay::Menu(session.clone(), at));
}

fn open(overlay: Overlay) {
    shell::change(|state| state.overlay = Some(overlay));
}

fn close() -> Callback<()> {
    Callback::from(|()| shell::change(|state| state.overlay = None))
}

/// Opens at once, and offline too: the first message makes the session if this call could not.
pub fn start_session(agent: &AgentId) {
    let key = SessionKey::fresh(agent, &random::uuid());
    shell::tell_sessions(Event::Create(NewSession::plain(key.clone())));
    shell::go(Route::Chat(key));
}

pub fn status_name(status: Status) -> Text {
    match status {
        Status::Idle => Text::StatusIdle,
        Status::Thinking => Text::StatusThinking,
        Status::Streaming => Text::StatusStreaming,
        Status::Done => Text::StatusDone,
        Status::Error => Text::StatusError,
    }
}

//! The way to each part of the console: a rail on a desktop, a bottom bar on a phone.

use crate::{
    approvals,
    later::{Later, Part, Until},
    shell::use_view,
    ui::{Icon, Link},
};
use ganglion_core::{
    gateway::connection::{Outage, Status},
    route::{Log, Panel, Route, Spot},
    text::Text,
};
use yew::prelude::*;

pub fn connection_name(status: &Status) -> Text {
    match status {
        Status::Starting => Text::Connecting,
        Status::Online(_) => Text::Connected,
        Status::Down(Outage::Network) => Text::Offline,
        Status::Down(_) => Text::Reconnecting,
        Status::Refused(_) => Text::Disconnected,
    }
}

#[component]
pub fn Rail() -> Html {
    let view = use_view(|state| (state.route.clone(), connection_name(state.console.connection().status())));
    let (route, status) = &*view;
    let place = |to: Route, icon: Icon, name: Text, current: bool, class: &'static str, count: Option<Part>| {
        html! {
            <Link {to} {current} class={classes!("place", class)}>
                { icon.view() }<span>{ name.get() }</span>
                if let Some(part) = count { <Later {part} until={Until::Idle} /> }
            </Link>
        }
    };
    let [unread, waiting] =
        [approvals::Part::UnreadCount, approvals::Part::WaitingCount].map(Part::Approvals).map(Some);
    // From a chat, "Chat" is where the user already is.
    let chat = if matches!(route, Route::Chat(_)) { route.clone() } else { Route::Home };
    html! {
        <nav class="rail" aria-label={Text::MainNavigation.get()}>
            <span class="logo">{ Icon::Logo.view() }</span>
            { place(Route::Sessions, Icon::List, Text::Sessions, *route == Route::Sessions, "phone-only", unread.clone()) }
            { place(chat, Icon::Chat, Text::Chat, matches!(route, Route::Chat(_) | Route::Home), "to-chat", unread) }
            { place(Route::Board(Panel::None), Icon::Board, Text::Board, matches!(route, Route::Board(_)), "", Some(Part::InboxCount)) }
            { place(Route::Workspace(Spot::default()), Icon::Folder, Text::Workspace, matches!(route, Route::Workspace(_)), "", None) }
            { place(Route::Approvals, Icon::Shield, Text::Approvals, *route == Route::Approvals, "", waiting) }
            { place(Route::Search, Icon::Search, Text::Search, *route == Route::Search, "", None) }
            { place(Route::Activity(Log::Agents), Icon::Pulse, Text::Activity, matches!(route, Route::Activity(_)), "", None) }
            { place(Route::Settings, Icon::Settings, Text::Settings, *route == Route::Settings, "", None) }
            <span class={classes!("link-state", (*status == Text::Connected).then_some("up"))} role="status" title={status.get()}>
                <i class="dot" /><span class="unseen">{ status.get() }</span>
            </span>
        </nav>
    }
}

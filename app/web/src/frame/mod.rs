//! What surrounds every screen, and the choice of which screen to show.

mod banners;
mod rail;
mod toasts;

pub use rail::connection_name;

use crate::{
    activity, approvals,
    chat::Chat,
    connect::{Connect, Login, RelayDown},
    find,
    later::{Later, Part, Until},
    platform::page,
    sessions::SessionList,
    shell::{self, State, site::Relay, use_view},
    ui::{self, Icon, Link},
};
use ganglion_core::{
    gateway::{Refusal, connection::Status},
    route::Route,
    settings::Piece,
    text::Text,
};
use yew::prelude::*;

#[derive(PartialEq)]
enum Screen {
    Blank,
    Login,
    RelayDown,
    Connect,
    Console(Route),
}

fn screen(state: &State) -> Screen {
    let status = state.console.connection().status();
    // With something cached, the console stays and a banner tells of the trouble.
    let stranded = state.site.cache_read
        && !matches!(state.route, Route::Board(_))
        && !state.console.roster().is_known()
        && matches!(status, Status::Down(_) | Status::Refused(_));
    match (&state.site.relay, &state.site.gateway) {
        (Relay::SignedOut, _) => Screen::Login,
        _ if *status == Status::Refused(Refusal::LoginRequired) => Screen::Login,
        (Relay::Unreachable(_), None) => Screen::RelayDown,
        (Relay::Unknown, None) => Screen::Blank,
        (_, None) => Screen::Connect,
        _ if stranded || state.route == Route::Connect => Screen::Connect,
        _ => Screen::Console(state.route.clone()),
    }
}

#[component]
pub fn App() -> Html {
    match &*use_view(screen) {
        Screen::Blank => html! { <div class="splash" /> },
        Screen::Login => html! { <Login /> },
        Screen::RelayDown => html! { <RelayDown /> },
        Screen::Connect => html! { <Connect /> },
        Screen::Console(route) => console(route),
    }
}

fn console(route: &Route) -> Html {
    let content = match route {
        Route::Chat(key) => html! { <Chat key={key.as_str()} session={key.clone()} /> },
        Route::Home | Route::Sessions | Route::Connect => html! { <Landing list={*route == Route::Sessions} /> },
        Route::Board(panel) => html! { <Later part={Part::Board(panel.clone())} /> },
        Route::Approvals => html! { <Later part={Part::Approvals(approvals::Part::Queue)} /> },
        Route::Search => html! { <Later part={Part::Find(find::Part::Search)} /> },
        Route::Settings => html! { <Later part={Part::Settings} /> },
        Route::Devices => html! { <Later part={Part::Devices} /> },
        Route::Workspace(spot) => html! { <Later part={Part::Workspace(spot.clone())} /> },
        Route::Activity(log) => html! { <Later part={Part::Activity(activity::Part::Screen(*log))} /> },
        Route::Unknown => {
            let home = html! { <Link to={Route::Home} class="button">{ Text::BackToChat.get() }</Link> };
            ui::empty_state(Icon::Search, Text::NotFound.get(), Text::NotFoundHint.get(), home)
        }
    };
    html! {
        <div class={classes!("frame", (*route == Route::Sessions).then_some("on-list"))}>
            <banners::Banners />
            <rail::Rail />
            if matches!(route, Route::Chat(_) | Route::Home | Route::Sessions | Route::Connect) { <SessionList /> }
            <main>{ content }</main>
            <StatusLine />
            <Later part={Part::Overlay} until={Until::Idle} />
            <find::Shortcuts />
            <toasts::Toasts />
        </div>
    }
}

#[component]
fn StatusLine() -> Html {
    let is_wanted = use_view(|state| Piece::STATUS_BAR.into_iter().any(|piece| !state.hidden.has(piece)));
    html! {
        if *is_wanted {
            <footer class="status-line" aria-label={Text::StatusBar.get()}>
                <Later part={Part::Activity(activity::Part::Status)} until={Until::Idle} />
            </footer>
        }
    }
}

#[derive(Properties, PartialEq)]
struct LandingProps {
    list: bool,
}

/// Leads on to a session. Only on a phone is the list a screen of its own.
#[component]
fn Landing(props: &LandingProps) -> Html {
    let main = use_view(|state| state.console.main_session());
    use_effect_with((props.list, main), |(list, main)| {
        let lead_on = {
            let (list, main) = (*list, main.clone());
            move || {
                if let Some(key) = shell::last_session().or((*main).clone()).filter(|_| !(list && page::is_phone())) {
                    shell::redirect(Route::Chat(key));
                }
            }
        };
        lead_on();
        let widened = gloo::events::EventListener::new(&gloo::utils::window(), "resize", move |_| lead_on());
        move || drop(widened)
    });
    html! { <div class="column">{ ui::skeleton() }</div> }
}

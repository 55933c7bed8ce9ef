//! The session's name and its buttons.

use crate::{
    find,
    platform::page,
    sessions::open_menu,
    shell::{self, use_view},
    ui::{self, Icon, Link, Point},
};
use ganglion_core::{ids::SessionKey, route::Route, text::Text};
use yew::prelude::*;

#[derive(Properties, PartialEq)]
pub struct Props {
    pub session: SessionKey,
    /// The button that opens the inspector.
    pub opener: NodeRef,
}

#[component]
pub fn Header(Props { session, opener }: &Props) -> Html {
    let key = session.clone();
    let view = use_view(move |state| {
        let roster = state.console.roster();
        let agent = roster.catalog().agents.of(&key).map(|agent| agent.name.clone());
        (roster.title(&key), agent, state.inspector)
    });
    let (title, agent, inspector) = &*view;
    use_effect_with(title.clone(), |title| {
        page::set_title(&format!("{title} · {}", Text::AppName.get()));
        || page::set_title(Text::AppName.get())
    });
    let (key, searched) = (session.clone(), session.clone());
    let toggle = ui::on(|| shell::change(|state| state.inspector = !state.inspector));
    html! {
        <header class="bar">
            <Link to={Route::Sessions} class="icon-button phone-only" label={Text::BackToSessions.get()}>{ Icon::Back.view() }</Link>
            if let Some(agent) = agent { <span class="crumb">{ agent }</span> }
            <h1 dir="auto">{ title }</h1>
            { find::palette_button("phone-only") }
            { ui::icon_button(Icon::Search, Text::FindInChat.get(), ui::on(move || find::find_in_chat(&searched))) }
            <button ref={opener} type="button" class="icon-button" aria-label={Text::SessionInfo.get()} title={Text::SessionInfo.get()}
                aria-expanded={inspector.to_string()} onclick={toggle}>
                { Icon::Info.view() }
            </button>
            { ui::icon_button(Icon::More, Text::SessionActions.get(), (move |event| open_menu(&key, Point::below(&event))).into()) }
        </header>
    }
}

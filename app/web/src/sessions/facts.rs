//! The facts about a session.

use super::status_name;
use crate::{
    platform::intl,
    shell::{self, use_view},
    ui::{CopyButton, Link},
};
use ganglion_core::{
    gateway::{Outcome, Session},
    ids::SessionKey,
    route::Route,
    sessions::Roster,
    text::Text,
};
use yew::prelude::*;

#[derive(Properties, PartialEq)]
pub struct Props {
    pub session: SessionKey,
}

#[component]
pub fn Facts(Props { session }: &Props) -> Html {
    use_view(|state| state.console.roster().revision());
    shell::read(|state| {
        let roster = state.console.roster();
        roster
            .get(session)
            .map_or_else(|| html! { <p class="edge">{ Text::NoSessionYet.get() }</p> }, |row| facts(row, roster))
    })
}

fn facts(session: &Session, roster: &Roster) -> Html {
    let catalog = roster.catalog();
    let parent = |key: &SessionKey| html! { <Link to={Route::Chat(key.clone())}>{ roster.title(key) }</Link> };
    let id = |id: &str| html! { <span class="id"><code>{ id }</code><CopyButton text={id.to_owned()} /></span> };
    let failure = if let Some(Outcome::Failed(cause)) = &session.outcome { Some(cause.into()) } else { None };
    let facts: [(Text, Option<Html>); 13] = [
        (Text::Status, Some(status_name(roster.status(&session.key)).get().into())),
        (Text::LastError, failure),
        (Text::Agent, catalog.agents.of(&session.key).map(|agent| agent.name.as_str().into())),
        (Text::Parent, session.parent.as_ref().map(parent)),
        (Text::Group, session.group.as_deref().map(Html::from)),
        (Text::Model, session.model.as_deref().map(Html::from)),
        (
            Text::ThinkingLevel,
            Some(
                session.thinking.as_deref().map_or(Text::Default.get(), ganglion_core::sessions::thinking_name).into(),
            ),
        ),
        (Text::Context, session.tokens.zip(session.context_tokens).map(context)),
        (Text::Cost, session.cost_micro_usd.map(|cost| intl::dollars(cost).into())),
        (Text::Created, session.created_at.map(|at| intl::moment(at).into())),
        (Text::LastActive, (session.active_at > 0).then(|| intl::moment(session.active_at).into())),
        (Text::SessionKey, Some(id(session.key.as_str()))),
        (Text::SessionId, session.id.as_ref().map(|session| id(session.as_str()))),
    ];
    let rows = facts.into_iter().filter_map(|(name, value)| {
        Some(html! { <div key={name.get()}><dt>{ name.get() }</dt><dd>{ value? }</dd></div> })
    });
    html! { <dl class="facts">{ for rows }</dl> }
}

fn context((used, window): (u64, u64)) -> Html {
    Text::TokensOf.with(&[("used", &intl::count(used)), ("window", &intl::count(window))]).into()
}

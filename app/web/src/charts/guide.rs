//! The offer to tell agents about charts, math and diagrams.

use super::snippet::open_session;
use crate::{
    shell::{self, use_view},
    ui::{self, Action, Icon},
};
use ganglion_core::{
    charts::guide::{GUIDE, Guides, Standing},
    gateway::Agent,
    ids::AgentId,
    text::Text,
};
use yew::prelude::*;

/// A heading and a panel on the settings screen.
pub fn settings() -> Html {
    html! { <><h2>{ Text::GuideHeading.get() }</h2><Panel /></> }
}

/// For the palette. They concern the agent of the open session, or else the default one.
pub fn actions() -> Vec<Action> {
    let session = open_session();
    let agent = shell::read(|state| {
        let agents = &state.console.roster().catalog().agents;
        let agent = session.and_then(|session| agents.of(&session)).or(agents.0.first());
        agent.filter(|_| state.console.is_online()).cloned()
    });
    let Some(agent) = agent else { return Vec::new() };
    let action = |(label, wanted): (Text, bool)| Action {
        icon: Icon::Chart,
        label: label.with(&[("agent", &agent.name)]),
        run: set(&agent, wanted),
    };
    [(Text::GuideTeach, true), (Text::GuideUnteach, false)].map(action).into()
}

fn set<E>(agent: &Agent, wanted: bool) -> Callback<E> {
    let agent = agent.clone();
    ui::on(move || shell::act(|console| console.area::<Guides>().set(agent.clone(), wanted)))
}

fn check(agent: &AgentId) {
    shell::act(|console| console.area::<Guides>().check(agent.clone()));
}

#[component]
fn Panel() -> Html {
    let view = use_view(|state| {
        let (console, guides) = (&state.console, state.console.area::<Guides>());
        let agents = console.roster().catalog().agents.0.iter();
        (agents.map(|agent| (agent.clone(), guides.standing(&agent.id))).collect::<Vec<_>>(), console.is_online())
    });
    let (agents, online) = &*view;
    let reachable: Vec<_> = agents.iter().filter(|_| *online).map(|(agent, _)| agent.id.clone()).collect();
    use_effect_with(reachable, |agents| agents.iter().for_each(check));
    html! {
        <div class="panel guide">
            <div class="setting">
                <div>
                    <p class="hint">{ Text::GuideHint.get() }</p>
                    <details><summary>{ Text::GuideText.get() }</summary><pre>{ GUIDE }</pre></details>
                </div>
            </div>
            if !online {
                <p class="setting">{ Text::GuideOffline.get() }</p>
            } else if agents.is_empty() {
                <p class="setting">{ Text::GuideNoAgents.get() }</p>
            } else {
                { for agents.iter().map(|(agent, standing)| row(agent, standing.as_ref())) }
            }
        </div>
    }
}

fn row(agent: &Agent, standing: Option<&Standing>) -> Html {
    let id = agent.id.clone();
    let remove = (Text::GuideRemove, set(agent, false));
    let (state, buttons) = match standing {
        None => (Text::Loading.get().into(), vec![]),
        Some(Standing::Absent) => (Text::GuideAbsent.get().into(), vec![(Text::GuideAdd, set(agent, true))]),
        Some(Standing::Present) => (Text::GuidePresent.get().into(), vec![remove]),
        Some(Standing::Differs) => {
            (Text::GuideDiffers.get().into(), vec![(Text::GuideUpdate, set(agent, true)), remove])
        }
        Some(Standing::Unread(cause)) => {
            (Text::GuideUnread.with(&[("cause", cause)]), vec![(Text::Retry, ui::on(move || check(&id)))])
        }
    };
    html! {
        <div class="setting" key={agent.id.as_str()} role="group" aria-label={agent.name.clone()}>
            <div><b>{ &agent.name }</b><p class="hint">{ state }</p></div>
            { for buttons.into_iter().map(|(label, onclick)| ui::button(label, "", onclick)) }
        </div>
    }
}

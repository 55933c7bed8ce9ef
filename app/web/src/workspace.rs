//! The frame of the workspace screen: whose it is, and which pane is shown.

use crate::{
    files, memory, persona, schedules,
    shell::{self, use_view},
    skills,
    ui::{self, Action, Icon, Link},
    usage,
};
use ganglion_core::{
    gateway::Agents,
    ids::AgentId,
    route::{Pane, Route, Spot},
    text::Text,
};
use yew::prelude::*;

#[derive(Properties, PartialEq, Clone)]
pub struct PaneProps {
    pub agent: AgentId,
    /// What the address says is open.
    pub item: Option<String>,
}

pub fn name(pane: Pane) -> Text {
    match pane {
        Pane::Files => Text::Files,
        Pane::Memory => Text::Memory,
        Pane::Persona => Text::Persona,
        Pane::Schedules => Text::Schedules,
        Pane::Skills => Text::Skills,
        Pane::Usage => Text::Usage,
    }
}

fn icon(pane: Pane) -> Icon {
    match pane {
        Pane::Files => Icon::Folder,
        Pane::Memory => Icon::Thought,
        Pane::Persona => Icon::Person,
        Pane::Schedules => Icon::Calendar,
        Pane::Skills => Icon::Tool,
        Pane::Usage => Icon::Chart,
    }
}

/// That of the workspace on screen, else of the session that was open last, else the gateway's default.
pub fn current_agent() -> Option<AgentId> {
    shell::read(|state| match &state.route {
        Route::Workspace(Spot { agent: Some(agent), .. }) => Some(agent.clone()),
        _ => usual_agent(&state.console.roster().catalog().agents),
    })
}

fn usual_agent(agents: &Agents) -> Option<AgentId> {
    let last = shell::last_session().and_then(|session| agents.of(&session));
    last.or(agents.0.first()).map(|agent| agent.id.clone())
}

pub fn actions() -> Vec<Action> {
    let go = |pane| Action {
        icon: icon(pane),
        label: name(pane).get().into(),
        run: ui::on(move || shell::go(Route::Workspace(Spot { agent: current_agent(), pane, item: None }))),
    };
    Pane::ALL.map(go).into()
}

#[derive(Properties, PartialEq)]
pub struct Props {
    pub spot: Spot,
}

#[component]
pub fn Screen(Props { spot }: &Props) -> Html {
    let agents = use_view(|state| state.console.roster().catalog().agents.clone());
    let shown = spot.pane;
    let agent = spot.agent.clone().or_else(|| usual_agent(&agents));
    let tab = |pane: Pane| {
        let to = Route::Workspace(Spot { agent: agent.clone(), pane, item: None });
        html! { <Link {to} current={pane == shown}>{ icon(pane).view() }{ name(pane).get() }</Link> }
    };
    let is_listed = agents.0.iter().any(|listed| Some(&listed.id) == agent.as_ref());
    let unlisted = agent.iter().filter(|_| !is_listed).map(|id| (id.to_string(), id.to_string()));
    let options: Vec<_> =
        unlisted.chain(agents.0.iter().map(|agent| (agent.id.to_string(), agent.name.clone()))).collect();
    let choose = Callback::from(move |id: Option<String>| {
        shell::go(Route::Workspace(Spot { agent: id.as_deref().map(AgentId::from), pane: shown, item: None }));
    });
    let content = match &agent {
        Some(agent) if is_listed => pane(shown, PaneProps { agent: agent.clone(), item: spot.item.clone() }),
        _ if agents.0.is_empty() => ui::skeleton(),
        _ => ui::empty_state(
            Icon::Person,
            Text::WorkspaceNoAgent.get(),
            Text::WorkspaceNoAgentHint.get(),
            Html::default(),
        ),
    };
    html! {
        <div class="workspace">
            <header class="bar">
                <h1>{ Text::Workspace.get() }</h1>
                <nav class="tabs" aria-label={Text::WorkspacePanes.get()}>{ for Pane::ALL.map(tab) }</nav>
                if !options.is_empty() { { ui::select(Text::Agent, options, agent.as_ref().map(AgentId::as_str), false, choose) } }
            </header>
            <div class="workspace-pane">{ content }</div>
        </div>
    }
}

/// Keyed by the agent, so that nothing of one agent's stays on show for another.
fn pane(pane: Pane, props: PaneProps) -> Html {
    let key = props.agent.to_string();
    let view = match pane {
        Pane::Files => html! { <files::Pane {key} ..props /> },
        Pane::Memory => html! { <memory::Pane {key} ..props /> },
        Pane::Persona => html! { <persona::Pane {key} ..props /> },
        Pane::Schedules => html! { <schedules::Pane {key} ..props /> },
        Pane::Skills => html! { <skills::Pane {key} ..props /> },
        Pane::Usage => html! { <usage::Pane {key} ..props /> },
    };
    html! { <>{ for [view] }</> }
}

//! Quick open: a few letters lead to any file of the agent's workspace.

use super::{choices::Choice, palette::Picker};
use crate::{
    files,
    platform::intl,
    shell::{self, use_view},
    ui::{self, Action},
    workspace::current_agent,
};
use ganglion_core::{
    files::{Explorer, Index, Indexed, MOST_INDEXED, Stamp, path},
    gateway::connection::Status,
    ids::AgentId,
    route::Pane,
    text::Text,
};
use yew::prelude::*;

#[component]
pub fn QuickOpen() -> Html {
    let link = use_view(|state| {
        let (console, has_agents) = (&state.console, !state.console.roster().catalog().agents.0.is_empty());
        (console.is_online(), *console.connection().status() == Status::Starting, has_agents)
    });
    let agent = current_agent();
    // Until then, what is known may be from an earlier opening.
    let asked = use_state_eq(|| false);
    let (set, own) = (asked.setter(), agent.clone());
    use_effect_with((agent.clone(), link.clone()), move |(agent, link)| {
        if let Some(agent) = agent {
            shell::act(|console| console.area::<Index>().refresh(agent, Stamp::of(console, agent)));
            set.set(!link.1);
        }
    });
    let indexed =
        use_view(move |state| own.as_ref().map(|agent| state.console.area::<Index>().of(agent)).unwrap_or_default());
    let choices = use_memo((agent, indexed.paths.clone()), |(agent, paths)| match (agent, paths) {
        (Some(agent), Some(paths)) => paths.iter().take(MOST_INDEXED).map(|path| choice(agent, path)).collect(),
        (Some(agent), None) => in_tree(agent),
        (None, _) => vec![],
    });
    let is_ready = *asked && !indexed.is_reading;
    let note = note(&indexed, link.0).filter(|_| is_ready);
    let nothing = if is_ready { Text::FilesNoMatch } else { Text::FilesLooking };
    html! { <Picker {choices} {is_ready} label={Text::FilesGoTo} placeholder={Text::FilesGoToPlaceholder} {nothing} {note} /> }
}

fn note(Indexed { paths, failure, .. }: &Indexed, online: bool) -> Option<String> {
    let is_cut = paths.as_ref().is_some_and(|paths| paths.len() > MOST_INDEXED);
    match failure {
        _ if !online => Some(Text::FilesIndexOffline.get().into()),
        Some(cause) => Some(Text::FilesIndexFailed.with(&[("cause", cause)])),
        None => is_cut.then(|| Text::FilesIndexCut.with(&[("count", &intl::count(MOST_INDEXED as u64))])),
    }
}

fn in_tree(agent: &AgentId) -> Vec<Choice> {
    shell::read(|state| state.console.area::<Explorer>()).look(agent, |tree| {
        let files =
            tree.entries().into_iter().filter(|it| it.bytes.is_some() && !path::is_within(&it.path, path::TRASH));
        files.map(|entry| choice(agent, &entry.path)).collect()
    })
}

fn choice(agent: &AgentId, path: &str) -> Choice {
    let route = Pane::Files.of(agent, Some(path));
    let run = ui::on(move || shell::go(route.clone()));
    let action = Action { icon: files::icon(path), label: path::legible(path::name(path)), run };
    Choice { aside: if path.contains('/') { path.into() } else { String::new() }, ..action.into() }
}

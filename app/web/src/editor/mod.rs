//! The editor: one file with its unsaved text and conflicts, and the tabs of those that are open.

mod code;
mod conflict;
mod document;
mod notices;
mod sheet;
mod tabs;

pub use document::Document;
pub use tabs::Tabs;

use crate::{
    platform::preferences,
    shell::{self, use_view},
    ui,
};
use ganglion_core::{
    editor::{self, Desk, disk::File},
    ids::AgentId,
    route::{Pane, Route, Spot},
    text::Text,
};
use gloo::{
    events::{EventListener, EventListenerOptions},
    utils::window,
};
use std::{cell::Cell, rc::Rc};
use yew::prelude::*;

/// The paths of the agent's files that have unsaved text.
#[hook]
pub fn use_unsaved(agent: &AgentId) -> Rc<Vec<String>> {
    use_effect_with((), |()| start());
    let agent = agent.clone();
    use_view(move |state| state.console.area::<Desk>().unsaved(&agent))
}

/// What erasing this device would lose, in words.
#[hook]
pub fn use_only_here() -> Option<String> {
    let count = use_desk().only_here();
    (count > 0).then(|| Text::EditorOnlyHere.with(&[("count", &count.to_string())]))
}

/// Tabs and unsaved text follow a file or folder to its new path.
pub fn moved(agent: &AgentId, from: &str, to: &str) {
    let shown = shown(agent);
    if let Some(path) = act(|desk| desk.moved(agent, from, to, shown.as_deref())) {
        shell::redirect(Pane::Files.of(agent, Some(&path)));
    }
}

/// Closes the tabs of a deleted file or folder, unless they have unsaved text.
pub fn removed(agent: &AgentId, path: &str) {
    act(|desk| desk.removed(agent, path));
    let tabs = desk().tabs(agent);
    if shown(agent).is_some_and(|shown| tabs.iter().all(|tab| tab.path != shown)) {
        shell::redirect(Pane::Files.of(agent, None));
    }
}

fn shown(agent: &AgentId) -> Option<String> {
    shell::read(|state| match &state.route {
        Route::Workspace(Spot { pane: Pane::Files, item, agent: Some(own) }) if own == agent => item.clone(),
        _ => None,
    })
}

/// Reads the device's unsaved texts. What the database has not taken when the page is left stays with the browser's
/// tab, which outlasts a reload but not its closing, so the browser asks too.
fn start() {
    thread_local!(static STARTED: Cell<bool> = const { Cell::new(false) });
    if !STARTED.replace(true) {
        let name = shell::read(|state| format!("editor {}", state.site.gateway.as_deref().unwrap_or_default()));
        let left = preferences::tab_draft(&name).unwrap_or_default();
        preferences::set_tab_draft(&name, None);
        act(|desk| desk.rescue(&left));
        let ask = move |event: &Event| {
            let at_risk = desk().at_risk();
            preferences::set_tab_draft(&name, at_risk.as_deref());
            if at_risk.is_some() {
                event.prevent_default();
            }
        };
        EventListener::new_with_options(&window(), "beforeunload", EventListenerOptions::enable_prevent_default(), ask)
            .forget();
    }
}

/// Draws the component again whenever the desk has changed.
#[hook]
fn use_desk() -> Desk {
    use_effect_with((), |()| start());
    use_view(|state| state.console.area::<Desk>().revision());
    desk()
}

fn desk() -> Desk {
    shell::read(|state| state.console.area())
}

fn act<T>(work: impl FnOnce(&Desk) -> T) -> T {
    shell::act(|console| work(&console.area()))
}

/// A callback that changes the document of `file`.
fn on<E>(file: &File, change: impl Fn(&mut editor::Document) + 'static) -> Callback<E> {
    let file = file.clone();
    ui::on(move || act(|desk| desk.work(&file, &change)))
}

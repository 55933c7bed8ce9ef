//! The Files pane: the tree beside the editor.

mod actions;
mod desk;
mod dialogs;
mod drag;
mod mention;
mod panel;
mod row;
mod transfer;
mod tree;

pub use mention::Mention;
pub use row::icon;
pub use transfer::download;

use crate::{editor, platform::page, shell, workspace::PaneProps};
use ganglion_core::{
    files::{Changes, Workspace},
    ids::AgentId,
};
use gloo::utils::window;
use std::cell::Cell;
use yew::prelude::*;

#[component]
pub fn Pane(PaneProps { agent, item }: &PaneProps) -> Html {
    html! {
        <div class={classes!("files-pane", item.is_some().then_some("on-file"))}>
            <panel::Panel agent={agent.clone()} item={item.clone()} />
            <div class="files-editor"><editor::Tabs agent={agent.clone()} item={item.clone()} /></div>
        </div>
    }
}

/// A user who comes back from another window may have changed files there.
pub fn start() {
    thread_local!(static STARTED: Cell<bool> = const { Cell::new(false) });
    if !STARTED.replace(true) {
        page::listen(&window(), "focus", || shell::act(|console| console.area::<Changes>().touch_all()));
    }
}

fn workspace(agent: &AgentId) -> Workspace {
    shell::read(|state| Workspace::new(&state.console.port(), agent))
}

fn touch(agent: &AgentId) {
    shell::act(|console| console.area::<Changes>().touch(agent));
}

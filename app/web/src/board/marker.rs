//! A board marker in a chat, and what became of it.

use crate::{
    shell::use_view,
    ui::{Icon, Link},
};
use ganglion_core::{
    board::{Request, Verdict},
    route::{Panel, Route},
    text::Text,
};
use yew::prelude::*;

#[derive(Properties, PartialEq)]
pub struct Props {
    pub request: Request,
}

#[component]
pub fn Marker(Props { request }: &Props) -> Html {
    let shown = use_view(super::Shown::of);
    let board = &shown.0;
    let proposal = board.proposals().filter(|proposal| proposal.request == *request).max_by_key(|proposal| proposal.at);
    let (kind, title) = match &request.task {
        None => (Text::MarkerCreate, request.title().map(|title| &**title).unwrap_or_default()),
        Some(id) => (Text::MarkerUpdate, board.task(id).map_or(id.as_str(), |task| &task.fields.title)),
    };
    let link = |panel, words: Text| html! { <Link to={Route::Board(panel)}>{ words.get() }</Link> };
    let fate = proposal.map(|proposal| match proposal.verdict {
        Verdict::Pending => link(Panel::Inbox, Text::MarkerPending),
        Verdict::Approved => link(Panel::Task(proposal.task()), Text::MarkerApplied),
        Verdict::Rejected => html! { <span class="hint">{ Text::MarkerRejected.get() }</span> },
    });
    html! { <p class="marker">{ Icon::Board.view() }<span class="hint">{ kind.get() }</span><b dir="auto">{ title }</b>{ fate }</p> }
}

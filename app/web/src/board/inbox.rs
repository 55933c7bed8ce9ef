//! What agents have proposed, for the user to approve or reject.

use super::{actions, words};
use crate::{
    platform::intl,
    shell::use_view,
    ui::{self, Icon, Link},
};
use ganglion_core::{
    board::{Board, Field, Gesture, Policy, Proposal},
    route::{Panel, Route},
    text::Text,
};
use yew::prelude::*;

const SHOWN: usize = 50;

#[component]
pub fn InboxCount() -> Html {
    let proposals = use_view(super::Shown::of).0.inbox().count();
    html! { if proposals > 0 { <b class="count" title={Text::Inbox.get()}>{ proposals }</b> } }
}

pub fn panel(board: &Board) -> Html {
    let mut proposals: Vec<_> = board.inbox().collect();
    if proposals.is_empty() {
        let hint = if board.config().policy == Policy::Auto { Text::EmptyInboxAutoHint } else { Text::EmptyInboxHint };
        let settings =
            html! { <Link to={Route::Board(Panel::Settings)} class="button">{ Text::BoardSettings.get() }</Link> };
        return ui::empty_state(Icon::Inbox, Text::EmptyInbox.get(), hint.get(), settings);
    }
    proposals.sort_by_key(|proposal| proposal.at);
    html! {
        <>
            <div class="proposals">{ for proposals.iter().take(SHOWN).map(|proposal| row(board, proposal)) }</div>
            if proposals.len() > SHOWN { <p class="edge">{ words::counted(Text::MoreProposals, proposals.len() - SHOWN) }</p> }
        </>
    }
}

fn row(board: &Board, proposal: &Proposal) -> Html {
    let request = &proposal.request;
    let task = request.task.as_ref().and_then(|id| board.task(id));
    let change = |field: &Field| {
        let held = task.map(|task| task.fields.get(field)).filter(|held| held != field);
        html! {
            <div>
                <dt>{ field.name().get() }</dt>
                <dd dir="auto">if let Some(held) = held { <del>{ words::value(&held, board) }</del>{ " → " } }{ words::value(field, board) }</dd>
            </div>
        }
    };
    let (kind, title) = match (&request.task, task) {
        (None, _) => (Text::ProposesTask, request.title().map(|title| Html::from(&**title)).unwrap_or_default()),
        (Some(id), None) => (Text::ProposesChange, id.as_str().into()),
        (Some(id), Some(task)) => (
            Text::ProposesChange,
            html! { <Link to={Route::Board(Panel::Task(id.clone()))}>{ &*task.fields.title }</Link> },
        ),
    };
    let changes = request.fields.iter().filter(|field| request.task.is_some() || !matches!(field, Field::Title(_)));
    let unknown = request.task.is_some() && task.is_none();
    let caution = board.needs_a_person(proposal).filter(|_| unknown || board.config().policy == Policy::Auto);
    let decide = |approve| actions::on(Gesture::Decide { proposal: proposal.id.clone(), approve });
    html! {
        <article key={proposal.id.as_str()} class="proposal">
            <p class="hint">
                { kind.with(&[("agent", &words::actor(&proposal.by))]) }{ " · " }{ intl::moment(proposal.at) }
                if let Some(session) = &proposal.source { { " · " }<Link to={Route::Chat(session.clone())}>{ Text::Chat.get() }</Link> }
            </p>
            <h3 dir="auto">{ title }</h3>
            <dl class="facts">{ for changes.map(change) }</dl>
            if let Some(caution) = caution { <p class="hint">{ caution }</p> }
            <div class="buttons">
                if !unknown { { ui::button(Text::Approve, "primary", decide(true)) } }
                { ui::button(Text::Reject, "", decide(false)) }
            </div>
        </article>
    }
}

//! One line of the session list.

use super::{open_menu, start_session, status_name};
use crate::{
    approvals,
    later::{Later, Part, Until},
    platform::intl,
    ui::{self, Icon, Link, Point},
};
use ganglion_core::{
    route::Route,
    sessions::{Entry, Line, Status},
    text::Text,
};
use yew::prelude::*;

#[derive(Properties, PartialEq)]
pub struct Props {
    pub line: Line,
    pub current: bool,
    pub onfold: Callback<String>,
}

#[component]
pub fn Row(Props { line, current, onfold }: &Props) -> Html {
    let heading = |name: &str, fold: &String, folded: bool, count: Option<usize>| {
        let fold = fold.clone();
        html! {
            <button type="button" class="line" aria-expanded={(!folded).to_string()} onclick={onfold.reform(move |_| fold.clone())}>
                <span class="chevron">{ Icon::Chevron.view() }</span>
                <span class="name" dir="auto">{ name }</span>
                if let Some(count) = count { <small>{ count }</small> }
            </button>
        }
    };
    match line {
        Line::Agent { id, name, fold, folded } => {
            let id = id.clone();
            html! {
                <li class="agent">
                    { heading(name, fold, *folded, None) }
                    { ui::icon_button(Icon::Plus, Text::StartSessionWith.with(&[("agent", name)]), ui::on(move || start_session(&id))) }
                </li>
            }
        }
        Line::Group { name, fold, folded, count } => {
            html! { <li class="group">{ heading(name, fold, *folded, Some(*count)) }</li> }
        }
        Line::Session(entry) => session(entry, *current, onfold),
    }
}

fn session(entry: &Entry, current: bool, onfold: &Callback<String>) -> Html {
    let key = entry.key.clone();
    let oncontextmenu = move |event: MouseEvent| {
        event.prevent_default();
        // Some systems raise this while the button is down, and its release would close the menu again.
        if event.buttons() == 0 {
            open_menu(&key, Point::at(&event))
        } else {
            open_on_release(key.clone(), Point::at(&event))
        }
    };
    let key = entry.key.clone();
    let actions = Callback::from(move |event| open_menu(&key, Point::below(&event)));
    let key = entry.key.to_string();
    let detail = match entry.status {
        Status::Idle if entry.active_at == 0 => Html::default(),
        Status::Idle => html! { <time>{ intl::brief(entry.active_at) }</time> },
        status if status.is_working() => {
            let part = Part::Approvals(approvals::Part::Status(entry.key.clone(), status_name(status)));
            html! { <Later {part} until={Until::Resting(html! { <small class="status">{ status_name(status).get() }</small> })} /> }
        }
        status => html! { <small class="status">{ status_name(status).get() }</small> },
    };
    let (class, mark) = match entry.status {
        Status::Thinking | Status::Streaming => ("working", html! { <i class="pulse" /> }),
        Status::Error => ("failed", Icon::Alert.view()),
        _ if entry.unread => ("", html! { <i class="dot" /> }),
        Status::Done => ("", Icon::Check.view()),
        Status::Idle if entry.pinned => ("", Icon::Pin.view()),
        Status::Idle if entry.depth > 0 && entry.folded.is_none() => ("", Icon::Branch.view()),
        Status::Idle => ("", Html::default()),
    };
    html! {
        <li class={classes!("session", class, entry.unread.then_some("unread"), current.then_some("current"))}
            style={format!("--depth:{}", entry.depth)} {oncontextmenu}>
            <Link to={Route::Chat(entry.key.clone())} class="line" {current}>
                <span class="mark">{ mark }</span>
                <span class="name" dir="auto" title={entry.title.clone()}>{ &entry.title }</span>
                if entry.pinned { <span class="unseen">{ Text::Pinned.get() }</span> }
                if entry.unread { <span class="unseen">{ Text::Unread.get() }</span> }
                { detail }
            </Link>
            if let Some(folded) = entry.folded {
                <button type="button" class="icon-button twisty" aria-expanded={(!folded).to_string()}
                    aria-label={Text::ChildrenOf.with(&[("session", &entry.title)])} onclick={onfold.reform(move |_| key.clone())}>
                    <span class="chevron">{ Icon::Chevron.view() }</span>
                </button>
            }
            <span class="row-actions">{ ui::icon_button(Icon::More, Text::ActionsFor.with(&[("session", &entry.title)]), actions) }</span>
        </li>
    }
}

fn open_on_release(key: ganglion_core::ids::SessionKey, at: Point) {
    gloo::events::EventListener::once(&gloo::utils::window(), "pointerup", move |_| open_menu(&key, at)).forget();
}

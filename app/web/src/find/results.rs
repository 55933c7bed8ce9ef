//! What a search shows: its field, its hits, and how much it has covered.

use super::{Goal, is_composing, marked, open_bar, palette_button, search::Message, typed_in};
use crate::{
    platform::{intl, page},
    shell,
    ui::{self, Icon},
};
use ganglion_core::{
    route::{Panel, Route},
    search::{Coverage, Hit, QUERY_CHARS, Results, Scope, Target, remote::Gaps},
    text::{self, Text},
};
use wasm_bindgen::JsCast;
use web_sys::{Element, HtmlElement, HtmlInputElement};
use yew::prelude::*;

const SCOPES: [(Scope, Text); 4] = [
    (Scope::Everything, Text::ScopeAll),
    (Scope::Messages, Text::ScopeMessages),
    (Scope::Tools, Text::ScopeTools),
    (Scope::Tasks, Text::ScopeTasks),
];

#[derive(Clone, Default)]
pub struct Shown {
    pub typed: String,
    /// Whether the results are for any words at all.
    pub has_query: bool,
    pub scope: Scope,
    pub limit: usize,
    pub results: Results,
    /// The results are not yet those of all that this device has.
    pub busy: bool,
    pub coverage: Coverage,
    /// How many sessions have nothing on this device.
    pub absent: usize,
    pub beyond: Beyond,
    pub opened: Option<usize>,
}

/// The gateway's part.
#[derive(Clone, Default, PartialEq)]
pub enum Beyond {
    #[default]
    Asking,
    Done(Gaps),
    Failed(String),
}

pub fn view(shown: &Shown, in_session: bool, online: bool, root: &NodeRef, tell: &Callback<Message>) -> Html {
    let name = if in_session { Text::SearchThisSession } else { Text::SearchEverything }.get();
    let waiting = shown.busy || (online && shown.beyond == Beyond::Asking);
    let Results { hits, total } = &shown.results;
    let status = match total {
        _ if !shown.has_query => String::new(),
        0 if waiting => Text::Searching.get().into(),
        _ => counted(*total),
    };
    let hit = |(place, one)| hit(place, one, in_session, tell);
    let search = html! {
        <div ref={root} class="search" role="search" aria-label={name} onkeydown={steer}>
            <label class="filter">
                { Icon::Search.view() }
                <input type="search" aria-label={name} placeholder={name} dir="auto" autocomplete="off" autocapitalize="off"
                    spellcheck="false" maxlength={QUERY_CHARS.to_string()} value={shown.typed.clone()}
                    oninput={tell.reform(|event| Message::Typed(typed_in(&event)))} />
            </label>
            <div class="search-tools">
                if !in_session { { scopes(shown.scope, tell) } }
                <span role="status">{ status }</span>
            </div>
            <div class="search-body">
                <ol class="hits" aria-label={Text::SearchResults.get()} aria-busy={shown.busy.to_string()}>{ for hits.iter().enumerate().map(hit) }</ol>
                if *total > shown.limit { <p class="edge">{ ui::button(Text::ShowMore, "small", tell.reform(|_| Message::More)) }</p> }
                if !shown.has_query && !in_session {
                    { ui::empty_state(Icon::Search, Text::SearchInvitation.get(), Text::SearchInvitationHint.get(), Html::default()) }
                }
            </div>
            if shown.has_query || !in_session { <p class="coverage">{ coverage(shown, online, tell) }</p> }
        </div>
    };
    if in_session {
        return search;
    }
    html! { <div class="page"><header class="bar"><h1>{ Text::Search.get() }</h1>{ palette_button("") }</header>{ search }</div> }
}

pub fn counted(total: usize) -> String {
    match total {
        0 => Text::NoMatches,
        1 => Text::OneMatch,
        _ => Text::ManyMatches,
    }
    .with(&[("count", &intl::count(total as u64))])
}

fn scopes(chosen: Scope, tell: &Callback<Message>) -> Html {
    let choice = |(scope, name): (Scope, Text)| {
        let onchange = tell.reform(move |_| Message::Scope(scope));
        html! { <label><input type="radio" name="scope" checked={scope == chosen} {onchange} />{ name.get() }</label> }
    };
    html! { <div class="segments" role="radiogroup" aria-label={Text::SearchIn.get()}>{ for SCOPES.map(choice) }</div> }
}

fn hit(place: usize, hit: &Hit, in_session: bool, tell: &Callback<Message>) -> Html {
    let (route, icon, title) = match &hit.target {
        Target::Message(key, _) => {
            (Route::Chat(key.clone()), Icon::Chat, shell::read(|state| state.console.roster().title(key)).into())
        }
        Target::Task(id) => {
            (Route::Board(Panel::Task(id.clone())), Icon::Board, hit.title.as_ref().map(marked).unwrap_or_default())
        }
    };
    let (href, follow) = (route.path(), ui::follow(route));
    let (target, kind, at, phrase, tell) = (hit.target.clone(), hit.kind, hit.at, hit.phrase.clone(), tell.clone());
    let onclick = move |event: MouseEvent| {
        tell.emit(Message::Opened(place));
        follow.emit(event.clone());
        // Else it opens in another tab.
        if let (true, Target::Message(key, row)) = (event.default_prevented(), &target) {
            shell::change(|state| state.inspector &= !page::is_phone());
            open_bar(key, phrase.clone(), Some(Goal { row: row.clone(), kind, at }));
        }
    };
    html! {
        <li key={place}>
            <a {href} {onclick}>
                <span class="hit-source">
                    if !in_session { { icon.view() }<b dir="auto">{ title }</b> }
                    <span>{ hit.kind.name().get() }</span>
                    if hit.at > 0 { <time>{ intl::moment(hit.at) }</time> }
                </span>
                <span class="snippet" dir="auto">{ marked(&hit.snippet) }</span>
            </a>
        </li>
    }
}

fn coverage(shown: &Shown, online: bool, tell: &Callback<Message>) -> Html {
    let count = |text: Text, count: usize| text.with(&[("count", &intl::count(count as u64))]);
    let mut said = vec![count(Text::CoveredHere, shown.coverage.messages)];
    let mut say = |is_so: bool, words: String| said.extend(is_so.then_some(words));
    let mut retry = None;
    match &shown.beyond {
        _ if !online => {
            let lacking = shown.absent + shown.coverage.partial;
            say(
                true,
                if lacking > 0 { count(Text::UncoveredOffline, lacking) } else { Text::CoveredOffline.get().into() },
            );
        }
        Beyond::Asking if shown.has_query => say(true, Text::AskingGateway.get().into()),
        Beyond::Asking => say(true, Text::CoveredByGateway.get().into()),
        Beyond::Done(gaps) => {
            say(true, Text::CoveredByGateway.get().into());
            say(gaps.truncated, Text::GatewayHasMore.get().into());
            say(gaps.archived, Text::GatewaySkipsArchived.get().into());
            say(gaps.indexing, Text::GatewayIndexing.get().into());
            retry = gaps.indexing.then_some(());
        }
        Beyond::Failed(cause) => {
            say(true, Text::GatewaySearchFailed.with(&[("cause", cause)]));
            retry = Some(());
        }
    }
    let retry = retry.map(|()| ui::button(Text::TryAgain, "small", tell.reform(|_| Message::AskAgain)));
    html! { <>{ text::sentences(said) }{ retry }</> }
}

fn find(within: Option<Element>, selector: &str) -> Option<HtmlElement> {
    within?.query_selector(selector).ok()?.map(JsCast::unchecked_into)
}

/// Goes to the hit that was opened last, or else to the field.
pub fn focus(root: &NodeRef, opened: Option<usize>) {
    match opened.and_then(|place| find(root.cast(), &format!(".hits li:nth-child({}) a", place + 1))) {
        Some(hit) => _ = hit.focus(),
        None => _ = find(root.cast(), "input").map(|input| input.focus()),
    }
}

fn steer(event: KeyboardEvent) {
    let target: Element = event.target_unchecked_into();
    let [root, row] = [".search", ".hits li"].map(|selector| target.closest(selector).ok().flatten());
    let in_field = target.dyn_ref::<HtmlInputElement>().is_some_and(|input| input.type_() == "search");
    let next = match (event.key().as_str(), row) {
        _ if is_composing(&event) => None,
        ("ArrowDown" | "Enter", None) if in_field => find(root, ".hits a"),
        ("ArrowDown", Some(row)) => find(row.next_element_sibling(), "a"),
        ("ArrowUp", Some(row)) => find(row.previous_element_sibling(), "a").or(find(root, "input")),
        _ => None,
    };
    if let Some(next) = next {
        event.prevent_default();
        _ = next.focus();
    }
}

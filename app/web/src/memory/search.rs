//! The search field, and its results in place of the list of files.

use super::{Props as Browser, link, list};
use crate::{
    find::{folder, marked},
    platform::intl,
    reading::use_reading,
    shell,
    ui::{self, Icon},
};
use ganglion_core::{
    memory::{
        Notes,
        search::{Hit, Index, ask_gateway},
    },
    search::{QUERY_CHARS, Query},
    text::Text,
};
use std::rc::Rc;
use web_sys::HtmlInputElement;
use yew::prelude::*;

#[derive(Properties, PartialEq)]
pub(super) struct Props {
    pub browser: Browser,
    pub notes: Rc<Notes>,
    pub online: bool,
    /// Shown while nothing is typed.
    pub children: Html,
}

#[component]
pub(super) fn Search(Props { browser, notes, online, children }: &Props) -> Html {
    let typed = use_state(String::new);
    let (set, clear, is_empty) = (typed.setter(), typed.setter(), typed.is_empty());
    let oninput = move |event: InputEvent| set.set(event.target_unchecked_into::<HtmlInputElement>().value());
    // The inspector would close.
    let onkeydown = move |event: KeyboardEvent| {
        if event.key() == "Escape" && !is_empty && !ui::is_composing(&event) {
            event.prevent_default();
            clear.set(String::new());
        }
    };
    let label = Text::MemorySearch.get();
    html! {
        <>
            <label class="filter">
                { Icon::Search.view() }
                <input type="search" aria-label={label} placeholder={label} maxlength={QUERY_CHARS.to_string()} value={(*typed).clone()} {oninput} {onkeydown} />
            </label>
            if typed.trim().is_empty() {
                { children.clone() }
            } else {
                <Results browser={browser.clone()} notes={notes.clone()} online={*online} typed={(*typed).clone()} />
            }
        </>
    }
}

#[derive(Properties, PartialEq, Clone)]
struct Sought {
    browser: Browser,
    notes: Rc<Notes>,
    online: bool,
    typed: String,
}

#[component]
fn Results(sought: &Sought) -> Html {
    let index = use_memo(sought.notes.clone(), |notes| Index::of(notes, &folder()));
    // The gateway may pay a model for each search, so it is not asked at each key.
    let asked = use_state(String::new);
    let (count, found) = index.find(&Query::new(&sought.typed, &folder()), &folder());
    let tally = match count {
        0 => Text::MemoryNoHits,
        _ if count > found.len() => Text::MemoryFirstHits,
        _ => Text::MemoryHits,
    };
    let [count, shown, uncopied] =
        [count, found.len(), sought.notes.uncopied()].map(|number| intl::count(number as u64));
    let (ask, typed) = (asked.setter(), sought.typed.clone());
    html! {
        <section class="memory-hits" aria-label={Text::SearchResults.get()}>
            <p class="hint" role="status">{ tally.with(&[("count", &count), ("shown", &shown)]) }</p>
            { hits(&sought.browser, &found) }
            if sought.notes.uncopied() > 0 { <p class="hint">{ Text::MemoryUncopied.with(&[("count", &uncopied)]) }</p> }
            if *asked == sought.typed {
                <FromGateway ..sought.clone() />
            } else if sought.online {
                { ui::button(Text::MemoryAskGateway, "small", ui::on(move || ask.set(typed.clone()))) }
                <p class="hint">{ Text::MemoryAskGatewayHint.get() }</p>
            }
        </section>
    }
}

#[component]
fn FromGateway(sought: &Sought) -> Html {
    let Sought { browser, notes, typed, .. } = sought.clone();
    let port = shell::read(|state| state.console.port());
    let reading = use_reading((), move || ask_gateway(port, browser.agent, typed, notes, folder()));
    let found = reading.view(|found: &Vec<Hit>| {
        html! {
            if found.is_empty() { <p class="hint">{ Text::MemoryNoGatewayHits.get() }</p> } else { { hits(&sought.browser, found) } }
        }
    });
    html! { <section aria-label={Text::MemoryGatewayHits.get()}><h2>{ Text::MemoryGatewayHits.get() }</h2>{ found }</section> }
}

fn hits(browser: &Browser, found: &[Hit]) -> Html {
    let hit = |hit: &Hit| {
        let file = list::name(&hit.place.path);
        let content = html! {
            <>
                <span class="hit-source">
                    if hit.title.is_empty() { <b>{ file }</b> } else { <b dir="auto">{ &hit.title }</b><span class="gist">{ file }</span> }
                </span>
                <span class="snippet" dir="auto">{ marked(&hit.excerpt) }</span>
            </>
        };
        html! { <li>{ link(browser, hit.place.clone(), content) }</li> }
    };
    html! { <ul class="hits">{ for found.iter().map(hit) }</ul> }
}

//! Pieces that widgets, diagrams and tickers share.

use crate::{
    shell,
    ui::{self, Icon},
};
use ganglion_core::{
    surfaces::{Widgets, web_address},
    text::Text,
};
use yew::prelude::*;

pub fn with_widgets<T>(work: impl FnOnce(Widgets) -> T) -> T {
    shell::act(|console| work(console.area()))
}

pub fn card(class: &'static str, title: &str, tools: Html, body: Html) -> Html {
    html! {
        <figure class={classes!("framed", class)} aria-label={title.to_owned()}>
            <figcaption><span class="gist" dir="auto">{ title }</span>{ tools }</figcaption>
            <div class="framed-body">{ body }</div>
        </figure>
    }
}

pub fn note(words: impl Into<Html>, actions: Html) -> Html {
    html! { <div class="frame-note"><div>{ words.into() }</div>{ actions }</div> }
}

pub fn trouble(words: impl Into<Html>, actions: Html) -> Html {
    html! { <div class="frame-note bad"><div>{ words.into() }</div>{ actions }</div> }
}

pub fn toggle(icon: Icon, label: Text, on: &UseStateHandle<bool>) -> Html {
    let (pressed, on) = (**on, on.setter());
    html! {
        <button type="button" class="icon-button" aria-label={label.get()} title={label.get()}
            aria-pressed={pressed.to_string()} onclick={ui::on(move || on.set(!pressed))}>{ icon.view() }</button>
    }
}

pub fn outside_link(address: &str, class: &'static str, words: &str) -> Html {
    match web_address(address) {
        Some(_) => {
            html! { <a {class} href={address.to_owned()} target="_blank" rel="noopener noreferrer">{ words }</a> }
        }
        None => words.into(),
    }
}

/// A page that an agent points to is never framed.
pub fn elsewhere(address: &str) -> Html {
    match web_address(address) {
        Some(host) => {
            let open = outside_link(address, "button small", Text::WidgetOpenPage.get());
            note(Text::WidgetElsewhere.with(&[("host", host)]), open)
        }
        None => unsupported(address),
    }
}

pub fn unsupported(kind: &str) -> Html {
    note(Text::WidgetUnsupported.with(&[("kind", kind)]), Html::default())
}

/// A count, and a callback that raises it, for effects that can be run again.
#[hook]
pub fn use_attempt() -> (u32, Callback<MouseEvent>) {
    let attempt = use_state(|| 0_u32);
    (*attempt, ui::on(move || attempt.set(*attempt + 1)))
}

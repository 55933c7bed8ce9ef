//! Small pieces of markup with no state of their own.

use super::Icon;
use ganglion_core::text::Text;
use web_sys::{HtmlElement, HtmlInputElement, HtmlSelectElement, HtmlTextAreaElement};
use yew::prelude::*;

/// A callback that has no use for its event.
pub fn on<E>(action: impl Fn() + 'static) -> Callback<E> {
    Callback::from(move |_| action())
}

/// Safari ends a composition before the Enter that ends it, and marks that key with a code alone.
pub fn is_composing(event: &KeyboardEvent) -> bool {
    const COMPOSING_KEY: u32 = 229;
    event.is_composing() || event.key_code() == COMPOSING_KEY
}

pub fn button(label: Text, class: &'static str, onclick: Callback<MouseEvent>) -> Html {
    html! { <button type="button" class={classes!("button", class)} {onclick}>{ label.get() }</button> }
}

pub fn icon_button(icon: Icon, label: impl Into<AttrValue>, onclick: Callback<MouseEvent>) -> Html {
    let label = label.into();
    html! { <button type="button" class="icon-button" aria-label={label.clone()} title={label} {onclick}>{ icon.view() }</button> }
}

pub fn field(label: Text, control: Html) -> Html {
    html! { <label class="field"><span>{ label.get() }</span>{ control }</label> }
}

pub fn checkbox(label: &'static str, checked: bool, set: Callback<bool>) -> Html {
    html! { <label class="check"><input type="checkbox" {checked} onchange={set.reform(move |_| !checked)} />{ label }</label> }
}

/// A choice among `(value, name)` pairs, where the empty value stands for the default.
pub fn select(
    label: Text,
    options: Vec<(String, String)>,
    chosen: Option<&str>,
    disabled: bool,
    choose: Callback<Option<String>>,
) -> Html {
    let chosen = chosen.unwrap_or_default();
    let held = chosen.to_owned();
    let onchange = move |event: Event| {
        let select: HtmlSelectElement = event.target_unchecked_into();
        let picked = select.value();
        // A choice that is refused must not stay on show.
        select.set_value(&held);
        choose.emit(Some(picked).filter(|value| !value.is_empty()));
    };
    // Once the user has picked, a browser ignores `selected` on existing options; new ones it heeds.
    let option = |(value, name): (String, String)| {
        html! { <option key={format!("{chosen} {value}")} selected={value == chosen} value={value.clone()}>{ name }</option> }
    };
    html! {
        <select aria-label={label.get()} title={label.get()} {disabled} {onchange}>{ for options.into_iter().map(option) }</select>
    }
}

pub fn empty_state(icon: Icon, title: &str, hint: &str, action: Html) -> Html {
    html! {
        <div class="empty">
            { icon.view() }
            <h2>{ title }</h2>
            <p>{ hint }</p>
            { action }
        </div>
    }
}

pub fn skeleton() -> Html {
    html! { <div class="skeleton" role="status" aria-label={Text::Loading.get()}><i /><i /><i /><i /></div> }
}

pub fn value_of(control: &NodeRef) -> String {
    match control.get().map(|node| node.node_name()).as_deref() {
        Some("TEXTAREA") => control.cast::<HtmlTextAreaElement>().map(|area| area.value()),
        _ => control.cast::<HtmlInputElement>().map(|input| input.value()),
    }
    .unwrap_or_default()
}

pub fn focus(element: &NodeRef) {
    _ = element.cast::<HtmlElement>().map(|element| element.focus());
}

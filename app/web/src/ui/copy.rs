//! Copy buttons.

use super::Icon;
use crate::{platform::clipboard, shell::toasts};
use ganglion_core::text::Text;
use gloo::timers::callback::Timeout;
use yew::prelude::*;

const CONFIRMATION_MS: u32 = 1500;

#[derive(Properties, PartialEq)]
pub struct CopyProps {
    pub text: AttrValue,
    #[prop_or(Text::Copy)]
    pub label: Text,
}

#[component]
pub fn CopyButton(props: &CopyProps) -> Html {
    let copied = use_state(|| None::<Timeout>);
    let (icon, label) = if copied.is_some() { (Icon::Check, Text::Copied) } else { (Icon::Copy, props.label) };
    let text = props.text.clone();
    let onclick = super::on(move || {
        let (text, copied) = (text.clone(), copied.setter());
        wasm_bindgen_futures::spawn_local(async move {
            if clipboard::copy(&text).await {
                copied.clone().set(Some(Timeout::new(CONFIRMATION_MS, move || copied.set(None))));
            } else {
                toasts::show(Text::CopyFailed.get().into());
            }
        });
    });
    super::icon_button(icon, label.get(), onclick)
}

/// A command for the user to run.
#[component]
pub fn CommandLine(props: &CopyProps) -> Html {
    html! { <div class="command"><code>{ &props.text }</code><CopyButton text={&props.text} label={Text::CopyCommand} /></div> }
}

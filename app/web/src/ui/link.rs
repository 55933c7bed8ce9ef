//! A link to one of the app's screens.

use crate::shell;
use ganglion_core::route::Route;
use yew::prelude::*;

#[derive(Properties, PartialEq)]
pub struct LinkProps {
    pub to: Route,
    #[prop_or_default]
    pub class: Classes,
    #[prop_or_default]
    pub current: bool,
    #[prop_or_default]
    pub label: Option<AttrValue>,
    pub children: Html,
}

/// What a click on a link to `to` does. With a modifier, the browser opens a tab or a window.
pub fn follow(to: Route) -> Callback<MouseEvent> {
    Callback::from(move |event: MouseEvent| {
        if !(event.default_prevented() || event.ctrl_key() || event.meta_key() || event.shift_key() || event.alt_key())
        {
            event.prevent_default();
            shell::go(to.clone());
        }
    })
}

#[component]
pub fn Link(props: &LinkProps) -> Html {
    let onclick = follow(props.to.clone());
    html! {
        <a href={props.to.path()} class={props.class.clone()} aria-current={props.current.then_some("page")} aria-label={&props.label} {onclick}>
            { props.children.clone() }
        </a>
    }
}

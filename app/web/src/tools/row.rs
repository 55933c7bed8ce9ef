//! The parts of a folded row, which the first load has too.

use crate::{
    shell::{self, use_view},
    ui::Icon,
};
use ganglion_core::{
    chat::{self, Step},
    console::Input,
    ids::{MessageId, SessionKey},
    text::Text,
};
use std::rc::Rc;
use web_sys::Element;
use yew::prelude::*;

const DEEPEST_INDENT: usize = 4;

#[derive(Properties, PartialEq)]
pub struct FoldProps {
    pub summary: Html,
    pub children: Html,
    #[prop_or_default]
    pub step: Option<Rc<Step>>,
    #[prop_or_default]
    pub ontoggle: Callback<()>,
}

/// Its content costs nothing until it is opened.
#[component]
pub fn Fold(props: &FoldProps) -> Html {
    let open = use_state_eq(|| false);
    let (set, toggled) = (open.setter(), props.ontoggle.clone());
    let ontoggle = move |event: Event| {
        set.set(event.target_unchecked_into::<Element>().has_attribute("open"));
        toggled.emit(());
    };
    let step = props.step.as_deref();
    let indent = step.filter(|step| step.depth > 0).map(|step| format!("--depth: {}", step.depth.min(DEEPEST_INDENT)));
    let nested = indent.is_some().then_some("nested");
    html! {
        <details class={classes!("fold", nested)} style={indent} {ontoggle}
            data-step={step.map(|step| step.id.clone())} data-call={step.and_then(Step::call).map(|tool| tool.call.clone())}>
            <summary>{ props.summary.clone() }{ chevron() }</summary>
            if *open { { props.children.clone() } }
        </details>
    }
}

#[derive(Properties, PartialEq)]
pub struct RestProps {
    pub session: SessionKey,
    pub cut: Vec<MessageId>,
}

/// Asks for the whole of an opened step's cut rows, and says so while any is cut.
#[component]
pub fn Rest(RestProps { session, cut }: &RestProps) -> Html {
    let online = *use_view(|state| state.console.is_online());
    use_effect_with((session.clone(), cut.clone(), online), |(session, cut, online)| {
        for row in cut.iter().filter(|_| *online) {
            shell::dispatch(Input::Chat(session.clone(), chat::Event::LoadWhole(row.clone())));
        }
    });
    html! { if !cut.is_empty() { <p class="edge">{ Text::MessageCut.get() }</p> } }
}

pub fn chevron() -> Html {
    html! { <span class="chevron">{ Icon::Chevron.view() }</span> }
}

pub fn counts((added, removed): (usize, usize)) -> Html {
    let (added, removed) = (added.to_string(), removed.to_string());
    html! {
        <span class="tag line-counts" role="img" aria-label={Text::DiffCounts.with(&[("added", &added), ("removed", &removed)])}>
            { tag("more", format!("+{added}")) }{ tag("fewer", format!("−{removed}")) }
        </span>
    }
}

pub fn tag(class: &'static str, words: String) -> Html {
    html! { <span {class}>{ words }</span> }
}

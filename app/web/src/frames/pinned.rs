//! One pinned widget.

use super::{
    parts::{card, elsewhere, note, unsupported, use_attempt, with_widgets},
    report::report,
    widget::Fetched,
};
use crate::{
    shell::{self, toasts},
    ui::{self, Icon},
};
use ganglion_core::{
    ids::SessionKey,
    surfaces::{Content, Grant, Owner, Pinned},
    text::Text,
};
use std::rc::Rc;
use yew::prelude::*;

#[derive(Properties, PartialEq)]
pub struct Props {
    pub session: SessionKey,
    pub widget: Rc<Pinned>,
}

#[component]
pub fn PinnedCard(Props { session, widget }: &Props) -> Html {
    let (attempt, restart) = use_attempt();
    let leaving = use_state(|| false);
    if *leaving {
        return Html::default();
    }
    // The gateway keeps no copy, so it is told only once Undo has passed.
    let unpin = ui::on({
        let (session, widget) = (session.clone(), widget.clone());
        move || {
            leaving.set(true);
            let (session, widget, leaving) = (session.clone(), widget.clone(), leaving.setter());
            let words = Text::WidgetUnpinned.with(&[("title", &widget.title)]);
            let settle = move |undone: bool| {
                let leaving = leaving.clone();
                if undone {
                    return leaving.set(false);
                }
                let removal = with_widgets(|widgets| widgets.unpin(session.clone(), widget.clone()));
                shell::ask(removal, move |()| leaving.set(false));
            };
            toasts::offer_undo(words, settle.into());
        }
    });
    let body = match (&widget.content, widget.grant) {
        (Content::Other(kind), _) => unsupported(kind),
        (Content::Website(address), _) => elsewhere(address),
        (Content::Report(blocks), _) => report(blocks),
        (Content::Document, Grant::Pending) => petition(session, widget),
        (Content::Document, Grant::Rejected) => note(Text::WidgetRejected.get(), Html::default()),
        (Content::Document, Grant::Unneeded | Grant::Granted) => {
            let (key, id) = (attempt, format!("{session} {}", widget.name));
            let owner = Owner { session: session.clone(), pinned: Some(widget.clone()) };
            html! { <Fetched {key} id={Rc::<str>::from(id)} title={widget.title.clone()} {owner} /> }
        }
    };
    let runs = widget.content == Content::Document && matches!(widget.grant, Grant::Unneeded | Grant::Granted);
    let tools = html! {
        <>
            if runs { { ui::icon_button(Icon::Retry, Text::WidgetRestart.get(), restart) } }
            { ui::icon_button(Icon::Trash, Text::WidgetUnpin.get(), unpin) }
        </>
    };
    card(if widget.wide { "wide" } else { "" }, &widget.title, tools, body)
}

fn petition(session: &SessionKey, widget: &Rc<Pinned>) -> Html {
    let tools = widget.tools.iter().map(|tool| match &**tool {
        "prompt" => Text::WidgetGrantPrompt.get().into(),
        name => Text::WidgetGrantTool.with(&[("name", name)]),
    });
    let origins = widget.origins.iter().map(|origin| Text::WidgetGrantOrigin.with(&[("origin", origin)]));
    let wishes = tools.chain(origins).map(|wish| html! { <li>{ wish }</li> });
    let decide = |label, class, allowed| {
        let (session, widget) = (session.clone(), widget.clone());
        ui::button(label, class, ui::on(move || with_widgets(|widgets| widgets.decide(&session, &widget, allowed))))
    };
    note(
        html! { <>{ Text::WidgetWantsGrant.get() }<ul>{ for wishes }</ul></> },
        html! { <>{ decide(Text::WidgetReject, "small", false) }{ decide(Text::WidgetAllow, "small primary", true) }</> },
    )
}

//! One item of the timeline.

use super::{
    reply,
    tool::{Fold, ToolRow},
};
use crate::{
    later,
    markdown::Markdown,
    platform::{intl, random},
    shell,
    ui::{self, CopyButton, Icon},
};
use ganglion_core::{
    chat::{Body, Delivery, Item},
    console::{Command, Input},
    gateway::Notice,
    ids::{RunId, SessionKey},
    outbox::{Event, Hold},
    text::Text,
};
use std::rc::Rc;
use yew::prelude::*;

#[derive(Properties, PartialEq)]
pub struct Props {
    pub session: SessionKey,
    pub item: Rc<Item>,
    pub retry: bool,
}

#[component]
pub fn ItemView(Props { session, item, retry }: &Props) -> Html {
    match &item.body {
        Body::Prompt { text, outgoing } => html! {
            <article class={classes!("prompt", outgoing.is_some().then_some("outgoing"))} aria-label={Text::You.get()}>
                <div class="bubble">{ prompt(text) }</div>
                { outgoing.as_ref().map_or_else(|| footer(session, item, text), |(id, delivery)| sending(id, delivery, text)) }
            </article>
        },
        Body::Reply { text, streaming } => html! {
            <article class="reply" aria-label={Text::Agent.get()}>
                { reply::words(text, *streaming) }
                { if *streaming { html! { <footer /> } } else { footer(session, item, text) } }
            </article>
        },
        Body::Remark(text) => html! { <div class="remark">{ reply::words(text, item.at.is_none()) }</div> },
        Body::Thinking(text) => aside(Icon::Thought, Text::Thinking, text),
        Body::Tool(tool) => html! { <ToolRow session={session.clone()} tool={tool.clone()} cut={item.cut.clone()} /> },
        Body::Attachment { name, own } => html! {
            <p class={classes!("attachment", own.then_some("own"))}>{ Icon::File.view() }{ Text::Attachment.with(&[("name", name)]) }</p>
        },
        Body::Failure(cause) => failure(session, cause, *retry),
        Body::Notice(Notice::System(text)) => aside(Icon::Info, Text::SystemMessage, text),
        Body::Notice(Notice::Reset) => divider(Text::NoticeReset),
        Body::Notice(Notice::Compacted) => divider(Text::NoticeCompacted),
        Body::Notice(Notice::Restarted) => divider(Text::NoticeRestarted),
        Body::Notice(Notice::Stopped) => divider(Text::NoticeStopped),
    }
}

/// What people type is shown as typed, `__init__` and `2*3*4` included, unless they fence some code.
fn prompt(text: &Rc<str>) -> Html {
    if text.contains("```") {
        html! { <Markdown text={text.clone()} /> }
    } else {
        html! { <p class="plain" dir="auto">{ &**text }</p> }
    }
}

fn footer(session: &SessionKey, item: &Item, text: &Rc<str>) -> Html {
    let (session, message) = (session.clone(), text.clone());
    html! {
        <footer class={item.cut.is_none().then_some("quiet")}>
            <CopyButton text={AttrValue::Rc(text.clone())} label={Text::CopyMessage} />
            { ui::icon_button(Icon::Board, Text::MakeTask.get(), ui::on(move || later::make_task(session.clone(), message.clone()))) }
            if let Some(at) = item.at { <time>{ intl::moment(at) }</time> }
            if item.cut.is_some() { <span>{ Text::MessageCut.get() }</span> }
        </footer>
    }
}

fn sending(id: &RunId, delivery: &Delivery, text: &Rc<str>) -> Html {
    let (icon, words) = match delivery {
        Delivery::Offline => (Icon::Offline, Text::DeliveryOffline.get().into()),
        Delivery::Queued => (Icon::Clock, Text::DeliveryQueued.get().into()),
        Delivery::Sending => (Icon::Clock, Text::DeliverySending.get().into()),
        Delivery::Accepted => (Icon::Check, Text::DeliveryAccepted.get().into()),
        Delivery::Held(Hold::Unconfirmed) => (Icon::Alert, Text::DeliveryUnconfirmed.get().into()),
        Delivery::Held(Hold::Stopped) => (Icon::Alert, Text::DeliveryStopped.get().into()),
        Delivery::Held(Hold::Refused(cause)) => (Icon::Alert, Text::DeliveryRefused.with(&[("cause", cause)])),
    };
    let act = |label, event: fn(RunId) -> Event| {
        let id = id.clone();
        ui::button(label, "small", ui::on(move || shell::dispatch(Input::Outbox(event(id.clone())))))
    };
    let held = matches!(delivery, Delivery::Held(_));
    html! {
        <footer class={classes!("delivery", held.then_some("held"))}>
            <span>{ icon.view() }{ words }</span>
            if held {
                <CopyButton text={AttrValue::Rc(text.clone())} label={Text::CopyMessage} />
                { act(Text::Retry, |id| Event::Retry { id, as_id: random::run_id() }) }
            }
            if held || matches!(delivery, Delivery::Offline | Delivery::Queued) { { act(Text::Discard, Event::Discard) } }
        </footer>
    }
}

fn failure(session: &SessionKey, cause: &str, retry: bool) -> Html {
    let session = session.clone();
    let resend = ui::on(move || {
        shell::command(Command::Resend { id: random::run_id(), session: session.clone() });
        super::focus_composer();
    });
    // The gateway puts a sign of its own in front.
    let cause = cause.trim_start_matches(['⚠', '\u{fe0f}', ' ']);
    html! {
        <div class="failure">
            { Icon::Alert.view() }
            <p><strong>{ Text::RunFailed.get() }</strong>{ cause }</p>
            if retry { { ui::button(Text::Retry, "small", resend) } }
        </div>
    }
}

fn aside(icon: Icon, name: Text, text: &Rc<str>) -> Html {
    let opening: String = text.trim_start().chars().take_while(|c| *c != '\n').take(160).collect();
    let summary = html! { <>{ icon.view() }<b>{ name.get() }</b><span class="gist">{ opening }</span></> };
    html! { <Fold {summary}><div class="aside"><Markdown text={text.clone()} /></div></Fold> }
}

fn divider(words: Text) -> Html {
    html! { <p class="divider">{ words.get() }</p> }
}

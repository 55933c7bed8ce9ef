//! One item of the timeline.

use super::{
    footer::{footer, sending},
    prompt::prompt,
    reply,
    tool::{self, Steps},
};
use crate::{
    frames,
    later::{Later, Part, Until},
    platform::random,
    shell,
    tools::{self, row::Fold},
    ui::{self, Icon},
};
use ganglion_core::{
    chat::{Body, Item},
    console::Command,
    gateway::Notice,
    ids::SessionKey,
    text::{self, Text},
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
                { files(session, item) }
                if !text.is_empty() { <div class="bubble">{ prompt(text) }</div> }
                { outgoing.as_ref().map_or_else(|| footer(session, item, text), |(id, delivery)| sending(id, delivery, text)) }
            </article>
        },
        Body::Reply { text, streaming } => html! {
            <article class="reply" aria-label={Text::Agent.get()}>
                { reply::words(text, *streaming) }
                { files(session, item) }
                { if *streaming { html! { <footer /> } } else { footer(session, item, text) } }
            </article>
        },
        Body::Remark(text) => {
            html! { <div class="remark">{ reply::words(text, item.at.is_none()) }{ files(session, item) }</div> }
        }
        Body::Steps(_) => html! { <Steps session={session.clone()} item={item.clone()} /> },
        Body::Widget(widget) => {
            let part = Part::Frames(frames::Part::Widget(session.clone(), widget.clone()));
            html! { <div class="shown"><Later {part} until={Until::Showing(ui::skeleton())} /></div> }
        }
        Body::Failure(cause) => failure(session, cause, *retry),
        Body::Notice(Notice::System(text)) => {
            let (summary, content) = tool::aside(Icon::Info, Text::SystemMessage, text);
            html! { <Fold {summary}>{ content }</Fold> }
        }
        Body::Notice(Notice::Reset) => divider(Text::NoticeReset),
        Body::Notice(Notice::Compacted) => divider(Text::NoticeCompacted),
        Body::Notice(Notice::Restarted) => divider(Text::NoticeRestarted),
        Body::Notice(Notice::Stopped) => divider(Text::NoticeStopped),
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

fn files(session: &SessionKey, item: &Item) -> Html {
    if item.files.is_empty() {
        return Html::default();
    }
    let names = text::list(item.files.iter().map(|file| &*file.name));
    let meanwhile =
        html! { <p class="attachment">{ Icon::File.view() }{ Text::Attachment.with(&[("name", &names)]) }</p> };
    html! { <Later part={Part::Tools(tools::Part::Files(session.clone(), item.files.clone()))} until={Until::Showing(meanwhile)} /> }
}

fn divider(words: Text) -> Html {
    html! { <p class="divider">{ words.get() }</p> }
}

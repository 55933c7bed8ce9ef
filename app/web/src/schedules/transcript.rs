//! What was said in one run, read when it is asked for.

use super::port;
use crate::{markdown::Markdown, reading::use_reading, ui};
use ganglion_core::{
    gateway::{Notice, Part},
    ids::SessionKey,
    schedules::calls,
    text::Text,
};
use yew::prelude::*;

#[derive(Properties, PartialEq)]
pub struct Props {
    pub run: SessionKey,
}

#[component]
pub fn Transcript(Props { run }: &Props) -> Html {
    let is_wanted = use_state_eq(|| false);
    let want = is_wanted.setter();
    html! {
        <details>
            <summary onclick={ui::on(move || want.set(true))}>{ Text::ScheduleTranscript.get() }</summary>
            if *is_wanted { <Messages run={run.clone()} /> }
        </details>
    }
}

#[component]
fn Messages(Props { run }: &Props) -> Html {
    let key = run.clone();
    let reading = use_reading(run.clone(), move || calls::transcript(port(), key));
    let content = reading.view(|messages| match messages {
        Some(messages) => messages.iter().flat_map(|message| &message.parts).filter_map(part).collect(),
        None => html! { <p class="hint">{ Text::ScheduleNoTranscript.get() }</p> },
    });
    html! { <div class="schedule-transcript">{ content }</div> }
}

fn part(part: &Part) -> Option<Html> {
    let folded = |title: String, text: &str| html! { <details><summary>{ title }</summary><pre tabindex="0">{ text }</pre></details> };
    Some(match part {
        Part::Prompt(text) | Part::Notice(Notice::System(text)) => html! { <p class="hint" dir="auto">{ &**text }</p> },
        Part::Reply(text) | Part::Remark { text, .. } => html! { <Markdown text={text.clone()} /> },
        Part::ToolCall { name, arguments, .. } => folded(Text::ScheduleToolCall.with(&[("tool", name)]), arguments),
        Part::ToolResult { name, output, .. } => folded(Text::ScheduleToolResult.with(&[("tool", name)]), output),
        Part::Failure(cause) => html! { <p class="form-error">{ &**cause }</p> },
        _ => return None,
    })
}

//! Folded rows: tool calls, and the other things that an agent does besides talking.

use crate::{
    platform::intl,
    shell,
    ui::{self, CopyButton, Icon},
};
use ganglion_core::{
    chat::{
        Event,
        tool::{self, Tool, ToolState},
    },
    console::Input,
    ids::{MessageId, SessionKey},
    text::Text,
};
use std::rc::Rc;
use web_sys::Element;
use yew::prelude::*;

/// How much of a long text is laid out at a time, in bytes.
const PORTION: usize = 50_000;

#[derive(Properties, PartialEq)]
pub struct FoldProps {
    pub summary: Html,
    pub children: Html,
}

/// Its content costs nothing until it is opened.
#[component]
pub fn Fold(props: &FoldProps) -> Html {
    let open = use_state_eq(|| false);
    let set = open.setter();
    let ontoggle = move |event: yew::Event| set.set(event.target_unchecked_into::<Element>().has_attribute("open"));
    html! {
        <details class="fold" {ontoggle}>
            <summary>{ props.summary.clone() }<span class="chevron">{ Icon::Chevron.view() }</span></summary>
            if *open { { props.children.clone() } }
        </details>
    }
}

#[derive(Properties, PartialEq, Clone)]
pub struct ToolProps {
    pub session: SessionKey,
    pub tool: Rc<Tool>,
    pub cut: Option<MessageId>,
}

#[component]
pub fn ToolRow(props: &ToolProps) -> Html {
    let gist = use_memo(props.tool.arguments.clone(), |arguments| tool::summary(arguments));
    let state = match props.tool.state {
        ToolState::Done => Html::default(),
        ToolState::Running => html! { <span class="tag"><i class="pulse" />{ Text::ToolRunning.get() }</span> },
        ToolState::Failed => html! { <span class="tag bad">{ Text::ToolFailed.get() }</span> },
        ToolState::Unknown => html! { <span class="tag">{ Text::ToolNoResult.get() }</span> },
    };
    let summary = html! { <>{ Icon::Tool.view() }<b>{ &*props.tool.name }</b><code class="gist">{ gist.as_str() }</code>{ state }</> };
    html! { <Fold {summary}><ToolDetail ..props.clone() /></Fold> }
}

#[component]
fn ToolDetail(ToolProps { session, tool, cut }: &ToolProps) -> Html {
    let session = session.clone();
    use_effect_with(cut.clone(), move |cut| {
        if let Some(id) = cut {
            shell::dispatch(Input::Chat(session, Event::LoadWhole(id.clone())));
        }
    });
    let arguments = tool::fields(&tool.arguments)
        .into_iter()
        .map(|(name, value)| html! { <Section {name} text={Rc::from(value)} /> });
    html! {
        <div class="tool-detail" dir="ltr">
            { for arguments }
            if !tool.output.is_empty() { <Section name={Text::ToolOutput.get()} text={tool.output.clone()} /> }
            if cut.is_some() { <p class="edge">{ Text::MessageCut.get() }</p> }
            if tool.output.is_empty() && tool.state != ToolState::Running { <p class="edge">{ Text::ToolNoOutput.get() }</p> }
        </div>
    }
}

#[derive(Properties, PartialEq)]
struct SectionProps {
    name: AttrValue,
    text: Rc<str>,
}

#[component]
fn Section(SectionProps { name, text }: &SectionProps) -> Html {
    let limit = use_state(|| PORTION);
    let (shown, rest) = (0..4).find_map(|back| text.split_at_checked(limit.saturating_sub(back))).unwrap_or((text, ""));
    let more = ui::on(move || limit.set(*limit * 4));
    html! {
        <div class="section">
            <div class="code-head"><span>{ name }</span><CopyButton text={AttrValue::Rc(text.clone())} /></div>
            <pre tabindex="0">{ shown }</pre>
            if !rest.is_empty() {
                <p class="edge">
                    { Text::MoreKilobytes.with(&[("count", &intl::count(rest.len().div_ceil(1000) as u64))]) }
                    { ui::button(Text::ShowMore, "small", more) }
                </p>
            }
        </div>
    }
}

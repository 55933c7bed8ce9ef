//! An opened tool call.

use super::{
    files::Files,
    listing,
    portions::Portions,
    row::{Fold, Rest},
};
use crate::{platform::intl, ui::CopyButton};
use ganglion_core::{
    chat::{
        Step,
        listing::{Listing, portions, without_escapes},
        tool::{self, Tool, ToolState},
    },
    ids::SessionKey,
    text::Text,
};
use std::rc::Rc;
use yew::prelude::*;

/// How much of a long text is laid out at a time, in bytes.
const PORTION: usize = 50_000;
/// A portion costs nothing until it is scrolled to, so a click can add many.
const PORTIONS_A_CLICK: usize = 16;

#[derive(Properties, PartialEq)]
pub struct Props {
    pub session: SessionKey,
    pub step: Rc<Step>,
}

#[component]
pub fn CallDetail(Props { session, step }: &Props) -> Html {
    let listing = use_memo(step.clone(), |step| step.call().and_then(Listing::of));
    let Some(tool) = step.call() else { return Html::default() };
    let failed = tool.state == ToolState::Failed;
    html! {
        <div class={classes!("tool-detail", listing.as_ref().as_ref().is_some_and(listing::is_split).then_some("wide"))} dir="ltr">
            if let Some(listing) = &*listing {
                if failed { { output(tool) } }
                { listing::view(session, listing, tool.state) }
                <Fold summary={Html::from(Text::ToolRaw.get())}><Raw step={step.clone()} /></Fold>
            } else {
                <Raw step={step.clone()} />
            }
            if !tool.files.is_empty() { <Files session={session.clone()} files={tool.files.clone()} /> }
            <Rest session={session.clone()} cut={step.cut.clone()} />
        </div>
    }
}

#[derive(Properties, PartialEq)]
struct RawProps {
    step: Rc<Step>,
}

#[component]
fn Raw(RawProps { step }: &RawProps) -> Html {
    let arguments = step.call().map(|tool| tool.arguments.clone()).unwrap_or_default();
    let arguments = use_memo(arguments, |arguments| {
        let section = |(name, value)| html! { <Section name={AttrValue::from(name)} text={Rc::from(value)} /> };
        tool::fields(arguments).into_iter().map(section).collect::<Html>()
    });
    html! { <>{ Html::clone(&arguments) }{ step.call().map(output) }</> }
}

fn output(tool: &Tool) -> Html {
    let growing = tool.state == ToolState::Running;
    // While a command runs, the gateway sends only the end of what it has printed.
    let heading = if growing { Text::ToolLatestOutput } else { Text::ToolOutput };
    match (tool.output.is_empty(), growing || !tool.files.is_empty()) {
        (false, _) => html! { <Section name={heading.get()} text={tool.output.clone()} {growing} /> },
        (true, false) => html! { <p class="edge">{ Text::ToolNoOutput.get() }</p> },
        (true, true) => Html::default(),
    }
}

#[derive(Properties, PartialEq)]
struct SectionProps {
    name: AttrValue,
    text: Rc<str>,
    #[prop_or_default]
    growing: bool,
}

#[component]
fn Section(SectionProps { name, text, growing }: &SectionProps) -> Html {
    let plain = without_escapes(text);
    let parts: Vec<Rc<str>> = portions(&plain, PORTION).map(Rc::from).collect();
    let sizes: Vec<usize> = parts.iter().map(|part| part.len()).collect();
    let rest = move |shown| {
        let bytes: usize = sizes.iter().skip(shown).sum();
        Text::MoreKilobytes.with(&[("count", &intl::count(bytes.div_ceil(1000) as u64))])
    };
    let portion = |part: Rc<str>| {
        let style = format!("contain-intrinsic-height: auto {}lh", part.lines().count().max(part.len() / 100));
        html! { <span class="portion" {style}>{ AttrValue::Rc(part) }</span> }
    };
    html! {
        <div class="section">
            <div class="code-head"><span>{ name }</span><CopyButton text={plain.to_string()} /></div>
            <Portions tag="pre" parts={parts.into_iter().map(portion).collect::<Vec<_>>()} rest={Callback::from(rest)}
                step={PORTIONS_A_CLICK} growing={*growing} />
        </div>
    }
}

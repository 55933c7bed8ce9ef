//! Text within a block.

use super::{element, in_order};
use crate::{
    charts,
    later::{Later, Part, Until},
    ui::Icon,
};
use ganglion_core::{
    files::mention,
    markdown::{Formula, Inline, Target},
    text::Text,
};
use yew::prelude::*;

pub(super) fn inlines(content: &[Inline]) -> Html {
    within(content, false)
}

fn within(content: &[Inline], in_link: bool) -> Html {
    in_order(content.iter().map(|node| inline(node, in_link)))
}

fn inline(node: &Inline, in_link: bool) -> Html {
    let inlines = |content| within(content, in_link);
    match node {
        Inline::Text(text) => text.into(),
        Inline::Code(text) if !in_link && mention::is_likely(text) => file(text, element("code", &[], text.into())),
        Inline::Code(text) => element("code", &[], text.into()),
        Inline::Math(formula) => math(formula.clone()),
        Inline::Emphasis(content) => element("em", &[], inlines(content)),
        Inline::Strong(content) => element("strong", &[], inlines(content)),
        Inline::Strike(content) => element("del", &[], inlines(content)),
        // In a chat, a new line is meant as one.
        Inline::SoftBreak | Inline::HardBreak => html! { <br /> },
        Inline::Link { target: Target::Web(url), title, content } => {
            let title = if title.is_empty() { url.clone() } else { format!("{title}\n{url}") };
            html! { <a href={url.clone()} {title} target="_blank" rel="noopener noreferrer">{ within(content, true) }</a> }
        }
        Inline::Link { target: Target::Inert(target) | Target::Embedded(target), content, .. } => {
            file(target, inert(target, within(content, true)))
        }
        Inline::Image { source: Target::Web(url), alt, .. } => {
            html! { <RemoteImage key={url.as_str()} url={url.clone()} alt={alt.clone()} /> }
        }
        Inline::Image { source: Target::Embedded(data), alt, .. } => {
            html! { <img src={data.clone()} alt={alt.clone()} /> }
        }
        Inline::Image { source: Target::Inert(target), alt, .. } => {
            inert(target, if alt.is_empty() { target } else { alt }.into())
        }
    }
}

/// Its source stands in until the typesetter has loaded.
pub(super) fn math(formula: Formula) -> Html {
    let class = if formula.display { "math display" } else { "math" };
    let source = element("code", &[], (*formula.source).into());
    let typeset = html! { <Later part={Part::Charts(charts::Part::Math(formula))} until={Until::Showing(source)} /> };
    element("span", &[("class", Some(class)), ("dir", Some("ltr"))], typeset)
}

/// A link, if it turns out to name a file of the workspace.
fn file(written: &str, content: Html) -> Html {
    html! { <Later part={Part::FileMention(written.to_owned().into(), content.clone())} until={Until::Resting(content)} /> }
}

fn inert(target: &str, content: Html) -> Html {
    html! { <span class="inert" title={target.to_owned()}>{ content }</span> }
}

#[derive(Properties, PartialEq)]
struct ImageProps {
    url: AttrValue,
    alt: AttrValue,
}

#[derive(Clone, Copy, PartialEq)]
enum Fetch {
    Unasked,
    Asked,
    Failed,
}

/// Fetching an image tells its host whatever the address holds, so it waits for a click.
#[component]
fn RemoteImage(props: &ImageProps) -> Html {
    let fetch = use_state(|| Fetch::Unasked);
    let (now, set) = (*fetch, fetch.setter());
    if now == Fetch::Asked {
        return html! { <img src={&props.url} alt={&props.alt} referrerpolicy="no-referrer" onerror={move |_| set.set(Fetch::Failed)} /> };
    }
    let host = web_sys::Url::new(&props.url).map(|url| url.host()).unwrap_or_default();
    let label = if now == Fetch::Failed { Text::ImageFailed } else { Text::LoadImage };
    let onclick = move |event: MouseEvent| {
        // The image may be inside a link.
        event.prevent_default();
        set.set(Fetch::Asked);
    };
    html! {
        <button type="button" class="remote-image" title={&props.url} {onclick}>
            { Icon::Image.view() }
            if !props.alt.is_empty() { <span>{ &props.alt }</span> }
            <small>{ label.with(&[("host", &host)]) }</small>
        </button>
    }
}

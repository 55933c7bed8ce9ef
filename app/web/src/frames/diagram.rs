//! A `mermaid` block.

use super::{
    parts::{card, note, toggle, trouble, use_attempt},
    renderer::{self, Drawn, Fault, Picture},
    theme::use_theme,
};
use crate::{
    platform::files,
    shell::{toasts, use_view},
    ui::{self, CopyButton, Icon},
};
use ganglion_core::text::Text;
use std::rc::Rc;
use yew::prelude::*;

/// A screen reader gets this much of the source as the picture's description.
const LONGEST_DESCRIPTION: usize = 400;

#[derive(Properties, PartialEq)]
pub struct Props {
    pub source: Rc<str>,
}

#[component]
pub fn Diagram(Props { source }: &Props) -> Html {
    let order = (source.clone(), use_theme());
    let drawn = use_state_eq(|| renderer::known(&order));
    let (as_source, actual_size) = (use_state(|| false), use_state(|| false));
    let (attempt, retry) = use_attempt();
    // Coming back online is a reason to try for the library again.
    let online = use_view(|state| state.console.is_online());
    use_effect_with((order, attempt, *online), {
        let drawn = drawn.setter();
        move |(order, ..)| {
            let then = Rc::new(Callback::from(move |result: Drawn| drawn.set(Some(result))));
            match renderer::known(order) {
                Some(known) => then.emit(known),
                None => renderer::draw(order.clone(), &then),
            }
            move || drop(then)
        }
    });
    let picture = drawn.as_ref().and_then(|drawn| drawn.as_ref().ok()).cloned();
    let address = use_memo(picture.clone(), |picture| {
        let encoded = picture.as_ref().map(|picture| js_sys::encode_uri_component(&picture.svg));
        encoded.map(|svg| AttrValue::from(format!("data:image/svg+xml,{}", String::from(svg))))
    });

    let tools = html! {
        <>
            if let Some(picture) = picture.clone() {
                if !*as_source { { toggle(Icon::Expand, Text::DiagramActualSize, &actual_size) } }
                { toggle(Icon::List, Text::DiagramShowSource, &as_source) }
                { ui::icon_button(Icon::Download, Text::DiagramSave.get(), ui::on(move || save(&picture))) }
            }
            <CopyButton text={source.clone()} label={Text::DiagramCopySource} />
        </>
    };
    let listing = || html! { <pre tabindex="0" dir="ltr"><code>{ source.trim_end() }</code></pre> };
    let body = match &*drawn {
        None => ui::skeleton(),
        Some(Ok(_)) if *as_source => listing(),
        Some(Ok(picture)) => {
            let opening: String = source.chars().take(LONGEST_DESCRIPTION).collect();
            html! {
                <div class={classes!("picture", actual_size.then_some("actual"))} tabindex={actual_size.then_some("0")}>
                    <img src={(*address).clone()} width={picture.width.to_string()} height={picture.height.to_string()}
                        alt={Text::DiagramOf.with(&[("source", &opening)])} />
                </div>
            }
        }
        Some(Err(fault)) => html! { <>{ explain(fault, retry) }{ listing() }</> },
    };
    card("", Text::Diagram.get(), tools, body)
}

fn explain(fault: &Fault, retry: Callback<MouseEvent>) -> Html {
    match fault {
        Fault::Invalid(cause) => trouble(
            html! { <>{ Text::DiagramInvalid.get() }<pre tabindex="0" dir="ltr">{ cause }</pre></> },
            Html::default(),
        ),
        Fault::Lasting(cause) => note(cause.get(), Html::default()),
        Fault::Passing(cause) => note(cause.get(), ui::button(Text::TryAgain, "small", retry)),
    }
}

fn save(picture: &Picture) {
    if files::save("diagram.svg", "image/svg+xml", picture.svg.as_bytes()).is_err() {
        toasts::show(Text::DiagramNotSaved.get().into());
    }
}

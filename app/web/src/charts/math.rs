//! A formula as MathML.

use ganglion_core::{
    markdown::Formula,
    math::{self, Node},
};
use yew::{prelude::*, virtual_dom::VTag};

/// A formula this short fits in a line on any screen.
const SHORT_BYTES: usize = 40;

#[derive(Properties, PartialEq)]
pub struct Props {
    pub formula: Formula,
}

#[component]
pub fn Math(Props { formula }: &Props) -> Html {
    let source = &*formula.source;
    match math::typeset(source, formula.display) {
        // MathML does not break lines. A wide formula scrolls, which a keyboard can do only where it has focus.
        Ok(math) if formula.display || source.len() > SHORT_BYTES => {
            html! { <span tabindex="0">{ element(math) }</span> }
        }
        Ok(math) => element(math),
        Err(reason) if formula.display => html! { <><code>{ source }</code><small class="hint">{ reason }</small></> },
        Err(reason) => html! { <code title={reason}>{ source }</code> },
    }
}

fn element(Node { name, attributes, text, children }: Node) -> Html {
    let mut tag = VTag::new(name);
    attributes.into_iter().for_each(|(name, value)| tag.add_attribute(name, value));
    tag.add_children((!text.is_empty()).then(|| text.into()).into_iter().chain(children.into_iter().map(element)));
    tag.into()
}

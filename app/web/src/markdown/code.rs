//! Blocks of code, and those that stand for a diagram or a formula.

use super::{element, in_order, inlines::math};
use crate::{
    charts, frames,
    later::{Later, Part, Until},
    ui::CopyButton,
};
use ganglion_core::{
    markdown::{Block, CodeBlock, Formula, highlight},
    text::Text,
};
use std::rc::Rc;
use yew::prelude::*;

/// `block` is the one that holds `code`, and is cheap to pass on.
pub(super) fn code(code: &CodeBlock, block: &Rc<Block>) -> Html {
    if code.closed && code.is_in("mermaid") {
        let part = Part::Frames(frames::Part::Diagram(code.code().into()));
        html! { <Later {part} until={Until::Showing(listing(code, block))} /> }
    } else if code.closed && code.is_in("math") {
        element("p", &[], math(Formula { source: code.code().into(), display: true }))
    } else {
        listing(code, block)
    }
}

fn listing(code: &CodeBlock, block: &Rc<Block>) -> Html {
    let spans = highlight(&code.language, code.code()).into_iter().map(|span| match span.kind.class() {
        Some(class) => element("span", &[("class", Some(class))], span.text.into()),
        None => span.text.into(),
    });
    html! {
        <div class="code" dir="ltr">
            <div class="code-head">
                <span>{ &code.language }</span>
                <Later part={Part::Charts(charts::Part::CodeButtons(block.clone()))} until={Until::Idle} />
                <CopyButton text={code.code().to_owned()} label={Text::CopyCode} />
            </div>
            <pre tabindex="0"><code>{ in_order(spans) }</code></pre>
        </div>
    }
}

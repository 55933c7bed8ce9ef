//! What the user wrote.

use crate::tools::row::Fold;
use crate::{markdown::Markdown, ui::Icon};
use ganglion_core::compose::{self, Enclosure};
use std::rc::Rc;
use yew::prelude::*;

/// What people type is shown as typed, `__init__` and `2*3*4` included, unless they fence some code.
pub fn prompt(text: &Rc<str>) -> Html {
    let (words, files) = compose::split(text);
    let file = |Enclosure { label, content }| {
        let summary = html! { <>{ Icon::File.view() }<span class="gist">{ label }</span></> };
        html! { <Fold {summary}><pre class="excerpt" tabindex="0" dir="ltr">{ content }</pre></Fold> }
    };
    html! {
        <>
            if words.contains("```") { <Markdown text={Rc::from(words)} /> } else if !words.is_empty() { <p class="plain" dir="auto">{ words }</p> }
            { for files.into_iter().map(file) }
        </>
    }
}

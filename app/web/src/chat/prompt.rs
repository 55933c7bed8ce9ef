//! What the user wrote.

use crate::markdown::Markdown;
use std::rc::Rc;
use yew::prelude::*;

/// What people type is shown as typed, `__init__` and `2*3*4` included, unless they fence some code.
pub fn prompt(text: &Rc<str>) -> Html {
    if text.contains("```") {
        html! { <Markdown text={text.clone()} /> }
    } else {
        html! { <p class="plain" dir="auto">{ &**text }</p> }
    }
}

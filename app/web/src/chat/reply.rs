//! An agent's words: markdown, with each marker shown as what it stands for.

use crate::{
    later::{Later, Part, Until},
    markdown::Markdown,
};
use ganglion_core::{
    markers::{self, Piece},
    text::Text,
};
use std::rc::Rc;
use yew::{prelude::*, virtual_dom::VList};

pub fn words(text: &Rc<str>, streaming: bool) -> Html {
    let view = |piece| match piece {
        Piece::Text(part) if part.len() == text.len() => html! { <Markdown text={text.clone()} /> },
        Piece::Text(part) => html! { <Markdown text={Rc::from(part)} /> },
        Piece::Kanban(request) => {
            html! { <Later part={Part::Marker(request)} until={Until::Showing(Html::default())} /> }
        }
        Piece::Malformed { raw, reason } => html! {
            <p class="marker malformed"><code>{ raw }</code><span class="hint">{ Text::MarkerMalformed.with(&[("reason", &reason)]) }</span></p>
        },
    };
    let keyed = |(place, piece): (usize, _)| Html::from(VList::with_children(vec![view(piece)], Some(place.into())));
    markers::split(text, streaming).into_iter().enumerate().map(keyed).collect()
}

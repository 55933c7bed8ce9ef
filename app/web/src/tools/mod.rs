//! What tool calls and files show when they are opened.

use yew::prelude::*;

#[derive(Clone, PartialEq)]
pub enum Part {}

pub fn view(_part: Part) -> Html {
    Html::default()
}

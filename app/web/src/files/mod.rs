//! The pane for the file tree.

use crate::{editor, workspace::PaneProps};
use yew::prelude::*;

#[component]
pub fn Pane(PaneProps { agent, item }: &PaneProps) -> Html {
    html! { <editor::Tabs agent={agent.clone()} item={item.clone()} /> }
}

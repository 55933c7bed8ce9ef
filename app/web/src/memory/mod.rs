//! The pane for an agent's memory.

use crate::{ui, workspace::PaneProps};
use yew::prelude::*;

#[component]
pub fn Pane(_props: &PaneProps) -> Html {
    ui::skeleton()
}

//! The pane for skills.

use crate::{ui, workspace::PaneProps};
use yew::prelude::*;

#[component]
pub fn Pane(_props: &PaneProps) -> Html {
    ui::skeleton()
}

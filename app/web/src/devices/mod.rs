//! The screen of paired devices.

use crate::ui;
use yew::prelude::*;

#[component]
pub fn Screen() -> Html {
    ui::skeleton()
}

//! What goes into a message besides its words.

use yew::prelude::*;

#[derive(Clone, PartialEq)]
pub enum Part {}

pub fn view(_part: Part) -> Html {
    Html::default()
}

/// Runs when the later part has loaded, and again after each reconnect.
pub fn start() {}

/// For the palette.
pub fn actions() -> Vec<crate::ui::Action> {
    vec![]
}

/// A heading and a panel on the settings screen.
pub fn settings() -> Html {
    Html::default()
}

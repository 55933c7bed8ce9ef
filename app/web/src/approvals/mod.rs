//! Approvals, questions and notifications.

use ganglion_core::ids::SessionKey;
use yew::prelude::*;

#[derive(Clone, PartialEq)]
pub enum Part {
    /// The screen.
    Queue,
    /// What waits in one session, above its composer.
    Inline(SessionKey),
    /// The permission mode, among the composer's tools.
    Mode(SessionKey),
}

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

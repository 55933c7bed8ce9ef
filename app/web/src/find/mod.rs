//! Search, the palette and exports.

use ganglion_core::ids::SessionKey;
use yew::prelude::*;

#[derive(Clone, PartialEq)]
pub enum Part {
    /// The screen.
    Search,
}

pub fn view(_part: Part) -> Html {
    Html::default()
}

/// Runs when the later part has loaded, and again after each reconnect.
pub fn start() {}

/// What is open.
#[derive(Default)]
pub struct Finding {}

/// In the first load, and on every screen: it listens for the shortcuts, and shows the palette.
#[component]
pub fn Shortcuts() -> Html {
    Html::default()
}

/// The inspector's search of one session.
pub fn in_session(_session: &SessionKey) -> Html {
    Html::default()
}

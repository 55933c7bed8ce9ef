//! Choosing what the rail and the status bar show.

use super::{row, tick};
use crate::{
    platform::preferences::Preference,
    shell::{self, use_view},
};
use ganglion_core::{settings::Piece, text::Text};
use yew::prelude::*;

#[component]
pub fn Rows() -> Html {
    let hidden = use_view(|state| state.hidden.clone());
    let group = |name: Text, hint: Text, pieces: &[Piece]| {
        let ticks = pieces.iter().map(|&piece| tick(piece.name(), !hidden.has(piece), move |shown| show(piece, shown)));
        row(name, hint.get(), html! { <div class="choices" role="group" aria-label={name.get()}>{ for ticks }</div> })
    };
    html! {
        <>
            { group(Text::PanelsRail, Text::PanelsRailHint, &Piece::RAIL) }
            { group(Text::PanelsStatusBar, Text::PanelsStatusBarHint, &Piece::STATUS_BAR) }
        </>
    }
}

fn show(piece: Piece, shown: bool) {
    shell::change(|state| {
        state.hidden = state.hidden.with(piece, !shown);
        Preference::HiddenPieces.set(state.hidden.stored());
    });
}

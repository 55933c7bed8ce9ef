//! The chat screen.

mod activity;
mod composer;
mod footer;
mod header;
mod inspector;
mod intake;
mod item;
pub mod line;
mod pickers;
mod prompt;
pub mod reply;
mod scroller;
mod tool;
mod transcript;

pub use composer::{focus_composer, typed_draft};
pub use footer::file_chip;
pub use intake::choose_files;
pub use pickers::{model_options, thinking_options};

use crate::{
    approvals, compose, frames,
    later::{Later, Part, Until},
    shell::use_view,
    ui,
};
use ganglion_core::ids::SessionKey;
use yew::prelude::*;

#[derive(Properties, PartialEq)]
pub struct SessionProps {
    pub session: SessionKey,
}

#[component]
pub fn Chat(SessionProps { session }: &SessionProps) -> Html {
    let inspector = use_view(|state| state.inspector);
    let (opener, panel) = (use_node_ref(), use_node_ref());
    // The focus goes into the panel and back, but not when it is merely still open from another session.
    let was_open = use_mut_ref(|| *inspector);
    let next = if *inspector { panel.clone() } else { opener.clone() };
    use_effect_with(*inspector, move |open| {
        if was_open.replace(*open) != *open {
            ui::focus(&next);
        }
    });
    // Counts the messages sent from here; each one brings the transcript to its end.
    let sent = use_state(|| 0_u32);
    let onsend = {
        let sent = sent.clone();
        Callback::from(move |()| sent.set(*sent + 1))
    };
    html! {
        <div class="chat-screen">
            <div class="chat">
                <header::Header session={session.clone()} {opener} />
                <Later part={Part::Frames(frames::Part::Surfaces(session.clone()))} until={Until::Idle} />
                <transcript::Transcript session={session.clone()} sent={*sent} />
                <Later part={Part::Approvals(approvals::Part::Inline(session.clone()))} until={Until::Idle} />
                if session.is_native() { <Later part={Part::Obstacle(session.clone())} until={Until::Idle} /> }
                <composer::Composer session={session.clone()} {onsend} />
            </div>
            <Later part={Part::Compose(compose::Part::Sheets(session.clone()))} until={Until::Idle} />
            if *inspector { <inspector::Panel session={session.clone()} {panel} /> }
        </div>
    }
}

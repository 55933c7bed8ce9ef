//! The chat screen.

mod composer;
mod header;
mod item;
mod pickers;
mod scroller;
mod tool;
mod transcript;

pub use pickers::{model_options, thinking_options};

use crate::{sessions::Inspector, shell::use_view};
use ganglion_core::ids::SessionKey;
use yew::prelude::*;

#[derive(Properties, PartialEq)]
pub struct SessionProps {
    pub session: SessionKey,
}

#[component]
pub fn Chat(SessionProps { session }: &SessionProps) -> Html {
    let inspector = use_view(|state| state.inspector);
    // Counts the messages sent from here; each one brings the transcript to its end.
    let sent = use_state(|| 0_u32);
    let onsend = {
        let sent = sent.clone();
        Callback::from(move |()| sent.set(*sent + 1))
    };
    html! {
        <div class="chat-screen">
            <div class="chat">
                <header::Header session={session.clone()} />
                <transcript::Transcript session={session.clone()} sent={*sent} />
                <composer::Composer session={session.clone()} {onsend} />
            </div>
            if *inspector { <Inspector session={session.clone()} /> }
        </div>
    }
}

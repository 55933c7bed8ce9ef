//! What loads once a first chat is usable: the rest of the chat, and all that works in the background.

use crate::{
    activity, approvals, board, charts, compose, files, find, frames, knowledge, mcp, native, oversight,
    sessions::Overlays,
    settings, shell, teams, toolbox, tools, verification,
    voice::{listening, speaking},
};
use ganglion_core::{board::Request, ids::SessionKey};
use web_sys::File;
use yew::prelude::*;

#[derive(Clone, PartialEq)]
pub enum Part {
    /// On the screen for connecting, the way to each other gateway.
    OtherGateways,
    Activity(activity::Part),
    Oversight(oversight::Part),
    /// Over the composer, whatever keeps a native agent from answering.
    Obstacle(SessionKey),
    Marker(Request),
    InboxCount,
    /// A session's menu or dialog.
    Overlay,
    Approvals(approvals::Part),
    Charts(charts::Part),
    Compose(compose::Part),
    /// Text that may name a file, and how it is drawn.
    FileMention(AttrValue, Html),
    Find(find::Part),
    Frames(frames::Part),
    Listening(listening::Part),
    Speaking(speaking::Part),
    Tools(tools::Part),
}

#[derive(Clone, Copy)]
pub(super) struct Entrance {
    pub view: fn(&Part) -> Html,
    pub start: fn(),
    pub on_message: fn(compose::Deed),
    pub attach: fn(SessionKey, Vec<File>),
}

/// The build finds it by this name.
#[inline(never)]
fn entrance() -> Entrance {
    let view = |part: &Part| match part.clone() {
        Part::Overlay => html! { <Overlays /> },
        Part::OtherGateways => html! { <settings::OtherGateways /> },
        Part::Activity(part) => activity::view(part),
        Part::Oversight(part) => oversight::view(part),
        Part::Obstacle(session) => html! { <native::Obstacle {session} /> },
        Part::Marker(request) => html! { <board::Marker {request} /> },
        Part::InboxCount => html! { <board::InboxCount /> },
        Part::Approvals(part) => approvals::view(part),
        Part::Charts(part) => charts::view(part),
        Part::Compose(part) => compose::view(part),
        Part::FileMention(written, content) => html! { <files::Mention {written}>{ content }</files::Mention> },
        Part::Find(part) => find::view(part),
        Part::Frames(part) => frames::view(part),
        Part::Listening(part) => listening::view(part),
        Part::Speaking(part) => speaking::view(part),
        Part::Tools(part) => tools::view(part),
    };
    let start = || {
        shell::start_board();
        verification::start();
        activity::start();
        approvals::start();
        compose::start();
        files::start();
        frames::start();
        knowledge::start();
        listening::start();
        mcp::start();
        settings::start();
        speaking::start();
        teams::start();
        toolbox::start();
        // Last, so that a run which it takes up has every tool.
        native::start();
    };
    Entrance { view, start, on_message: compose::perform, attach: compose::attach }
}

/// Only once it has loaded. The call is hidden from the compiler, which would otherwise see through it.
pub(super) fn enter() -> Entrance {
    std::hint::black_box(entrance as fn() -> Entrance)()
}

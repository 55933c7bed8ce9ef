//! What tool calls and files show when they are opened.

mod call;
mod files;
mod lightbox;
mod listing;
mod locate;
mod portions;
pub mod row;

pub use files::size;
pub use listing::comparison;
pub use locate::{download, fetch_file};

use ganglion_core::{
    chat::{Step, media::File},
    ids::SessionKey,
};
use std::rc::Rc;
use yew::prelude::*;

#[derive(Clone, PartialEq)]
pub enum Part {
    Call(SessionKey, Rc<Step>),
    Files(SessionKey, Vec<File>),
}

pub fn view(part: Part) -> Html {
    match part {
        Part::Call(session, step) => html! { <call::CallDetail {session} {step} /> },
        Part::Files(session, files) => html! { <files::Files {session} {files} /> },
    }
}

/// Where to fetch a path of the gateway's: through the relay, if there is one.
pub fn gateway_address(path: &str) -> Option<String> {
    Some(locate::access()?.address(path))
}

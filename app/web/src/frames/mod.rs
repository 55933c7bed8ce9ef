//! What an agent writes that runs, each in a frame of its own.

mod dashboard;
mod diagram;
mod focus;
mod frame;
mod parts;
mod pinned;
mod renderer;
mod report;
mod running;
mod theme;
mod ticker;
mod widget;

use ganglion_core::{gateway::widget::Widget, ids::SessionKey};
use std::rc::Rc;
use yew::prelude::*;

#[derive(Clone, PartialEq)]
pub enum Part {
    /// Mermaid source.
    Diagram(Rc<str>),
    /// The TradingView widget.
    Ticker {
        symbol: Rc<str>,
        title: Option<Rc<str>>,
    },
    Widget(SessionKey, Widget),
    /// Surfaces that belong to a session and to none of its rows, under its header.
    Surfaces(SessionKey),
}

pub fn view(part: Part) -> Html {
    match part {
        Part::Diagram(source) => html! { <diagram::Diagram {source} /> },
        Part::Ticker { symbol, title } => html! { <ticker::Ticker {symbol} {title} /> },
        Part::Widget(session, widget) => html! { <widget::InTranscript {session} {widget} /> },
        Part::Surfaces(session) => html! { <dashboard::Dashboard {session} /> },
    }
}

/// Runs when the later part has loaded, and again after each reconnect.
pub fn start() {
    // From now on it hears of deleted sessions, and drops their widgets.
    parts::with_widgets(|_| ());
}

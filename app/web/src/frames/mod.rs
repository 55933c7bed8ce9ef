//! What an agent writes that runs, each in a frame of its own.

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

pub fn view(_part: Part) -> Html {
    Html::default()
}

/// Runs when the later part has loaded, and again after each reconnect.
pub fn start() {}

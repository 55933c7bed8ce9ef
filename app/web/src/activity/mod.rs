//! The activity screen.

use crate::ui;
use ganglion_core::route::Log;
use yew::prelude::*;

#[derive(Clone, PartialEq)]
pub enum Part {
    Screen(Log),
}

pub fn view(part: Part) -> Html {
    match part {
        Part::Screen(_log) => ui::skeleton(),
    }
}

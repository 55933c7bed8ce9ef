//! Widgets and A2UI surfaces that an agent shows: fetching them, and deciding what they may do.

pub mod a2ui;
mod actions;
mod dashboard;
mod document;
mod report;
mod said;
mod shelf;
pub mod ticker;
mod widgets;

pub use actions::{Outcome, Owner, Request};
pub use dashboard::{Content, Dashboard, Grant, Pinned, Tab};
pub use document::{Document, Page, web_address};
pub use report::Block;
pub use said::Said;
pub use widgets::{Missing, Widgets};

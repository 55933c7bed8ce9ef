//! Markdown, through the API that the views use.

mod highlighting;
mod html;
mod limits;
mod links;
mod math;
mod pieces;
mod snippets;
mod spec;
mod streaming;
mod text;
mod typesetting;

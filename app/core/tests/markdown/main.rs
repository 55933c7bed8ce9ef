//! Markdown, through the API that the views use.

mod highlighting;
mod html;
mod limits;
mod links;
mod pieces;
mod spec;
mod streaming;
mod text;

//! Editing an agent's files: reading and saving them, unsaved text, conflicts, and which are open.

mod desk;
pub mod disk;
mod document;
mod draft;
pub mod form;
pub(crate) mod hunks;
mod keeper;
pub mod merge;
mod saving;
mod tabs;

pub use desk::Desk;
pub use document::Document;
pub use draft::{Aside, Draft};
pub use saving::Saving;
pub use tabs::Tab;

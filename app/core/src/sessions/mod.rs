//! The gateway's sessions, agents and models: what there is, what each is doing, and changes to them.

mod catalog;
mod edit;
mod roster;
mod status;
mod tree;

pub use catalog::{Catalog, thinking_name};
pub use edit::{Edit, NewSession};
pub use roster::{Ask, Effect, Event, Roster, Snapshot};
pub use status::Status;
pub use tree::{Entry, Line, Outline};

/// The gateway's limit for a session's name or group, in characters.
pub const NAME_LIMIT: usize = 512;

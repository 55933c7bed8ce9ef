//! The files of an agent's workspace: the tree, quick open, changes to them, and their names in a chat.

pub mod changes;
pub mod cursor;
mod explorer;
mod index;
mod kind;
pub mod mention;
pub mod ops;
pub mod path;
pub mod transfer;
pub mod tree;

pub use changes::Changes;
pub use explorer::{Explorer, Sight, Stamp};
pub use index::{Index, Indexed, MOST_INDEXED};
pub use kind::Kind;
pub use ops::Workspace;

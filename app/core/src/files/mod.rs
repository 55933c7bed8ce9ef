//! The files of an agent's workspace.

pub mod changes;
pub mod ops;
pub mod path;

pub use changes::Changes;
pub use ops::Workspace;

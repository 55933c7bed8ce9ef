//! The devices that are paired with the gateway, and those that ask to be.

mod pairing;
mod registry;

pub use pairing::{Device, NAME_LIMIT, Pairings, Request, Wish, scope_words};
pub use registry::{Change, Listing, Progress, Registry};

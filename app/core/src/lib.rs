//! Every rule of the console, with no I/O. Each area is a state that takes events and returns effects.

// A panic takes the whole app down, so nothing here may have one.
#![deny(clippy::unwrap_used, clippy::expect_used, clippy::panic, clippy::indexing_slicing, clippy::string_slice)]

pub mod markdown;

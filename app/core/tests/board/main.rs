//! The board and the log that it is kept in, with no network.

mod direct;
mod log;
mod markers;
mod model;
mod older;
mod prompts;
mod rules;
mod simulation;
mod stored;
mod tab;

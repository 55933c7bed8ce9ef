//! The editor's rules, and tabs that edit one file against a model of the gateway.

mod conflicts;
mod device;
mod texts;
mod world;

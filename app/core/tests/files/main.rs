//! The file tree, paths, and commands on the gateway's machine.

mod host;
mod paths;
mod tree;

//! The rules of the file tree.

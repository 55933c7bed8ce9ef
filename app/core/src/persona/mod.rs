//! The rules of an agent's own files.

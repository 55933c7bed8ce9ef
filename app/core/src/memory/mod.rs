//! The rules of an agent's memory.

//! The rules of usage.

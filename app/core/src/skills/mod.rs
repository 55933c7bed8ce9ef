//! The rules of skills.

//! Finding words in sessions and tasks.

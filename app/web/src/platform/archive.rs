//! Reads every cached transcript.

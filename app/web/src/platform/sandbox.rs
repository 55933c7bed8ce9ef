//! Frames with no origin, and messages to and from them.

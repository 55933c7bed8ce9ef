//! Chart markers, read and laid out.

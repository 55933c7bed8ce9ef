//! The rules of the logs and the status bar.

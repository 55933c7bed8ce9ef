//! Words of the logs and the status bar.

catalog! {}

//! Tool calls and media.

catalog! {}

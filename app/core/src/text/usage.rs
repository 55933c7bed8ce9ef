//! Words of usage.

catalog! {}

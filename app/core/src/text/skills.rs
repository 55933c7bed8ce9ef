//! Words of skills.

catalog! {}

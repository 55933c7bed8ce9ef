//! Words of an agent's own files.

catalog! {}

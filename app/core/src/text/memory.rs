//! Words of an agent's memory.

catalog! {}

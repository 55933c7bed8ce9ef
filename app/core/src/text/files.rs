//! Words of the file tree.

catalog! {}

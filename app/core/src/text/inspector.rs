//! The inspector, branches and compaction.

catalog! {}

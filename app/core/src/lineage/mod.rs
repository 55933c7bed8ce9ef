//! Branches, compaction and its checkpoints.

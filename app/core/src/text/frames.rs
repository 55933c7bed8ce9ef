//! Widgets, surfaces and diagrams.

catalog! {}

//! The board's import and export.

mod bench;
mod exports;
mod nerve;
mod properties;
mod refusals;
mod sheets;
mod values;

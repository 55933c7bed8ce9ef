//! The board's import and export.

mod export;
mod import;
mod preview;

pub use export::{Export, save_csv, save_json};
pub use import::Import;

use crate::platform::{calendar, files, intl};
use ganglion_core::board::transfer::Locale;

fn locale() -> Locale {
    // Where a comma is the decimal mark, spreadsheets put a semicolon between cells.
    let separator = if intl::has_decimal_comma() { ';' } else { ',' };
    Locale { decode: files::decode, offset: calendar::offset, separator }
}

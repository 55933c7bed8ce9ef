//! The board to and from files.
//!
//! Each kind of file is read into one `Reading`, which is then set against the board to give a `Preview`. Nothing
//! changes until its intents are submitted.

mod dates;
mod encoding;
mod export;
mod identity;
mod json;
mod links;
mod preview;
mod reading;
mod record;
mod settings;
mod sheet;
mod task;

pub use export::to_json;
pub use preview::{Choice, Note, Preview, Question, Topic};
pub use sheet::to_csv;

use super::Board;
use crate::{Millis, text::Text};
use reading::Reading;

/// For all the files of one import.
pub const MOST_MEGABYTES: u64 = 50;
pub const MOST_TASKS: usize = 20_000;

const FORMAT: &str = "ganglion-board";
const FORMAT_VERSION: u64 = 1;

pub struct Source {
    pub name: String,
    pub bytes: Vec<u8>,
}

/// What the browser knows of where the user is, and the core would need tables for.
#[derive(Clone, Copy)]
pub struct Locale {
    /// Takes the label of a legacy encoding, such as `windows-1252`.
    pub decode: fn(&str, &[u8]) -> Option<String>,
    /// How many milliseconds local time is ahead of UTC at a moment.
    pub offset: fn(i64) -> i64,
    /// What spreadsheets here expect between cells.
    pub separator: char,
}

/// Call it before the files are read, so that a huge one is refused at once.
pub fn check_size(bytes: u64) -> Result<(), String> {
    if bytes <= MOST_MEGABYTES * 1_000_000 {
        return Ok(());
    }
    let size = bytes.div_ceil(1_000_000).to_string();
    Err(Text::ImportTooLarge.with(&[("size", &size), ("limit", &MOST_MEGABYTES.to_string())]))
}

/// What importing the files would do, or where one of them is bad. Of two answers on a topic, the later holds.
pub fn preview(
    board: &Board,
    sources: &[Source],
    answers: &[(Topic, String)],
    locale: Locale,
    now: Millis,
) -> Result<Preview, String> {
    check_size(sources.iter().map(|source| source.bytes.len() as u64).sum())?;
    let mut reading = Reading::new(board, answers, locale, now);
    for Source { name, bytes } in sources {
        let kind = encoding::decode(&mut reading, bytes).and_then(|text| {
            if json::is_json(&text) { json::read(&mut reading, &text) } else { sheet::read(&mut reading, &text) }
        });
        let kind = kind.map_err(|problem| Text::ImportBadFile.with(&[("file", name), ("problem", &problem)]))?;
        reading.preview.files.push((name.clone(), kind));
    }
    Ok(reading.finish())
}

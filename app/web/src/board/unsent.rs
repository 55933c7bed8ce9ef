//! Text that is typed and is not on the board yet. It lasts as long as the tab, reloads included.

use crate::platform::preferences;

pub fn get(name: &str) -> String {
    preferences::tab_draft(&format!("board {name}")).unwrap_or_default()
}

pub fn set(name: &str, text: &str) {
    preferences::set_tab_draft(&format!("board {name}"), Some(text).filter(|text| !text.is_empty()));
}

//! Edits the composer's text. The browser counts in UTF-16, and the core in bytes.

use gloo::utils::document;
use std::ops::Range;
use wasm_bindgen::JsCast;
use web_sys::{Event, EventInit, HtmlDocument, HtmlTextAreaElement};

/// `None` if some text is selected.
pub fn position(area: &HtmlTextAreaElement, text: &str) -> Option<usize> {
    let caret = area.selection_start().ok()?.filter(|start| area.selection_end() == Ok(Some(*start)))? as usize;
    let mut units = 0;
    let beyond = text.char_indices().find(|(_, character)| {
        units += character.len_utf16();
        units > caret
    });
    Some(beyond.map_or(text.len(), |(at, _)| at))
}

/// As if it were typed, so that the draft is saved and Undo works.
pub fn replace(area: &HtmlTextAreaElement, span: Range<usize>, with: &str) {
    let text = area.value();
    let units = |bytes| text.get(..bytes).unwrap_or(&text).encode_utf16().count() as u32;
    _ = area.focus();
    _ = area.set_selection_range(units(span.start), units(span.end));
    let page: HtmlDocument = document().unchecked_into();
    if page.exec_command_with_show_ui_and_value("insertText", false, with) != Ok(true) {
        _ = area.set_range_text(with);
        let init = EventInit::new();
        init.set_bubbles(true);
        _ = Event::new_with_event_init_dict("input", &init).map(|typed| area.dispatch_event(&typed));
    }
}

/// Adds to the end of the open chat's draft, after `gap` unless the draft is empty or ends so already.
pub fn append(gap: &str, addition: &str) {
    let Ok(Some(area)) = document().query_selector(".composer textarea") else { return };
    let area: HtmlTextAreaElement = area.unchecked_into();
    let text = area.value();
    let gap = if text.is_empty() || text.ends_with(gap) { "" } else { gap };
    replace(&area, text.len()..text.len(), &[gap, addition].concat());
}

//! Copying, also on plain HTTP, where there is no `navigator.clipboard`.

use gloo::utils::{document, window};
use wasm_bindgen::JsCast;
use wasm_bindgen_futures::JsFuture;
use web_sys::{HtmlDocument, HtmlElement, HtmlTextAreaElement};

pub async fn copy(text: &str) -> bool {
    let modern =
        window().is_secure_context() && JsFuture::from(window().navigator().clipboard().write_text(text)).await.is_ok();
    modern || copy_by_selection(text).unwrap_or(false)
}

fn copy_by_selection(text: &str) -> Option<bool> {
    let focused: HtmlElement = document().active_element()?.dyn_into().ok()?;
    let area: HtmlTextAreaElement = document().create_element("textarea").ok()?.unchecked_into();
    area.set_class_name("clipboard");
    area.set_read_only(true);
    area.set_value(text);
    // Everything outside an open dialog is inert, and cannot be selected.
    focused.closest("dialog, body").ok()??.append_child(&area).ok()?;
    area.select();
    let copied = document().unchecked_into::<HtmlDocument>().exec_command("copy");
    area.remove();
    _ = focused.focus();
    copied.ok()
}

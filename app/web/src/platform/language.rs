//! The language of the page. static/language.js chooses it, and fetches its catalog.

use super::{sandbox, worker::field};
use ganglion_core::text;
use gloo::utils::{document, document_element, window};
use js_sys::{Array, Function, Promise};
use wasm_bindgen::{JsCast, JsValue};
use wasm_bindgen_futures::JsFuture;
use web_sys::Element;

const ENGLISH: &str = "en";

/// Waits for the catalog, if one is needed. Without it the app is in English.
pub async fn adopt() -> Option<()> {
    let catalog: Function = field(&window(), "ganglionCatalog")?.unchecked_into();
    let arriving: Promise = catalog.call0(&JsValue::NULL).ok()?.unchecked_into();
    let entries: Array = JsFuture::from(arriving).await.ok()?.unchecked_into();
    for entry in entries.iter() {
        let part = |place| entry.unchecked_ref::<Array>().get(place).as_string().unwrap_or_default();
        text::learn(part(0), part(1), &part(2));
    }
    Some(())
}

/// The tag of the language that is shown.
pub fn shown() -> String {
    noted("lang")
}

/// The one that should be. They differ if its catalog did not arrive.
pub fn wanted() -> String {
    noted("data-wanted-language")
}

/// The one that the browser's settings lead to.
pub fn preferred() -> String {
    noted("data-preferred-language")
}

/// For dates and numbers. `None` is the browser's own.
pub fn locale() -> Option<String> {
    document_element().get_attribute("data-locale")
}

/// The tags of the languages that this release has.
pub fn offered() -> Vec<String> {
    [ENGLISH.into()].into_iter().chain(files().into_iter().map(|(tag, _)| tag)).collect()
}

/// Whether its catalog can be had. Asking leaves that in the browser's cache.
pub async fn is_at_hand(tag: &str) -> bool {
    match files().into_iter().find(|(listed, _)| listed == tag) {
        // A file server may answer for a missing file with a page.
        Some((_, address)) => sandbox::download(&address).await.is_some_and(|file| file.starts_with("{", 0)),
        None => tag == ENGLISH,
    }
}

/// Each catalog's tag and address.
fn files() -> Vec<(String, String)> {
    let Ok(listed) = document().query_selector_all("meta[name=ganglion-language]") else { return Vec::new() };
    let file = |place| {
        let meta: Element = listed.item(place)?.unchecked_into();
        meta.get_attribute("lang").zip(meta.get_attribute("content"))
    };
    (0..listed.length()).filter_map(file).collect()
}

fn noted(attribute: &str) -> String {
    document_element().get_attribute(attribute).unwrap_or_else(|| ENGLISH.into())
}

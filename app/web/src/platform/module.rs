//! Joins the module's later part to the running one.

use gloo::utils::{document, window};
use js_sys::{Object, Reflect, WebAssembly};
use wasm_bindgen::JsValue;
use wasm_bindgen_futures::JsFuture;

/// A build that was not split links to no such part, and has nothing to load.
pub async fn load_later_part() -> Result<(), JsValue> {
    let link = document().query_selector("link[rel=ganglion-later]")?;
    if let Some(address) = link.and_then(|link| link.get_attribute("href")) {
        // It shares the memory and the table of functions, and fills in its share of both.
        let imports = Object::new();
        Reflect::set(&imports, &"primary".into(), &wasm_bindgen::exports())?;
        JsFuture::from(WebAssembly::instantiate_streaming(&window().fetch_with_str(&address), &imports)).await?;
    }
    Ok(())
}

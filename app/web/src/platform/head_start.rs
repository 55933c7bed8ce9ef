//! What static/head-start.js did while the app was loading.

use super::worker::field;
use gloo::utils::window;
use js_sys::Function;
use wasm_bindgen::{JsCast, JsValue};
use wasm_bindgen_futures::JsFuture;

/// Waits a moment for what is nearly done. The app must start right after it.
pub async fn catch_up() {
    if let Some(waiting) = call("catchUp", "") {
        _ = JsFuture::from(waiting.unchecked_into::<js_sys::Promise>()).await;
    }
}

/// The result under this name. It is given once, and only as the app starts.
pub(super) fn take(name: &str) -> Option<JsValue> {
    call("take", name)
}

fn call(method: &str, argument: &str) -> Option<JsValue> {
    let method: Function = field(&field(&window(), "ganglionHeadStart")?, method)?.unchecked_into();
    method.call1(&JsValue::NULL, &argument.into()).ok().filter(JsValue::is_truthy)
}

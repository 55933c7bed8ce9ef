//! Requests for the gateway's files.

use gloo::utils::{document, window};
use wasm_bindgen::{JsCast, JsValue};
use wasm_bindgen_futures::JsFuture;
use web_sys::{Blob, Headers, HtmlAnchorElement, RequestInit, Response};

const RANGE_NOT_SATISFIABLE: u16 = 416;

/// The status and the body, or `None` if nothing answered.
pub async fn read(address: &str, header: Option<(&str, String)>) -> Option<(u16, String)> {
    with_body(fetch(address, header).await.ok()?).await
}

/// The same for a file's first byte. Only a failure has a body.
pub async fn probe(address: &str) -> Option<(u16, String)> {
    let response = fetch(address, Some(("range", "bytes=0-0".into()))).await.ok()?;
    // An empty file has no first byte.
    if response.ok() || response.status() == RANGE_NOT_SATISFIABLE {
        Some((200, String::new()))
    } else {
        with_body(response).await
    }
}

/// All of a file. The error is what `read` would give.
pub async fn blob(address: &str, media_type: Option<&str>) -> Result<Blob, Option<(u16, String)>> {
    let response = fetch(address, None).await.map_err(|_| None)?;
    if !response.ok() {
        return Err(with_body(response).await);
    }
    let typed = async {
        let blob: Blob = JsFuture::from(response.blob()?).await?.dyn_into()?;
        blob.slice_with_f64_and_f64_and_content_type(0.0, blob.size(), media_type.unwrap_or(&blob.type_()))
    };
    typed.await.map_err(|_| None)
}

/// Leaves the transfer to the browser. It saves only what is of this origin, so anything else gets a tab of its own.
pub fn download(address: &str, name: &str, same_origin: bool) -> Result<(), JsValue> {
    let link: HtmlAnchorElement = document().create_element("a")?.unchecked_into();
    link.set_href(address);
    link.set_download(name);
    if !same_origin {
        link.set_target("_blank");
        link.set_rel("noopener noreferrer");
    }
    link.click();
    Ok(())
}

async fn fetch(address: &str, header: Option<(&str, String)>) -> Result<Response, JsValue> {
    let (init, headers) = (RequestInit::new(), Headers::new()?);
    if let Some((name, value)) = header {
        headers.set(name, &value)?;
    }
    init.set_headers(&headers);
    JsFuture::from(window().fetch_with_str_and_init(address, &init)).await?.dyn_into()
}

async fn with_body(response: Response) -> Option<(u16, String)> {
    Some((response.status(), JsFuture::from(response.text().ok()?).await.ok()?.as_string()?))
}

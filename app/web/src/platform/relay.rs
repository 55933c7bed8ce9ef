//! The relay's HTTP routes.

use super::{address, head_start};
use ganglion_core::text::Text;
use serde::Deserialize;
use serde_json::json;
use wasm_bindgen::JsCast;
use wasm_bindgen_futures::JsFuture;
use web_sys::{RequestInit, Response};

#[derive(Debug, Clone, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Defaults {
    pub gateway_url: String,
    pub gateway_found: bool,
    pub server_side_auth: bool,
    pub auth_enabled: bool,
    pub build: String,
    pub problem: Option<String>,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Error {
    Unreachable,
    /// Something answered, but it is a plain file server.
    NoRelay,
    Refused(Refused),
}

#[derive(Debug, Clone, PartialEq, Eq, Deserialize)]
pub struct Refused {
    pub code: String,
    pub message: String,
    /// A speech provider that failed, and what it said.
    pub provider: Option<String>,
    pub detail: Option<String>,
    #[serde(default, rename = "retryAfterSeconds")]
    wait: u64,
}

impl Refused {
    /// The relay speaks English, so what a person can meet is worded here by its code.
    fn in_own_words(self) -> Self {
        let words = match self.code.as_str() {
            "bad-gateway-url" => Text::BadAddress,
            "host-refused" => Text::RelayRefusedHost,
            "no-password" => Text::RelayPasswordDamaged,
            "origin-refused" => Text::RelayRefusedOrigin,
            "rate-limited" => Text::RelayBusy,
            "timeout" => Text::RelayTimedOut,
            "too-large" => Text::RelayRefusedLength,
            _ => return self,
        };
        let name = gloo::utils::window().location().hostname().unwrap_or_default();
        let message =
            words.with(&[("name", &name), ("origin", &address::origin()), ("seconds", &self.wait.to_string())]);
        Self { message, ..self }
    }
}

pub async fn defaults() -> Result<Defaults, Error> {
    const PATH: &str = "api/connect-defaults";
    let answer = match head_start::take(PATH).and_then(|answer| answer.as_string()) {
        Some(answer) => answer,
        None => request(PATH, None).await?,
    };
    serde_json::from_str(&answer).map_err(|_| Error::NoRelay)
}

/// A browser cannot read why an upgrade failed, so the relay runs the same checks here.
pub async fn check(gateway: &str) -> Result<(), Error> {
    request(&format!("api/connect-check?target={}", js_sys::encode_uri_component(gateway)), Some("{}")).await.map(drop)
}

pub async fn login(password: &str) -> Result<(), Error> {
    request("api/auth/login", Some(&json!({ "password": password }).to_string())).await.map(drop)
}

pub async fn logout() -> Result<(), Error> {
    request("api/auth/logout", Some("{}")).await.map(drop)
}

pub fn socket_url(gateway: &str) -> String {
    format!("{}ws?target={}", address::base().replacen("http", "ws", 1), js_sys::encode_uri_component(gateway))
}

async fn request(path: &str, post: Option<&str>) -> Result<String, Error> {
    text(send(path, &post.map_or_else(RequestInit::new, posting)).await?).await
}

pub(super) fn posting(json: &str) -> RequestInit {
    let init = RequestInit::new();
    init.set_method("POST");
    init.set_headers(&js_sys::JSON::parse(r#"{"content-type":"application/json"}"#).unwrap_or_default());
    init.set_body(&json.into());
    init
}

/// The answer, if it is a success.
pub(super) async fn send(path: &str, init: &RequestInit) -> Result<Response, Error> {
    #[derive(Deserialize)]
    struct Body {
        error: Refused,
    }
    let fetching = JsFuture::from(gloo::utils::window().fetch_with_str_and_init(path, init));
    let response: Response = fetching.await.map_err(|_| Error::Unreachable)?.unchecked_into();
    let status = response.status();
    if response.ok() {
        return Ok(response);
    }
    Err(match serde_json::from_str::<Body>(&text(response).await?) {
        Ok(body) => Error::Refused(body.error.in_own_words()),
        Err(_) if status == 404 => Error::NoRelay,
        Err(_) => Error::Unreachable,
    })
}

pub(super) async fn text(response: Response) -> Result<String, Error> {
    let read = async { JsFuture::from(response.text()?).await };
    read.await.ok().and_then(|text| text.as_string()).ok_or(Error::Unreachable)
}

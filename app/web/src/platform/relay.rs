//! The relay's HTTP routes.

use super::address;
use ganglion_core::text::Text;
use serde::Deserialize;
use serde_json::json;
use wasm_bindgen::{JsCast, JsValue};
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
    serde_json::from_str(&request("api/connect-defaults", None).await?).map_err(|_| Error::NoRelay)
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
    #[derive(Deserialize)]
    struct Body {
        error: Refused,
    }
    match fetch(path, post).await.map_err(|_| Error::Unreachable)? {
        (200..300, body) => Ok(body),
        (status, body) => Err(match serde_json::from_str::<Body>(&body) {
            Ok(body) => Error::Refused(body.error.in_own_words()),
            Err(_) if status == 404 => Error::NoRelay,
            Err(_) => Error::Unreachable,
        }),
    }
}

async fn fetch(path: &str, post: Option<&str>) -> Result<(u16, String), JsValue> {
    let init = RequestInit::new();
    if let Some(body) = post {
        init.set_method("POST");
        init.set_headers(&js_sys::JSON::parse(r#"{"content-type":"application/json"}"#)?);
        init.set_body(&body.into());
    }
    let response: Response =
        JsFuture::from(gloo::utils::window().fetch_with_str_and_init(path, &init)).await?.dyn_into()?;
    Ok((response.status(), JsFuture::from(response.text()?).await?.as_string().unwrap_or_default()))
}

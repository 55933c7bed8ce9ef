//! `/api/media/…`: the gateway's routes for files, passed on with the token that an `<img>` or a player cannot send.

use std::time::Duration;

use axum::body::Body;
use axum::extract::State;
use axum::http::{HeaderMap, HeaderValue, Method, Request, StatusCode, Uri, header};
use axum::response::Response;
use percent_encoding::percent_decode_str;

use crate::error::Refusal;
use crate::gateway::Gateway;
use crate::{Relay, Shared, socket};

pub const ROUTE: &str = "/api/media";
/// For the answer's head. Its body may take any time.
const PATIENCE: Duration = Duration::from_secs(30);
const PASSED_UP: [&str; 3] = ["range", "if-range", "if-none-match"];
const PASSED_DOWN: [&str; 4] = ["accept-ranges", "content-length", "content-range", "etag"];
/// An agent wrote the file, and it is served from the app's origin.
const CONFINEMENT: [(&str, &str); 3] = [
    // The gateway allows a year, in which the file would open with no login.
    ("cache-control", "private, no-cache"),
    ("content-security-policy", "sandbox; default-src 'none'; style-src 'unsafe-inline'"),
    ("cross-origin-resource-policy", "same-origin"),
];

/// What follows the route in a request's path.
pub fn gateway_path<'a>(relay: &Relay, uri: &'a Uri) -> Option<&'a str> {
    uri.path().strip_prefix(relay.settings.prefix.as_str())?.strip_prefix(ROUTE)
}

pub async fn pass(State(relay): Shared, method: Method, uri: Uri, headers: HeaderMap) -> Result<Response, Refusal> {
    let (_, gateway) = socket::admit(&relay, &uri, &headers).await?;
    let path = gateway_path(&relay, &uri).unwrap_or_default();
    let root = root_of(&gateway, path)
        .ok_or_else(|| Refusal::not_found("The relay passes only the gateway's routes for files."))?;
    let query: Vec<&str> =
        uri.query().unwrap_or_default().split('&').filter(|pair| !pair.starts_with("target=")).collect();

    let mut request = Request::builder().method(method).uri(format!("{root}{path}?{}", query.join("&")));
    for (name, value) in PASSED_UP.into_iter().filter_map(|name| Some((name, headers.get(name)?))) {
        request = request.header(name, value);
    }
    // As on the socket, what the user typed replaces the relay's own.
    let own = gateway.credentials.token.as_ref().or(gateway.credentials.password.as_ref());
    let own = own.and_then(|secret| HeaderValue::try_from(format!("Bearer {secret}")).ok());
    let has_ticket = query.iter().any(|pair| pair.starts_with("mediaTicket=") || pair.starts_with("bt="));
    if let Some(authorization) = headers.get("x-gateway-authorization").cloned().or(own.filter(|_| !has_ticket)) {
        request = request.header(header::AUTHORIZATION, authorization);
    }
    let request = request.body(Body::empty()).map_err(|_| Refusal::bad_request("The file's address is not valid."))?;

    let answer = tokio::time::timeout(PATIENCE, gateway.request(request)).await.unwrap_or_else(|late| Err(late.into()));
    let answer = answer.map_err(|error| {
        let message = format!("The gateway gave no answer: {error}. Check that it is running.");
        Refusal::new(StatusCode::BAD_GATEWAY, "gateway-unreachable", message)
    })?;
    let mut response = answer.map(Body::new);
    *response.headers_mut() = confined(response.headers());
    response.extensions_mut().clear();
    Ok(response)
}

/// What to put before `path`, if it is one of the routes. The token would open every other route as well.
fn root_of<'a>(gateway: &'a Gateway, path: &str) -> Option<&'a str> {
    let decoded = percent_decode_str(path).decode_utf8_lossy();
    let segments: Vec<&str> = path.split('/').skip(1).collect();
    match segments[..] {
        _ if decoded.contains("..") || decoded.contains('\\') || decoded.contains("/./") => None,
        ["__openclaw__", "assistant-media"] => Some(gateway.ui_path.as_deref().unwrap_or(gateway.url.root())),
        ["api", "chat", "media", "outgoing", _, _, "full" | "thumbnail"]
        | ["__openclaw__", "board", _, _, "index.html"] => Some(gateway.url.root()),
        _ => None,
    }
}

/// Only what can be shown or played keeps its type, or a file could be loaded as one of the app's scripts.
fn confined(given: &HeaderMap) -> HeaderMap {
    let is_media = |kind: &HeaderValue| {
        let kind = kind.to_str().unwrap_or_default();
        ["image/", "audio/", "video/"].iter().any(|family| kind.starts_with(family)) && !kind.contains(',')
    };
    let mut headers = HeaderMap::new();
    if let Some(kind) = given.get(header::CONTENT_TYPE) {
        let bytes = HeaderValue::from_static("application/octet-stream");
        headers.insert(header::CONTENT_TYPE, if is_media(kind) { kind.clone() } else { bytes });
    }
    for (name, value) in PASSED_DOWN.into_iter().filter_map(|name| Some((name, given.get(name)?))) {
        headers.insert(name, value.clone());
    }
    for (name, value) in CONFINEMENT {
        headers.insert(name, HeaderValue::from_static(value));
    }
    headers
}

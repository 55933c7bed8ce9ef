//! Keeps other websites out: Origin against cross-site requests, Host against DNS rebinding.

use std::net::IpAddr;
use std::str::FromStr;

use anyhow::Context;
use axum::http::uri::Authority;
use axum::http::{HeaderMap, StatusCode, Uri, header};

use super::Caller;
use crate::error::Refusal;
use crate::settings::Settings;

#[derive(PartialEq)]
pub struct Origin {
    uses_tls: bool,
    host: String,
    port: u16,
}

impl Origin {
    fn new(uses_tls: bool, authority: &Authority) -> Self {
        let port = authority.port_u16().unwrap_or(if uses_tls { 443 } else { 80 });
        Self { uses_tls, host: name_of(authority), port }
    }
}

impl FromStr for Origin {
    type Err = anyhow::Error;

    fn from_str(text: &str) -> anyhow::Result<Self> {
        let uri = text.parse::<Uri>().ok().filter(|_| !text.contains('*'));
        let origin = uri.and_then(|uri| match uri.scheme_str()? {
            scheme @ ("http" | "https") => Some(Self::new(scheme == "https", uri.authority()?)),
            _ => None,
        });
        origin
            .with_context(|| format!("\"{text}\" is not an origin. Write it in full, as https://console.example.com."))
    }
}

pub fn check(settings: &Settings, caller: &Caller, headers: &HeaderMap) -> Result<(), Refusal> {
    let host = headers.get(header::HOST).and_then(|host| host.to_str().ok()).unwrap_or_default();
    // Both must pass: a rebound page on the proxy's machine could set X-Forwarded-Host itself.
    let mut own = check_host(settings, host)?;
    if let Some(forwarded) = &caller.forwarded_host {
        own = check_host(settings, forwarded)?;
    }

    let refused = |message: String| Err(Refusal::new(StatusCode::FORBIDDEN, "origin-refused", message));
    let Some(origin) = headers.get(header::ORIGIN) else {
        // Browsers send no Origin for an image or a link. Programs such as curl send neither header.
        return match headers.get("sec-fetch-site").is_some_and(|site| site == "cross-site") {
            true => refused("Another site made this request. Open the console itself.".into()),
            false => Ok(()),
        };
    };
    let origin = String::from_utf8_lossy(origin.as_bytes());
    // The relay cannot see an untrusted proxy's TLS, so an https origin may always be its own.
    let is_own = |origin: &Origin| *origin == Origin::new(origin.uses_tls || caller.uses_tls, &own);
    match origin.parse() {
        Ok(parsed) if is_own(&parsed) || settings.allowed_origins.contains(&parsed) => Ok(()),
        _ => refused(format!(
            "Pages from {origin} may not use this relay. If that site is yours, start the relay with --allow-origin {origin}."
        )),
    }
}

fn check_host(settings: &Settings, host: &str) -> Result<Authority, Refusal> {
    let refused = |message: String| Refusal::new(StatusCode::FORBIDDEN, "host-refused", message);
    let authority = host.parse().map_err(|_| refused("The request has no valid Host header. Add one.".into()))?;
    let name = name_of(&authority);
    // Rebinding needs a name in public DNS, so addresses and localhost are safe.
    let is_known = name.trim_matches(['[', ']']).parse::<IpAddr>().is_ok()
        || name.rsplit('.').next() == Some("localhost")
        || settings.allowed_hosts.contains(&name)
        || settings.allowed_origins.iter().any(|origin| origin.host == name);
    is_known.then_some(authority).ok_or_else(|| {
        refused(format!(
            "This relay does not answer to the name {name}. If it should, start it with --allow-host {name}."
        ))
    })
}

fn name_of(authority: &Authority) -> String {
    authority.host().trim_end_matches('.').to_ascii_lowercase()
}

//! What the relay says of itself: health, version and connection defaults.

use std::time::{Duration, Instant};

use axum::Json;
use axum::extract::State;
use axum::http::HeaderMap;
use serde_json::{Value, json};
use tokio::net::TcpStream;
use tokio::sync::Mutex;

use crate::error::Refusal;
use crate::gateway::Gateways;
use crate::{Shared, VERSION};

const PROBE_PATIENCE: Duration = Duration::from_secs(2);
const PROBE_LIFETIME: Duration = Duration::from_millis(500);

/// The last look at the gateway. `/health` is public, so a flood of it must not become one on the gateway.
#[derive(Default)]
pub struct Probe(Mutex<Option<(Instant, bool)>>);

impl Probe {
    async fn is_reachable(&self, gateways: &Gateways) -> bool {
        let mut last = self.0.lock().await;
        if let Some((_, is_reachable)) = last.filter(|(at, _)| at.elapsed() < PROBE_LIFETIME) {
            return is_reachable;
        }
        let url = gateways.find_default().await.gateway.url;
        let connected = tokio::time::timeout(PROBE_PATIENCE, TcpStream::connect(url.socket_address())).await;
        let is_reachable = matches!(connected, Ok(Ok(_)));
        *last = Some((Instant::now(), is_reachable));
        is_reachable
    }
}

pub async fn health(State(relay): Shared) -> Json<Value> {
    let reachable = relay.probe.is_reachable(&relay.gateways).await;
    Json(json!({ "status": "ok", "version": VERSION, "gateway": { "reachable": reachable } }))
}

pub async fn version(State(relay): Shared) -> Json<Value> {
    Json(json!({ "version": VERSION, "build": relay.app.build().await }))
}

pub async fn connect_defaults(State(relay): Shared, headers: HeaderMap) -> Result<Json<Value>, Refusal> {
    relay.logins.check(&headers)?;
    let default = relay.gateways.find_default().await;
    Ok(Json(json!({
        "gatewayUrl": default.gateway.url.to_string(),
        "gatewayFound": default.is_found,
        "serverSideAuth": !default.gateway.credentials.is_empty(),
        "authEnabled": relay.logins.is_enabled(),
        "version": VERSION,
        "build": relay.app.build().await,
        "problem": default.problem,
    })))
}

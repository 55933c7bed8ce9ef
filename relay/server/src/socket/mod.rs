//! `/ws`: a browser's WebSocket, joined to a gateway.

mod bridge;
mod ending;
mod handshake;

use axum::Extension;
use axum::extract::ws::WebSocketUpgrade;
use axum::extract::ws::rejection::WebSocketUpgradeRejection;
use axum::extract::{Query, State};
use axum::http::{HeaderMap, StatusCode, Uri};
use axum::response::Response;
use serde::Deserialize;

use crate::error::Refusal;
use crate::gateway::{FRAME_LIMIT, Gateway, READ_BUFFER};
use crate::guard::Caller;
use crate::login::Login;
use crate::{Relay, Shared};

/// A browser cannot read why an upgrade failed, so it asks here.
pub async fn check(State(relay): Shared, uri: Uri, headers: HeaderMap) -> Result<StatusCode, Refusal> {
    admit(&relay, &uri, &headers).await.map(|_| StatusCode::NO_CONTENT)
}

pub async fn upgrade(
    State(relay): Shared,
    Extension(caller): Extension<Caller>,
    uri: Uri,
    headers: HeaderMap,
    upgrade: Result<WebSocketUpgrade, WebSocketUpgradeRejection>,
) -> Result<Response, Refusal> {
    let (login, gateway) = admit(&relay, &uri, &headers).await?;
    let upgrade = upgrade.map_err(|_| {
        Refusal::bad_request(
            "This address takes only WebSockets. A proxy must pass the Upgrade and Connection headers.",
        )
    })?;
    let upgrade = upgrade
        .read_buffer_size(READ_BUFFER)
        .write_buffer_size(0)
        .max_frame_size(FRAME_LIMIT)
        .max_message_size(FRAME_LIMIT);
    let holds_up_shutdown = relay.connections.token();
    Ok(upgrade.on_upgrade(async move |browser| {
        let ending = bridge::run(&relay, browser, &gateway, &login).await;
        log::info!("{} socket to {} closed: {ending}", caller.address, gateway.url);
        drop(holds_up_shutdown);
    }))
}

async fn admit(relay: &Relay, uri: &Uri, headers: &HeaderMap) -> Result<(Login, Gateway), Refusal> {
    #[derive(Deserialize)]
    struct Params {
        target: Option<String>,
    }

    let login = relay.logins.check(headers)?;
    let params = Query::<Params>::try_from_uri(uri)
        .map_err(|_| Refusal::new(StatusCode::BAD_REQUEST, "bad-gateway-url", "Give `target` once, URL-encoded."))?;
    Ok((login, relay.gateways.choose(params.target.as_deref()).await?))
}

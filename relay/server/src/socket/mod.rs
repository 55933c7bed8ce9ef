//! `/ws`: a browser's WebSocket, joined to a gateway.

mod bridge;
mod ending;
mod frames;
mod handshake;

use axum::Extension;
use axum::body::Body;
use axum::extract::{Query, Request, State};
use axum::http::{HeaderMap, StatusCode, Uri};
use axum::response::Response;
use hyper_util::rt::TokioIo;
use serde::Deserialize;
use tokio_tungstenite::WebSocketStream;
use tokio_tungstenite::tungstenite::handshake::server::create_response_with_body;
use tokio_tungstenite::tungstenite::protocol::Role;

use crate::error::Refusal;
use crate::gateway::{Gateway, socket_config};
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
    request: Request,
) -> Result<Response, Refusal> {
    let request = request.map(drop);
    let (login, gateway) = admit(&relay, request.uri(), request.headers()).await?;
    let response = create_response_with_body(&request, Body::empty).map_err(|_| {
        Refusal::bad_request(
            "This address takes only WebSockets. A proxy must pass the Upgrade and Connection headers.",
        )
    })?;
    // axum's own WebSocket cannot send a message in pieces, which the bridge needs.
    let upgraded = hyper::upgrade::on(request);
    relay.connections.clone().spawn(async move {
        let Ok(stream) = upgraded.await else { return };
        let browser = WebSocketStream::from_raw_socket(TokioIo::new(stream), Role::Server, Some(socket_config())).await;
        let ending = bridge::run(&relay, browser.into(), &gateway, &login).await;
        log::info!("{} socket to {} closed: {ending}", caller.address, gateway.url);
    });
    Ok(response)
}

pub(crate) async fn admit(relay: &Relay, uri: &Uri, headers: &HeaderMap) -> Result<(Login, Gateway), Refusal> {
    #[derive(Deserialize)]
    struct Params {
        target: Option<String>,
    }

    let login = relay.logins.check(headers)?;
    let params = Query::<Params>::try_from_uri(uri)
        .map_err(|_| Refusal::new(StatusCode::BAD_REQUEST, "bad-gateway-url", "Give `target` once, URL-encoded."))?;
    Ok((login, relay.gateways.choose(params.target.as_deref()).await?))
}

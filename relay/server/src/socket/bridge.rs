//! Carries frames both ways. Each direction reads a frame only once it has written the last,
//! so a slow reader slows the sender and nothing piles up here.

use std::pin::pin;
use std::time::Duration;

use axum::extract::ws::{Message, WebSocket};
use futures_util::{Sink, SinkExt, Stream, StreamExt, stream};
use tokio_tungstenite::tungstenite::{self, Message as GatewayMessage};

use super::ending::Ending;
use super::handshake::Handshake;
use crate::Relay;
use crate::gateway::{Gateway, GatewaySocket};
use crate::login::Login;

const EARLY_FRAMES: usize = 100;
const EARLY_BYTES: usize = 1024 * 1024;
const CLOSE_PATIENCE: Duration = Duration::from_secs(2);

pub async fn run(relay: &Relay, mut browser: WebSocket, gateway: &Gateway, login: &Login) -> Ending {
    let mut upstream = None;
    let carry = async {
        let (socket, early) = match dial(gateway, &mut browser).await {
            Ok(dialled) => dialled,
            Err(ending) => return ending,
        };
        let handshake = Handshake::new(&relay.identity, &gateway.credentials);
        let (to_gateway, from_gateway) = upstream.insert(socket).split();
        let (to_browser, from_browser) = (&mut browser).split();
        tokio::select! {
            ending = carry_up(stream::iter(early).map(Ok).chain(from_browser), to_gateway, &handshake) => ending,
            ending = carry_down(from_gateway, to_browser, &handshake) => ending,
        }
    };
    let ending = tokio::select! {
        ending = carry => ending,
        () = relay.logins.ended(login) => Ending::LoginEnded,
        () = relay.shutdown.cancelled() => Ending::ShuttingDown,
    };

    let close_gateway = async {
        if let Some(socket) = upstream {
            close(socket, GatewayMessage::Close(ending.for_gateway())).await;
        }
    };
    // Boxed, or the task would keep room for second copies of both sockets all its life.
    Box::pin(async { tokio::join!(close(browser, Message::Close(ending.for_browser())), close_gateway) }).await;
    ending
}

/// Dials the gateway, and keeps what the browser sends meanwhile.
async fn dial(gateway: &Gateway, browser: &mut WebSocket) -> Result<(Box<GatewaySocket>, Vec<Message>), Ending> {
    let mut dialling = pin!(gateway.dial());
    let (mut early, mut bytes) = (Vec::new(), 0);
    loop {
        let message = tokio::select! {
            socket = &mut dialling => {
                return socket.map(|socket| (socket.into(), early)).map_err(|error| Ending::Unreachable(error.to_string()));
            }
            message = next_data(browser) => message?,
        };
        bytes += message.clone().into_data().len();
        early.push(message);
        if early.len() > EARLY_FRAMES || bytes > EARLY_BYTES {
            return Err(Ending::TooMuch(
                "Over 100 frames or 1 MB came before the gateway answered. Wait for its hello.",
            ));
        }
    }
}

/// The browser's next text or binary frame. The library answers pings itself.
async fn next_data(
    browser: &mut (impl Stream<Item = Result<Message, axum::Error>> + Unpin),
) -> Result<Message, Ending> {
    loop {
        return match browser.next().await.ok_or(Ending::BrowserLost)? {
            Ok(Message::Ping(_) | Message::Pong(_)) => continue,
            Ok(Message::Close(frame)) => Err(Ending::BrowserClosed(frame)),
            Ok(data) => Ok(data),
            Err(error) => Err(match error.into_inner().downcast_ref() {
                Some(tungstenite::Error::Capacity(_)) => Ending::TooMuch("A frame was over 64 MiB. Send less at once."),
                _ => Ending::BrowserLost,
            }),
        };
    }
}

async fn carry_up(
    mut browser: impl Stream<Item = Result<Message, axum::Error>> + Unpin,
    mut gateway: impl Sink<GatewayMessage> + Unpin,
    handshake: &Handshake<'_>,
) -> Ending {
    loop {
        let message = match next_data(&mut browser).await {
            Ok(Message::Text(text)) => match handshake.sign(&text).await {
                Ok(signed) => GatewayMessage::Text(signed.map_or_else(|| text.as_str().into(), Into::into)),
                Err(ending) => return ending,
            },
            Ok(binary) => GatewayMessage::Binary(binary.into_data()),
            Err(ending) => return ending,
        };
        // A failed write ends nothing: the other direction still has the gateway's last frames and close code to read.
        let _ = gateway.send(message).await;
    }
}

async fn carry_down(
    mut gateway: impl Stream<Item = tungstenite::Result<GatewayMessage>> + Unpin,
    mut browser: impl Sink<Message> + Unpin,
    handshake: &Handshake<'_>,
) -> Ending {
    while let Some(Ok(message)) = gateway.next().await {
        let message = match message {
            GatewayMessage::Text(text) => {
                Message::Text(handshake.censor(&text).map_or_else(|| text.as_str().into(), Into::into))
            }
            GatewayMessage::Binary(bytes) => Message::Binary(bytes),
            GatewayMessage::Close(frame) => return Ending::GatewayClosed(frame),
            GatewayMessage::Ping(_) | GatewayMessage::Pong(_) | GatewayMessage::Frame(_) => continue,
        };
        if browser.send(message).await.is_err() {
            return Ending::BrowserLost;
        }
    }
    Ending::Unreachable("The connection to the gateway was lost.".into())
}

/// Reads on until the peer closes too: dropping a socket with unread data resets it, and the close code is lost.
async fn close<M>(mut socket: impl Sink<M> + Stream + Unpin, frame: M) {
    let exchange = async {
        let _ = socket.send(frame).await;
        while socket.next().await.is_some() {}
    };
    let _ = tokio::time::timeout(CLOSE_PATIENCE, exchange).await;
}

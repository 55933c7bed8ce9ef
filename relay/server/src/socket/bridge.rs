//! Carries frames both ways. Each direction reads a frame only once it has written the last,
//! so a slow reader slows the sender and nothing piles up here.

use std::pin::pin;

use futures_util::{Sink, Stream, StreamExt, stream};
use hyper::upgrade::Upgraded;
use hyper_util::rt::TokioIo;
use tokio_tungstenite::WebSocketStream;
use tokio_tungstenite::tungstenite::{Error, Message};

use super::ending::Ending;
use super::frames::{close, send};
use super::handshake::Handshake;
use crate::Relay;
use crate::gateway::{Gateway, GatewaySocket};
use crate::login::Login;

const EARLY_FRAMES: usize = 100;
const EARLY_BYTES: usize = 1024 * 1024;

type BrowserSocket = WebSocketStream<TokioIo<Upgraded>>;

/// The sockets are boxed, or the task would keep room for a copy at each place that one moves to.
pub async fn run(relay: &Relay, mut browser: Box<BrowserSocket>, gateway: &Gateway, login: &Login) -> Ending {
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
            close(socket, ending.for_gateway()).await;
        }
    };
    tokio::join!(close(browser, ending.for_browser()), close_gateway);
    ending
}

/// Dials the gateway, and keeps what the browser sends meanwhile.
async fn dial(gateway: &Gateway, browser: &mut BrowserSocket) -> Result<(Box<GatewaySocket>, Vec<Message>), Ending> {
    let mut dialling = pin!(gateway.dial());
    let mut early = Vec::new();
    while early.len() <= EARLY_FRAMES && early.iter().map(Message::len).sum::<usize>() <= EARLY_BYTES {
        tokio::select! {
            dialled = &mut dialling => {
                let socket = dialled.map_err(|error| Ending::Unreachable(error.to_string()))?;
                return Ok((socket.into(), early));
            }
            message = next_data(browser) => early.push(message?),
        }
    }
    Err(Ending::TooMuch("Over 100 frames or 1 MB came before the gateway answered. Wait for its hello."))
}

/// The browser's next text or binary message. The library answers pings itself.
async fn next_data(browser: &mut (impl Stream<Item = Result<Message, Error>> + Unpin)) -> Result<Message, Ending> {
    loop {
        return match browser.next().await {
            Some(Ok(Message::Ping(_) | Message::Pong(_))) => continue,
            Some(Ok(Message::Close(frame))) => Err(Ending::BrowserClosed(frame)),
            Some(Ok(data)) => Ok(data),
            Some(Err(Error::Capacity(_))) => Err(Ending::TooMuch("A frame was over 64 MiB. Send less at once.")),
            Some(Err(_)) | None => Err(Ending::BrowserLost),
        };
    }
}

async fn carry_up(
    mut browser: impl Stream<Item = Result<Message, Error>> + Unpin,
    mut gateway: impl Sink<Message> + Unpin,
    handshake: &Handshake<'_>,
) -> Ending {
    loop {
        let message = match next_data(&mut browser).await {
            Ok(Message::Text(text)) => match handshake.sign(&text).await {
                Ok(signed) => Message::Text(signed.map_or(text, Into::into)),
                Err(ending) => return ending,
            },
            Ok(binary) => binary,
            Err(ending) => return ending,
        };
        // A failed write ends nothing: the other direction has yet to read the gateway's last frames and close code.
        let _ = send(&mut gateway, message).await;
    }
}

async fn carry_down(
    mut gateway: impl Stream<Item = Result<Message, Error>> + Unpin,
    mut browser: impl Sink<Message> + Unpin,
    handshake: &Handshake<'_>,
) -> Ending {
    while let Some(Ok(message)) = gateway.next().await {
        let message = match message {
            Message::Text(text) => Message::Text(handshake.censor(&text).map_or(text, Into::into)),
            binary @ Message::Binary(_) => binary,
            Message::Close(frame) => return Ending::GatewayClosed(frame),
            Message::Ping(_) | Message::Pong(_) | Message::Frame(_) => continue,
        };
        if send(&mut browser, message).await.is_err() {
            return Ending::BrowserLost;
        }
    }
    Ending::Unreachable("The connection to the gateway was lost.".into())
}

//! Writing to either end of a bridge, and closing it.

use std::time::Duration;

use futures_util::{Sink, SinkExt, Stream, StreamExt};
use tokio_tungstenite::tungstenite::Message;
use tokio_tungstenite::tungstenite::protocol::CloseFrame;
use tokio_tungstenite::tungstenite::protocol::frame::Frame;
use tokio_tungstenite::tungstenite::protocol::frame::coding::{Data, OpCode};

const PIECE: usize = 8 * 1024;
const CLOSE_PATIENCE: Duration = Duration::from_secs(2);

/// Sends a text or binary message as fragments: a socket's write buffer grows to its largest frame, and never shrinks.
pub async fn send<S: Sink<Message> + Unpin>(socket: &mut S, message: Message) -> Result<(), S::Error> {
    let mut kind = if message.is_text() { Data::Text } else { Data::Binary };
    let mut rest = message.into_data();
    loop {
        let piece = rest.split_to(rest.len().min(PIECE));
        socket.send(Message::Frame(Frame::message(piece, OpCode::Data(kind), rest.is_empty()))).await?;
        if rest.is_empty() {
            return Ok(());
        }
        kind = Data::Continue;
    }
}

/// Reads on until the peer closes too: dropping a socket with unread data resets it, and the close code is lost.
pub async fn close(mut socket: impl Sink<Message> + Stream + Unpin, frame: Option<CloseFrame>) {
    let exchange = async {
        let _ = socket.send(Message::Close(frame)).await;
        while socket.next().await.is_some() {}
    };
    let _ = tokio::time::timeout(CLOSE_PATIENCE, exchange).await;
}

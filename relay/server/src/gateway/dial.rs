//! Opens a WebSocket to a gateway. Nothing of the browser's request goes with it: no Origin, cookie or address.

use std::io::ErrorKind;
use std::time::Duration;

use anyhow::{Result, anyhow};
use tokio::net::TcpStream;
use tokio_tungstenite::tungstenite::Error;
use tokio_tungstenite::tungstenite::protocol::WebSocketConfig;
use tokio_tungstenite::{Connector, MaybeTlsStream, WebSocketStream, connect_async_tls_with_config};

use super::{Gateway, tls};

/// Above the gateway's 25 MiB, so that the gateway's own limit is the one that counts.
const FRAME_LIMIT: usize = 64 * 1024 * 1024;
/// Every socket keeps one, and the library's default is 128 KiB.
const READ_BUFFER: usize = 8 * 1024;
const DIAL_PATIENCE: Duration = Duration::from_secs(10);

pub type GatewaySocket = WebSocketStream<MaybeTlsStream<TcpStream>>;

/// For both ends of a bridge.
pub fn socket_config() -> WebSocketConfig {
    WebSocketConfig::default()
        .read_buffer_size(READ_BUFFER)
        .write_buffer_size(0)
        .max_frame_size(Some(FRAME_LIMIT))
        .max_message_size(Some(FRAME_LIMIT))
}

impl Gateway {
    /// An error is short enough to be a close reason.
    pub async fn dial(&self) -> Result<GatewaySocket> {
        let connector = match self.url.uses_tls() {
            true => Connector::Rustls(tls::client_config(self.certificate)?),
            false => Connector::Plain,
        };
        let no_delay = true;
        // Boxed, or every socket's task would keep the TLS handshake's room for life.
        let dial = Box::pin(connect_async_tls_with_config(
            self.url.to_string(),
            Some(socket_config()),
            no_delay,
            Some(connector),
        ));
        match tokio::time::timeout(DIAL_PATIENCE, dial).await {
            Ok(Ok((socket, _response))) => Ok(socket),
            Ok(Err(error)) => Err(explain(error)),
            Err(_) => Err(anyhow!("The gateway did not answer in time. Check its address and any firewall.")),
        }
    }
}

fn explain(error: Error) -> anyhow::Error {
    match error {
        Error::Io(error) if error.kind() == ErrorKind::ConnectionRefused => {
            anyhow!("Nothing listens at the gateway's address. Start it with `openclaw gateway`.")
        }
        Error::Io(error) => match error.get_ref().and_then(|cause| cause.downcast_ref()) {
            Some(rustls::Error::InvalidCertificate(_)) => {
                anyhow!("The gateway's certificate is not trusted. Check its name, date and issuer, or pin it.")
            }
            Some(_) => anyhow!("TLS with the gateway failed. If it has no TLS, use ws:// in its address."),
            None => anyhow!("Cannot reach the gateway: {error}"),
        },
        Error::Http(response) => {
            anyhow!("The address answered with HTTP {}, not as a gateway. Check its port and path.", response.status())
        }
        _ => anyhow!("The address did not answer as a gateway. Check its port, and ws:// against wss://."),
    }
}

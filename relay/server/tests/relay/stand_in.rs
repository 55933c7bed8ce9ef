//! A gateway that each test drives by hand. Until `accept` is called, the relay is still connecting.

use serde_json::{Value, json};
use tokio::net::TcpListener;

use crate::rig::{Socket, receive, send};

pub struct StandIn {
    pub listener: TcpListener,
    pub port: u16,
}

impl StandIn {
    pub async fn new() -> Self {
        let listener = TcpListener::bind("127.0.0.1:0").await.unwrap();
        Self { port: listener.local_addr().unwrap().port(), listener }
    }

    pub fn url(&self) -> String {
        format!("ws://127.0.0.1:{}", self.port)
    }

    pub async fn accept(&self) -> Socket {
        let (stream, _) = self.listener.accept().await.unwrap();
        tokio_tungstenite::accept_async(stream).await.unwrap()
    }
}

pub fn challenge() -> Value {
    json!({ "type": "event", "event": "connect.challenge", "payload": { "nonce": "n1", "ts": 1700000000000_u64 } })
}

pub fn connect(auth: Value) -> Value {
    let client = json!({ "id": "gateway-client", "mode": "ui", "platform": " Web " });
    let params = json!({ "role": "operator", "scopes": ["a", "b"], "client": client, "auth": auth });
    json!({ "type": "req", "id": "c1", "method": "connect", "params": params })
}

/// Returns the params that the gateway got, and the hello that the browser got.
pub async fn shake_hands(browser: &mut Socket, gateway: &mut Socket, auth: Value) -> (Value, Value) {
    send(gateway, challenge()).await;
    assert_eq!(receive(browser).await, challenge());
    send(browser, connect(auth)).await;
    let params = receive(gateway).await["params"].take();
    let auth = json!({ "role": "operator", "deviceToken": "d1", "deviceTokens": [{ "deviceToken": "d2" }] });
    send(gateway, json!({ "type": "res", "id": "c1", "ok": true, "payload": { "type": "hello-ok", "auth": auth } }))
        .await;
    (params, receive(browser).await["payload"].take())
}

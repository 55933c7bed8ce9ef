use base64::prelude::{BASE64_URL_SAFE_NO_PAD, Engine};
use ed25519_compact::{PublicKey, Signature};
use serde_json::{Value, json};
use sha2::{Digest, Sha256};
use tokio_tungstenite::tungstenite::handshake::server::Request;

use crate::rig::{Rig, TOKEN, receive, send};
use crate::stand_in::{StandIn, challenge, connect, shake_hands};

async fn params_at(gateway: &StandIn, rig: &Rig, query: &str, auth: Value) -> Value {
    let mut browser = rig.open(&format!("/ws{query}"), &[]).await.unwrap();
    shake_hands(&mut browser, &mut gateway.accept().await, auth).await.0
}

fn assert_signed(params: &Value, token: &str) {
    let device = &params["device"];
    let bytes = |field: &str| BASE64_URL_SAFE_NO_PAD.decode(device[field].as_str().unwrap()).unwrap();
    let id = hex::encode(Sha256::digest(bytes("publicKey")));
    assert_eq!((&device["id"], &device["nonce"]), (&json!(id), &json!("n1")));
    let claim = format!("v3|{id}|gateway-client|ui|operator|a,b|{}|{token}|n1|web|", device["signedAt"]);
    let key = PublicKey::from_slice(&bytes("publicKey")).unwrap();
    key.verify(claim, &Signature::from_slice(&bytes("signature")).unwrap()).unwrap();
}

#[tokio::test]
async fn the_gateway_gets_a_signed_token_and_the_browser_gets_no_token() {
    let rig = Rig::start("").await;
    let mut browser = rig.open("/ws", &[]).await.unwrap();
    let (params, hello) = shake_hands(&mut browser, &mut rig.gateway.accept().await, Value::Null).await;
    assert_eq!(params["auth"], json!({ "token": TOKEN }));
    assert_signed(&params, TOKEN);
    assert_eq!(hello["auth"], json!({ "role": "operator" }));

    let defaults = rig.get("/api/connect-defaults", &[]).await;
    assert!(!defaults.text().contains(TOKEN));
    let defaults = defaults.json();
    assert_eq!(defaults["gatewayUrl"], rig.gateway.url());
    assert_eq!([&defaults["gatewayFound"], &defaults["serverSideAuth"]], [true, true]);
}

#[tokio::test]
async fn what_the_user_typed_replaces_the_relays_token() {
    let rig = Rig::start("").await;
    for (typed, sent, signed) in [
        (json!({ "token": "typed" }), json!({ "token": "typed" }), "typed"),
        (json!({ "password": "typed" }), json!({ "password": "typed" }), ""),
        (json!({ "token": "" }), json!({ "token": TOKEN }), TOKEN),
    ] {
        let params = params_at(&rig.gateway, &rig, "", typed).await;
        assert_eq!(params["auth"], sent);
        assert_signed(&params, signed);
    }
}

#[tokio::test]
async fn a_connect_sent_early_waits_for_the_challenge() {
    let rig = Rig::start("").await;
    let mut browser = rig.open("/ws", &[]).await.unwrap();
    send(&mut browser, connect(Value::Null)).await;
    let mut gateway = rig.gateway.accept().await;
    send(&mut gateway, challenge()).await;
    assert_signed(&receive(&mut gateway).await["params"], TOKEN);
}

#[tokio::test]
async fn a_token_goes_only_to_its_own_gateway() {
    let other = StandIn::new().await;
    let rig = Rig::start(&format!("--allow-gateway {}", other.url())).await;
    assert_eq!(params_at(&other, &rig, &format!("?target={}", other.url()), Value::Null).await["auth"], Value::Null);
    let respelled = format!("?target=http%3A%2F%2Flocalhost%3A{}%2Fws", rig.gateway.port);
    assert_eq!(params_at(&rig.gateway, &rig, &respelled, Value::Null).await["auth"]["token"], TOKEN);

    let flag = format!("--gateway {}", other.url());
    assert_eq!(params_at(&other, &Rig::start(&flag).await, "", Value::Null).await["auth"], Value::Null);
    let rig = Rig::start_with(&flag, &[("GATEWAY_TOKEN", "given")], None).await.unwrap();
    assert_eq!(params_at(&other, &rig, "", Value::Null).await["auth"]["token"], "given");
}

#[tokio::test]
async fn a_broken_config_is_reported_and_a_mended_one_needs_no_restart() {
    let rig = Rig::start("").await;
    rig.write(".openclaw/openclaw.json", "{ gateway: ");
    let problem = async || rig.get("/api/connect-defaults", &[]).await.json()["problem"].take();
    assert!(problem().await.as_str().unwrap().contains("openclaw.json is not valid JSON5"));

    rig.configure(json!({ "port": rig.gateway.port, "auth": { "mode": "password", "password": "new" } }));
    assert_eq!(problem().await, Value::Null);
    assert_eq!(params_at(&rig.gateway, &rig, "", Value::Null).await["auth"], json!({ "password": "new" }));
}

#[tokio::test]
async fn relays_that_share_a_secret_are_one_device() {
    let device = async |secret| {
        let rig = Rig::start_with("", &[("GANGLION_SECRET", secret)], None).await.unwrap();
        params_at(&rig.gateway, &rig, "", Value::Null).await["device"]["id"].take()
    };
    assert_eq!(device("one secret for both").await, device("one secret for both").await);
    assert_ne!(device("one secret for both").await, device("some other secret").await);
}

#[tokio::test]
#[allow(clippy::result_large_err, reason = "the library sets the callback's type")]
async fn no_header_of_the_browser_goes_upstream() {
    let rig = Rig::start("--allow-origin https://a.test").await;
    let headers = [("origin", "https://a.test"), ("cookie", "a=b"), ("x-forwarded-for", "192.0.2.1")];
    let _browser = rig.open("/ws", &headers).await.unwrap();
    let mut names = Vec::new();
    let record = |request: &Request, response| {
        names.extend(request.headers().keys().map(ToString::to_string));
        Ok(response)
    };
    tokio_tungstenite::accept_hdr_async(rig.gateway.listener.accept().await.unwrap().0, record).await.unwrap();
    names.sort();
    assert_eq!(names, ["connection", "host", "sec-websocket-key", "sec-websocket-version", "upgrade"]);
}

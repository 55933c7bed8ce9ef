use std::sync::Arc;

use rustls::ServerConfig;
use serde_json::json;
use sha2::{Digest, Sha256};
use tokio_rustls::TlsAcceptor;

use crate::rig::{Rig, closing, receive, send};

#[tokio::test]
async fn a_self_signed_gateway_is_trusted_only_by_its_own_certificate() {
    let generate = || rcgen::generate_simple_self_signed(["openclaw-gateway".to_owned()]).unwrap();
    let (own, stranger) = (generate(), generate());
    let key = own.signing_key.serialize_der().try_into().unwrap();
    #[allow(deprecated, reason = "the only provider built is ring, and naming it is deprecated too")]
    let config = ServerConfig::builder().with_no_client_auth().with_single_cert(vec![own.cert.der().clone()], key);
    let acceptor = TlsAcceptor::from(Arc::new(config.unwrap()));

    let rig = Rig::start("").await;
    rig.write(".openclaw/gateway/tls/gateway-cert.pem", &own.cert.pem());
    rig.write("stranger.pem", &stranger.cert.pem());
    let (port, url) = (rig.gateway.port, rig.gateway.url().replace("ws", "wss"));
    let fingerprint = format!("sha256:{}", hex::encode_upper(Sha256::digest(own.cert.der())));
    for (config, is_trusted) in [
        (json!({ "port": port, "tls": { "enabled": true } }), true),
        (json!({ "port": port, "tls": { "enabled": true, "certPath": "~/stranger.pem" } }), false),
        (json!({ "mode": "remote", "remote": { "url": url, "tlsFingerprint": fingerprint } }), true),
        (json!({ "mode": "remote", "remote": { "url": url } }), false),
    ] {
        rig.configure(config.clone());
        let mut browser = rig.open("/ws", &[]).await.unwrap();
        let stream = acceptor.accept(rig.gateway.listener.accept().await.unwrap().0).await;
        assert_eq!(stream.is_ok(), is_trusted, "{config}");
        if let Ok(stream) = stream {
            let mut gateway = tokio_tungstenite::accept_async(stream).await.unwrap();
            send(&mut gateway, json!("over TLS")).await;
            assert_eq!(receive(&mut browser).await, "over TLS");

            let serve = async {
                let stream = acceptor.accept(rig.gateway.listener.accept().await.unwrap().0).await.unwrap();
                crate::media::answer(stream, "HTTP/1.1 200 OK\r\ncontent-length: 6\r\n\r\na file").await
            };
            let (_, reply) = tokio::join!(serve, rig.get("/api/media/__openclaw__/assistant-media?source=a", &[]));
            assert_eq!(reply.text(), "a file");
        } else {
            let (code, reason) = closing(&mut browser).await;
            assert!(code == 4502 && reason.contains("certificate"), "{code} {reason}");
        }
    }
}

use ganglion_relay::login::PasswordHash;
use serde_json::json;
use tokio::io::{AsyncRead, AsyncReadExt, AsyncWrite, AsyncWriteExt};
use tokio::net::TcpStream;

use crate::rig::{Pairs, Reply, Rig, TOKEN};
use crate::stand_in::StandIn;

const FILE: &str = "/api/media/__openclaw__/assistant-media?source=a.png";
const EMPTY: &str = "HTTP/1.1 200 OK\r\ncontent-length: 0\r\n\r\n";

async fn read_until(stream: &mut (impl AsyncRead + Unpin), end: &str) -> String {
    let mut text = String::new();
    while !text.ends_with(end) {
        text.push(stream.read_u8().await.unwrap().into());
    }
    text
}

/// Returns the request's head.
pub async fn answer(mut stream: impl AsyncRead + AsyncWrite + Unpin, response: &str) -> String {
    let head = read_until(&mut stream, "\r\n\r\n").await;
    stream.write_all(response.as_bytes()).await.unwrap();
    stream.flush().await.unwrap();
    head
}

async fn pass(rig: &Rig, gateway: &StandIn, path: &str, headers: Pairs<'_>, response: &str) -> (String, Reply) {
    let serve = async { answer(gateway.listener.accept().await.unwrap().0, response).await };
    tokio::join!(serve, rig.get(path, headers))
}

#[tokio::test]
async fn a_range_goes_up_with_the_token_and_comes_down_confined() {
    let rig = Rig::start("--prefix /console").await;
    let path = "/api/chat/media/outgoing/agent%3Amain%3Aa/1-2/full";
    let response = "HTTP/1.1 206 Partial Content\r\ncontent-type: audio/wav\r\ncontent-range: bytes 2-4/9\r\n\
        content-length: 3\r\nset-cookie: a=b\r\ncache-control: immutable\r\ncontent-security-policy: default-src *\r\n\r\ncde";
    let headers = [
        ("range", "bytes=2-4"),
        ("cookie", "own=1"),
        ("x-forwarded-for", "192.0.2.1"),
        ("authorization", "Basic eA=="),
    ];
    let asked = format!("/console/api/media{path}?target={}&v=1", rig.gateway.url());
    let (head, reply) = pass(&rig, &rig.gateway, &asked, &headers, response).await;

    let (bearer, host) = (format!("authorization: Bearer {TOKEN}"), format!("host: 127.0.0.1:{}", rig.gateway.port));
    assert_eq!(
        Vec::from_iter(head.lines()),
        [&format!("GET {path}?v=1 HTTP/1.1"), "range: bytes=2-4", &bearer, &host, ""]
    );
    assert_eq!((reply.status, reply.header("content-range"), reply.text()), (206, "bytes 2-4/9", "cde"));
    assert_eq!((reply.header("content-type"), reply.header("x-content-type-options")), ("audio/wav", "nosniff"));
    assert!(reply.header("content-security-policy").starts_with("sandbox; default-src 'none'"));
    assert_eq!((reply.header("set-cookie"), reply.header("cache-control")), ("", "private, no-cache"));
}

#[tokio::test]
async fn a_page_or_a_script_comes_down_as_plain_bytes() {
    let rig = Rig::start("").await;
    for kind in ["text/html", "text/javascript", "image/png, text/javascript"] {
        let response = format!("HTTP/1.1 200 OK\r\ncontent-type: {kind}\r\ncontent-length: 0\r\n\r\n");
        let (_, reply) = pass(&rig, &rig.gateway, FILE, &[], &response).await;
        assert_eq!(reply.header("content-type"), "application/octet-stream");
    }
}

#[tokio::test]
async fn the_token_goes_only_to_its_own_gateway_and_only_when_nothing_else_will_do() {
    let other = StandIn::new().await;
    let rig = Rig::start(&format!("--allow-gateway {}", other.url())).await;
    let (head, _) = pass(&rig, &other, &format!("{FILE}&target={}", other.url()), &[], EMPTY).await;
    assert!(!head.contains("authorization"), "{head}");
    for ticketed in [&format!("{FILE}&mediaTicket=t"), "/api/media/__openclaw__/board/s/w/index.html?bt=t"] {
        assert!(!pass(&rig, &rig.gateway, ticketed, &[], EMPTY).await.0.contains("authorization"));
    }
    let (head, _) = pass(&rig, &rig.gateway, FILE, &[("x-gateway-authorization", "Bearer typed")], EMPTY).await;
    assert!(head.contains("\nauthorization: Bearer typed\r") && !head.contains(TOKEN), "{head}");
}

#[tokio::test]
async fn a_control_ui_under_a_path_has_its_files_there() {
    let rig = Rig::start("").await;
    rig.configure(json!({ "port": rig.gateway.port, "controlUi": { "basePath": "claw/" } }));
    let (head, _) = pass(&rig, &rig.gateway, FILE, &[], EMPTY).await;
    assert!(head.starts_with("GET /claw/__openclaw__/assistant-media?source=a.png "), "{head}");
}

#[tokio::test]
async fn other_routes_methods_gateways_and_callers_are_refused() {
    let (rig, unlisted) = (Rig::start("").await, StandIn::new().await);
    for path in [
        "/v1/models",
        "/__openclaw__/assistant-media/more",
        "/api/chat/media/outgoing/../../full",
        "/api/chat/media/outgoing/%2e%2E/a/full",
        "/api/chat/media/outgoing/a%2f..%2f/a/full",
        "/api/chat/media/outgoing/a\\b/a/full",
    ] {
        assert_eq!(rig.get(&format!("/api/media{path}"), &[]).await.outcome(), "404 not-found", "{path}");
    }
    assert_eq!(rig.post(&format!("{FILE}&meta=1&allow=1"), &[]).await.outcome(), "405 method-not-allowed");
    assert_eq!(rig.get(&format!("{FILE}&target={}", unlisted.url()), &[]).await.outcome(), "403 gateway-not-allowed");
    assert_eq!(rig.get(FILE, &[("sec-fetch-site", "cross-site")]).await.outcome(), "403 origin-refused");
    assert_eq!(pass(&rig, &rig.gateway, FILE, &[], "").await.1.outcome(), "502 gateway-unreachable");

    let locked = Rig::start("").await;
    locked.home.set_password(&crate::login::HASH.parse::<PasswordHash>().unwrap()).unwrap();
    assert_eq!(locked.get(FILE, &[]).await.outcome(), "401 login-required");
}

#[tokio::test]
async fn a_file_streams_and_a_reader_that_leaves_ends_the_transfer() {
    let rig = Rig::start("").await;
    let mut browser = TcpStream::connect(rig.address).await.unwrap();
    browser.write_all(format!("GET {FILE} HTTP/1.1\r\nhost: localhost\r\n\r\n").as_bytes()).await.unwrap();
    let mut gateway = rig.gateway.listener.accept().await.unwrap().0;
    answer(&mut gateway, "HTTP/1.1 200 OK\r\ncontent-length: 9000000000\r\n\r\nthe start").await;
    read_until(&mut browser, "the start").await;
    drop(browser);
    while gateway.write_all(&[0; 65536]).await.is_ok() {}
}

#[tokio::test]
async fn many_files_leave_the_allowance_of_the_socket_whole() {
    let rig = Rig::start("").await;
    for _ in 0..2000 {
        assert_eq!(rig.get("/api/media/none", &[]).await.status, 404);
    }
    assert_eq!(rig.get("/api/version", &[]).await.status, 200);
}

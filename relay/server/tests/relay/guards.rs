use crate::rig::Rig;

#[tokio::test]
async fn other_sites_and_names_are_refused() {
    let rig = Rig::start("--allow-host Console.test --allow-origin https://static.test").await;
    for (host, origin, outcome) in [
        ("localhost:3080", "http://localhost:3080", "204"),
        ("192.168.1.20:3080", "http://192.168.1.20:3080", "204"),
        ("[::1]:3080", "http://[::1]:3080", "204"),
        ("console.test", "https://console.test", "204"),
        ("localhost:3080", "https://static.test", "204"),
        ("localhost:3080", "http://static.test", "403 origin-refused"),
        ("localhost:3080", "http://localhost:8080", "403 origin-refused"),
        ("localhost:3080", "https://other.test", "403 origin-refused"),
        ("localhost:3080", "null", "403 origin-refused"),
        ("rebound.test:3080", "http://rebound.test:3080", "403 host-refused"),
        ("localhost.other.test", "http://localhost.other.test", "403 host-refused"),
    ] {
        let reply = rig.post("/api/connect-check", &[("host", host), ("origin", origin)]).await;
        assert_eq!(reply.outcome(), outcome, "{host} {origin}");
    }
    assert_eq!(rig.open("/ws", &[("origin", "https://other.test")]).await.err(), Some(403));
    assert_eq!(rig.get("/api/connect-defaults", &[("host", "rebound.test")]).await.outcome(), "403 host-refused");
    assert_eq!(rig.get("/api/version", &[("sec-fetch-site", "cross-site")]).await.outcome(), "403 origin-refused");
    assert_eq!(rig.get("/health", &[("host", "balancer.test")]).await.outcome(), "200");
}

#[tokio::test]
async fn forwarded_headers_count_only_from_a_trusted_proxy() {
    let forwarded = |origin| [("x-forwarded-host", "a.test"), ("x-forwarded-proto", "https"), ("origin", origin)];
    let trusting = Rig::start("--allow-host a.test --trusted-proxy 127.0.0.1").await;
    assert_eq!(trusting.post("/api/connect-check", &forwarded("https://a.test")).await.outcome(), "204");
    assert_eq!(trusting.post("/api/connect-check", &forwarded("http://a.test")).await.outcome(), "403 origin-refused");
    let wary = Rig::start("--allow-host a.test").await;
    assert_eq!(wary.post("/api/connect-check", &forwarded("https://a.test")).await.outcome(), "403 origin-refused");
}

#[tokio::test]
async fn only_an_allowed_origin_may_read_answers() {
    let rig = Rig::start("--allow-origin https://static.test").await;
    let preflight = rig.request("OPTIONS", "/api/auth/login", &[("origin", "https://static.test")], "").await;
    assert_eq!((preflight.status, preflight.header("access-control-allow-origin")), (204, "https://static.test"));
    assert_eq!(preflight.header("access-control-allow-credentials"), "true");
    let other = rig.get("/api/version", &[("origin", "https://other.test")]).await;
    assert_eq!(other.header("access-control-allow-origin"), "");
}

#[tokio::test]
async fn only_allowed_gateways_pass_the_check() {
    let rig = Rig::start("--allow-gateway claw.test").await;
    for (target, outcome) in [
        ("", "204"),
        (&rig.gateway.url(), "204"),
        ("wss://claw.test", "204"),
        ("wss://other.test", "403 gateway-not-allowed"),
        (&format!("{}/other", rig.gateway.url()), "403 gateway-not-allowed"),
        ("ws://claw.test@other.test", "400 bad-gateway-url"),
        ("not+an+address", "400 bad-gateway-url"),
        ("a&target=b", "400 bad-gateway-url"),
    ] {
        assert_eq!(rig.post(&format!("/api/connect-check?target={target}"), &[]).await.outcome(), outcome, "{target}");
    }
    let unlisted = crate::stand_in::StandIn::new().await;
    assert_eq!(rig.open(&format!("/ws?target={}", unlisted.url()), &[]).await.err(), Some(403));
}

#[tokio::test]
async fn a_flood_is_limited_but_pages_health_and_other_callers_are_not() {
    let rig = Rig::start("--trusted-proxy 127.0.0.1").await;
    rig.write("dist/index.html", "<head>");
    let mut answered = 0;
    let refusal = loop {
        match rig.post("/api/auth/logout", &[]).await {
            reply if reply.status == 204 => answered += 1,
            reply => break reply,
        }
        assert!(answered < 20_000);
    };
    assert!(answered >= 1200);
    assert_eq!(refusal.outcome(), "429 rate-limited");
    assert_eq!(refusal.header("retry-after"), refusal.json()["error"]["retryAfterSeconds"].to_string());
    for _ in 0..20 {
        assert_eq!((rig.get("/", &[]).await.status, rig.get("/health", &[]).await.status), (200, 200));
        assert_eq!(rig.get("/api/version", &[("x-forwarded-for", "192.0.2.1")]).await.status, 200);
    }
}

#[tokio::test]
async fn misuse_gets_a_json_error() {
    let rig = Rig::start("").await;
    assert_eq!(rig.get("/api/auth/login", &[]).await.outcome(), "405 method-not-allowed");
    assert_eq!(rig.post("/health", &[]).await.outcome(), "405 method-not-allowed");
    assert_eq!(rig.post("/chat", &[]).await.outcome(), "405 method-not-allowed");
    assert_eq!(rig.get("/ws", &[]).await.outcome(), "400 bad-request");
    assert_eq!(rig.request("POST", "/api/auth/login", &[], "password=x").await.outcome(), "400 bad-request");
    assert_eq!(rig.request("POST", "/api/auth/login", &[], &"x".repeat(20_000)).await.outcome(), "413 too-large");
}

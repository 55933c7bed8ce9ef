use std::io::Read;

use ganglion_relay::app::EmbeddedFile;

use crate::rig::Rig;

const PAGE: &str = "<!doctype html><head><base href=/ ><script>start()</script></head>";
const SCRIPT: &str = "app-0123456789abcdef.js";

async fn embedded(flags: &str) -> Rig {
    let file = |path, plain: &'static str| EmbeddedFile { path, plain: plain.as_bytes(), brotli: b"br", gzip: b"gz" };
    let page = format!("{PAGE}{}", "<p>filler</p>".repeat(50)).leak();
    let files =
        [file("index.html", page), file(SCRIPT, "plain text"), file("sw.js", "worker"), file("sandbox.html", "frame")];
    Rig::start_with(flags, &[], Some(&files)).await.unwrap()
}

#[tokio::test]
async fn an_asset_comes_in_the_best_encoding_accepted() {
    let rig = embedded("").await;
    for (accepted, encoding, body) in [
        ("gzip, deflate, br, zstd", "br", "br"),
        ("gzip, br;q=0", "gzip", "gz"),
        ("GZIP;q=0.5", "gzip", "gz"),
        ("identity", "", "plain text"),
    ] {
        let reply = rig.get(&format!("/{SCRIPT}"), &[("accept-encoding", accepted)]).await;
        assert_eq!((reply.header("content-encoding"), reply.text()), (encoding, body), "{accepted}");
        assert_eq!(reply.header("content-type"), "text/javascript; charset=utf-8");
        assert_eq!(reply.header("cache-control"), "public, max-age=31536000, immutable");
        assert_eq!(reply.header("vary"), "Accept-Encoding");
    }
}

#[tokio::test]
async fn unhashed_files_are_revalidated_and_keep_their_policy() {
    let rig = embedded("").await;
    for path in ["/", "/sw.js"] {
        let first = rig.get(path, &[]).await;
        assert_eq!((first.header("cache-control"), first.header("x-content-type-options")), ("no-cache", "nosniff"));
        let again = rig.get(path, &[("if-none-match", first.header("etag"))]).await;
        assert_eq!((again.status, again.text()), (304, ""));
        assert_eq!(again.header("content-security-policy"), first.header("content-security-policy"));
        assert_eq!(rig.get(path, &[("if-none-match", "W/\"older\"")]).await.status, 200);
    }
}

#[tokio::test]
async fn only_the_sandbox_may_be_framed_and_it_has_no_origin() {
    let rig = embedded("--prefix /console/").await;
    let sandbox = rig.get("/console/sandbox.html?a1b2", &[]).await;
    assert_eq!(sandbox.text(), "frame");
    assert_eq!(sandbox.header("content-security-policy"), "sandbox allow-scripts; frame-ancestors 'self'");
    assert_eq!(sandbox.header("x-frame-options"), "SAMEORIGIN");
    assert_eq!(sandbox.header("cache-control"), "public, max-age=31536000, immutable");
    for path in ["/console/", "/console/chat/sandbox.html", "/console/sw.js"] {
        let other = rig.get(path, &[("accept", "text/html")]).await;
        assert_eq!(other.header("x-frame-options"), "DENY", "{path}");
        assert!(other.header("content-security-policy").ends_with("frame-ancestors 'none'"), "{path}");
    }
}

#[tokio::test]
async fn the_page_is_fitted_to_the_prefix_in_every_encoding() {
    let rig = embedded("--prefix /console/").await;
    let build = rig.get("/console/api/version", &[]).await.json()["build"].take();
    let page = rig.get("/console/", &[]).await;
    assert!(page.text().contains(&format!(r#"<base href="/console/"><meta name="ganglion-build" content={build}>"#)));
    assert!(page.header("content-security-policy").contains("script-src 'self' 'wasm-unsafe-eval' 'sha256-"));

    let (mut from_brotli, mut from_gzip) = (String::new(), String::new());
    let packed = async |encoding| rig.get("/console/", &[("accept-encoding", encoding)]).await.body;
    brotli::Decompressor::new(&packed("br").await[..], 4096).read_to_string(&mut from_brotli).unwrap();
    flate2::read::GzDecoder::new(&packed("gzip").await[..]).read_to_string(&mut from_gzip).unwrap();
    assert_eq!([from_brotli, from_gzip], [page.text(); 2]);

    assert_eq!(rig.get("/console?a=b", &[]).await.header("location"), "/console/?a=b");
    for outside in ["/", "/health", "/consoles/"] {
        assert_eq!(rig.get(outside, &[]).await.outcome(), "404 not-found", "{outside}");
    }
}

#[tokio::test]
async fn deep_links_get_the_page_and_missing_files_do_not() {
    let rig = embedded("").await;
    for (path, accept, status) in [
        ("/settings", "*/*", 200),
        ("/chat/agent%3Amain%3Afoo", "text/html", 200),
        ("/chat/agent%3Amain%3Anotes.json", "*/*", 200),
        ("/chat/agent:main:v1.2", "*/*", 200),
        ("/chat/notes.md", "text/html", 200),
        ("/app-fedcba9876543210.js", "text/html", 404),
        ("/icons/gone.svg", "image/*", 404),
        ("/api/gone", "text/html", 404),
    ] {
        let reply = rig.get(path, &[("accept", accept)]).await;
        assert_eq!((reply.status, reply.text().starts_with("<!doctype")), (status, status == 200), "{path}");
    }
}

#[tokio::test]
async fn a_rebuilt_folder_shows_with_no_restart() {
    let rig = Rig::start("").await;
    assert_eq!(rig.get("/", &[]).await.outcome(), "503 app-missing");
    let mut builds = Vec::new();
    for words in ["first", "second"] {
        rig.write("dist/index.html", &format!("{PAGE}{words}"));
        builds.push(rig.get("/api/version", &[]).await.json()["build"].to_string());
        let page = rig.get("/", &[]).await;
        assert!(page.text().ends_with(words) && page.text().contains(builds.last().unwrap()));
    }
    assert_ne!(builds[0], builds[1]);
}

#[tokio::test]
async fn nothing_outside_the_folder_or_hidden_in_it_is_served() {
    let rig = Rig::start("").await;
    rig.write("dist/icons/a.svg", "<svg/>");
    rig.write("dist/.private.txt", "private");
    rig.write("private.txt", "private");
    assert_eq!(rig.get("/icons/a.svg", &[]).await.text(), "<svg/>");
    let absolute = format!("/{}/private.txt", rig.folder.path().display());
    for path in ["/../private.txt", "/icons/../../private.txt", "/%2e%2e/private.txt", "/.private.txt", &absolute] {
        assert_ne!(rig.get(path, &[]).await.status, 200, "{path}");
    }
}

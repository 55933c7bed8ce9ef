//! One file of the app as an HTTP answer: the best encoding, and the right caching.

use std::io::Write;

use axum::body::Bytes;
use axum::http::{HeaderMap, HeaderValue, StatusCode, header};
use axum::response::{IntoResponse, Response};
use sha2::{Digest, Sha256};

use super::names;
use super::page::Page;

/// The page in which agents' content runs. The app puts its hash in the query, so it may be cached for good; that is
/// all that keeps it offline, since a sandboxed frame bypasses the service worker.
const SANDBOX: &str = "sandbox.html";
/// It has no origin even if opened by itself. The app gives each frame the rest of its policy.
const SANDBOX_POLICY: &str = "sandbox allow-scripts; frame-ancestors 'self'";

#[derive(Clone)]
pub struct Asset {
    content_type: &'static str,
    is_immutable: bool,
    pub hash: String,
    plain: Bytes,
    /// Encodings by name, the best first.
    packed: Vec<(&'static str, Bytes)>,
    policy: Option<HeaderValue>,
}

impl Asset {
    pub fn new(path: &str, plain: Bytes) -> Self {
        Self {
            content_type: names::content_type(path).unwrap_or("application/octet-stream"),
            is_immutable: names::is_hashed(path) || path == SANDBOX,
            hash: short_hash(&plain),
            plain,
            packed: Vec::new(),
            policy: (path == SANDBOX).then(|| HeaderValue::from_static(SANDBOX_POLICY)),
        }
    }

    pub fn page(page: Page) -> Self {
        Self { policy: Some(page.policy), ..Self::new(super::INDEX, page.html.into()) }
    }

    pub fn with_encodings(mut self, brotli: Bytes, gzip: Bytes) -> Self {
        self.packed = vec![("br", brotli), ("gzip", gzip)];
        self.packed.retain(|(_, bytes)| bytes.len() < self.plain.len());
        self
    }

    /// For the page, which gets its prefix only at run time.
    pub fn compressed(self) -> std::io::Result<Self> {
        let mut brotli = Vec::new();
        brotli::BrotliCompress(&mut &self.plain[..], &mut brotli, &Default::default())?;
        let mut gzip = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::best());
        gzip.write_all(&self.plain)?;
        Ok(self.with_encodings(brotli.into(), gzip.finish()?.into()))
    }

    pub fn respond(&self, request: &HeaderMap) -> Response {
        let list = |name| request.get_all(name).into_iter().flat_map(|line| line.to_str().unwrap_or("").split(','));
        // Weak, since the encodings share it.
        let etag = format!("W/\"{}\"", self.hash);
        let caching = if self.is_immutable { "public, max-age=31536000, immutable" } else { "no-cache" };
        let headers = (
            [(header::ETAG, etag.as_str()), (header::CACHE_CONTROL, caching), (header::VARY, "Accept-Encoding")],
            // A 304 needs it too: its headers replace the stored ones.
            self.policy.clone().map(|policy| [(header::CONTENT_SECURITY_POLICY, policy)]),
            self.policy
                .as_ref()
                .filter(|policy| *policy == SANDBOX_POLICY)
                .map(|_| [(header::X_FRAME_OPTIONS, "SAMEORIGIN")]),
        );
        if list(header::IF_NONE_MATCH).any(|tag| tag.trim().trim_start_matches("W/").trim_matches('"') == self.hash) {
            return (StatusCode::NOT_MODIFIED, headers, ()).into_response();
        }

        let packed = self.packed.iter().find(|(name, _)| list(header::ACCEPT_ENCODING).any(|item| accepts(item, name)));
        let encoding = packed.map(|(name, _)| [(header::CONTENT_ENCODING, *name)]);
        let body = packed.map_or(&self.plain, |(_, bytes)| bytes).clone();
        (headers, encoding, [(header::CONTENT_TYPE, self.content_type)], body).into_response()
    }
}

/// Reads an item of Accept-Encoding, such as `br;q=0.8`.
fn accepts(item: &str, encoding: &str) -> bool {
    let (name, weight) = item.split_once(';').unwrap_or((item, ""));
    name.trim().eq_ignore_ascii_case(encoding) && weight.trim().trim_start_matches("q=").parse() != Ok(0.0)
}

pub fn short_hash(bytes: &[u8]) -> String {
    hex::encode(&Sha256::digest(bytes)[..8])
}

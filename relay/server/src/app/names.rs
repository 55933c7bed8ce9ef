//! What a file's name says: its type, whether it can change, and whether it is a file at all.

pub fn content_type(name: &str) -> Option<&'static str> {
    Some(match name.rsplit_once('.')?.1 {
        "html" => "text/html; charset=utf-8",
        "css" => "text/css; charset=utf-8",
        "js" | "mjs" => "text/javascript; charset=utf-8",
        "txt" | "md" | "ftl" => "text/plain; charset=utf-8",
        "wasm" => "application/wasm",
        "json" | "map" => "application/json",
        "webmanifest" => "application/manifest+json",
        "svg" => "image/svg+xml",
        "png" => "image/png",
        "jpg" | "jpeg" => "image/jpeg",
        "webp" => "image/webp",
        "ico" => "image/x-icon",
        "woff2" => "font/woff2",
        "mp3" => "audio/mpeg",
        "ogg" => "audio/ogg",
        "wav" => "audio/wav",
        _ => return None,
    })
}

/// Only such paths are looked up, so none can leave the app's folder or name a hidden file.
pub fn is_plain(path: &str) -> bool {
    let is_plain_char = |c: char| c.is_ascii_alphanumeric() || "-_.@+".contains(c);
    path.split('/').all(|part| !part.is_empty() && !part.starts_with('.') && part.chars().all(is_plain_char))
}

/// Trunk writes `name-<hash>.js` and `name-<hash>_bg.wasm`, with a 64-bit hash that may lose leading zeros.
pub fn is_hashed(path: &str) -> bool {
    let stem = path.rsplit('/').next().and_then(|name| name.split('.').next()).unwrap_or_default();
    let hash = stem.trim_end_matches("_bg").rsplit_once('-').map_or("", |(_, hash)| hash);
    (12..=16).contains(&hash.len()) && hash.chars().all(|c| c.is_ascii_hexdigit())
}

/// Whether a path with no file behind it is one of the app's screens.
/// A session key can end like a file name, but no screen at the top level does.
pub fn is_screen(path: &str, is_navigation: bool) -> bool {
    let looks_like_file = content_type(path).is_some() && !path.contains(['%', ':']);
    !looks_like_file || (is_navigation && path.contains('/'))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_names_with_a_content_hash_are_immutable() {
        assert!(is_hashed("ganglion-web-9f3c2b1a8d7e6f50.js"));
        assert!(is_hashed("ganglion-web-f3c2b1a8d7e6f50_bg.wasm"));
        assert!(!is_hashed("icon-192.png"));
        // The folder's hash is of the crate's name, not of the file.
        assert!(!is_hashed("snippets/ganglion-web-9f3c2b1a8d7e6f50/inline0.js"));
    }
}

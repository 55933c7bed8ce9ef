//! A gateway's address, as people type it.

/// The WebSocket address meant by `typed`, which may use `http`, lack a scheme, or end in a slash.
pub fn socket_address(typed: &str) -> Option<String> {
    let typed = typed.trim();
    let (scheme, rest) = typed.split_once("://").unwrap_or(("ws", typed));
    let scheme = match scheme.to_ascii_lowercase().as_str() {
        "ws" | "http" => "ws",
        "wss" | "https" => "wss",
        _ => return None,
    };
    // A link to the gateway's own page may carry its token after one of these.
    let rest = rest.split(['#', '?']).next()?.trim_end_matches('/');
    let host = rest.split('/').next()?;
    let port = host.rsplit(']').next()?.split_once(':').map(|(_, port)| port);
    let sound = !host.is_empty()
        && !host.starts_with(':')
        && !host.contains('@')
        && !rest.contains(char::is_whitespace)
        && port.is_none_or(|port| port.parse::<u16>().is_ok());
    sound.then(|| format!("{scheme}://{rest}"))
}

/// Whether a URL names this machine, which can be reached without a network.
pub fn is_local(url: &str) -> bool {
    let authority = url.split('/').nth(2).unwrap_or_default();
    let host = authority.split(':').next().unwrap_or_default();
    let is_loopback = host.starts_with("127.") && host.chars().all(|c| c.is_ascii_digit() || c == '.');
    is_loopback || host.rsplit('.').next() == Some("localhost") || authority.starts_with("[::1]")
}

#[cfg(test)]
mod tests {
    use super::{is_local, socket_address};

    #[test]
    fn only_loopback_is_local() {
        assert!(["http://localhost:3080", "ws://127.0.0.1/claw", "ws://[::1]:80"].into_iter().all(is_local));
        assert!(!["https://127.example.com", "ws://10.0.0.2:80", "ws://box/localhost", ""].into_iter().any(is_local));
    }

    #[test]
    fn addresses_read_as_people_mean_them() {
        for (typed, meant) in [
            (" 127.0.0.1:18789 ", "ws://127.0.0.1:18789"),
            ("HTTP://box:18789/", "ws://box:18789"),
            ("https://box/claw/#token=secret", "wss://box/claw"),
            ("ws://[::1]:18789", "ws://[::1]:18789"),
        ] {
            assert_eq!(socket_address(typed).as_deref(), Some(meant));
        }
    }

    #[test]
    fn what_is_no_address_is_refused() {
        for typed in ["", "ftp://box", "my box", "box:99999", ":80", "ws://", "ws://me:pw@box"] {
            assert_eq!(socket_address(typed), None, "{typed}");
        }
    }
}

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

#[cfg(test)]
mod tests {
    use super::socket_address;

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

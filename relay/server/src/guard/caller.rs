//! Who is calling, as seen through trusted proxies.

use std::net::{IpAddr, SocketAddr};

use axum::http::HeaderMap;
use ipnet::IpNet;

#[derive(Clone)]
pub struct Caller {
    pub address: IpAddr,
    pub uses_tls: bool,
    /// The host that the browser asked a trusted proxy for.
    pub forwarded_host: Option<String>,
}

impl Caller {
    pub fn new(peer: IpAddr, headers: &HeaderMap, trusted_proxies: &[IpNet]) -> Self {
        let is_trusted = |address: IpAddr| trusted_proxies.iter().any(|network| network.contains(&address));
        let mut address = peer.to_canonical();
        if !is_trusted(address) {
            return Self { address, uses_tls: false, forwarded_host: None };
        }
        // Each proxy appends its own caller. What stands left of the first stranger is the stranger's word.
        for hop in items(headers, "x-forwarded-for").rev().map_while(parse_hop) {
            address = hop;
            if !is_trusted(address) {
                break;
            }
        }
        let scheme = items(headers, "x-forwarded-proto").next().unwrap_or_default();
        Self {
            address,
            uses_tls: scheme.eq_ignore_ascii_case("https") || scheme.eq_ignore_ascii_case("wss"),
            forwarded_host: items(headers, "x-forwarded-host").next().map(str::to_owned),
        }
    }
}

fn items<'h>(headers: &'h HeaderMap, name: &str) -> impl DoubleEndedIterator<Item = &'h str> {
    let items = headers.get_all(name).into_iter().flat_map(|line| line.as_bytes().split(|byte| *byte == b','));
    items.map(|item| str::from_utf8(item).unwrap_or_default().trim())
}

fn parse_hop(text: &str) -> Option<IpAddr> {
    let address = text.parse().or_else(|_| text.parse::<SocketAddr>().map(|socket| socket.ip()));
    address.ok().map(|address| address.to_canonical())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_trusted_proxies_can_name_the_caller() {
        for (peer, forwarded_for, caller) in [
            ("192.0.2.1", "198.51.100.7", "192.0.2.1"),
            ("10.0.0.1", "198.51.100.7", "198.51.100.7"),
            ("::ffff:10.0.0.1", "198.51.100.7:5100", "198.51.100.7"),
            ("10.0.0.1", "203.0.113.9, 198.51.100.7, 10.0.0.2", "198.51.100.7"),
            ("10.0.0.1", "203.0.113.9, unknown", "10.0.0.1"),
        ] {
            let mut headers = HeaderMap::new();
            headers.insert("x-forwarded-for", forwarded_for.parse().unwrap());
            let found = Caller::new(peer.parse().unwrap(), &headers, &["10.0.0.0/8".parse().unwrap()]);
            assert_eq!(found.address.to_string(), caller, "{peer} {forwarded_for}");
        }
    }
}

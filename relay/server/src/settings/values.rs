//! Parsers for single settings. Each error shows a value that would work.

use std::net::{IpAddr, Ipv4Addr};
use std::time::Duration;

use anyhow::{Result, anyhow, bail, ensure};
use axum::http::Uri;
use ipnet::IpNet;
use log::LevelFilter;

pub fn port(text: &str) -> Result<u16> {
    text.parse().map_err(|_| anyhow!("\"{text}\" is not a port. Use a number from 0 to 65535."))
}

pub fn address(text: &str) -> Result<IpAddr> {
    if text.eq_ignore_ascii_case("localhost") {
        return Ok(Ipv4Addr::LOCALHOST.into());
    }
    let parsed = text.trim_matches(['[', ']']).parse();
    parsed.map_err(|_| anyhow!("\"{text}\" is not an IP address. Use 127.0.0.1, or 0.0.0.0 for every interface."))
}

pub fn network(text: &str) -> Result<IpNet> {
    let parsed = text.parse().or_else(|_| address(text).map(|address| address.to_canonical().into()));
    parsed.map_err(|_| anyhow!("\"{text}\" is not an IP address or network. Write it as 10.0.0.5 or 10.0.0.0/8."))
}

/// Takes a pasted address too, and keeps only its name.
pub fn host_name(text: &str) -> Result<String> {
    let uri = text.trim_end_matches('/').parse::<Uri>().ok();
    match uri.as_ref().and_then(Uri::host).filter(|host| !host.contains('*')) {
        Some(host) => Ok(host.trim_end_matches('.').to_ascii_lowercase()),
        None => bail!("\"{text}\" is not a host name. Give each name in full, such as console.example.com."),
    }
}

pub fn prefix(text: &str) -> Result<String> {
    let is_plain = |c: char| c.is_ascii_alphanumeric() || "-_.~".contains(c);
    let segments = text.split('/').filter(|segment| !segment.is_empty());
    segments
        .map(|segment| {
            ensure!(
                segment.chars().all(is_plain) && !segment.starts_with('.'),
                "\"{text}\" is not a plain path. Use letters, digits, - and _, as in /console."
            );
            Ok(format!("/{segment}"))
        })
        .collect()
}

pub fn switch(text: &str) -> Result<bool> {
    match text.to_ascii_lowercase().as_str() {
        "true" | "1" | "yes" | "on" => Ok(true),
        "false" | "0" | "no" | "off" => Ok(false),
        _ => bail!("\"{text}\" is neither true nor false."),
    }
}

pub fn log_level(text: &str) -> Result<LevelFilter> {
    text.parse().map_err(|_| anyhow!("\"{text}\" is not a log level. Use off, error, warn, info or debug."))
}

/// A bare number is milliseconds, as in Nerve.
pub fn duration(text: &str) -> Result<Duration> {
    const UNITS: [(char, u64); 4] = [('s', 1000), ('m', 60_000), ('h', 3_600_000), ('d', 86_400_000)];
    let with_unit = UNITS.into_iter().find_map(|(unit, millis)| Some((text.strip_suffix(unit)?, millis)));
    let (count, unit) = with_unit.unwrap_or((text, 1));
    let millis = count.trim().parse::<u64>().ok().and_then(|count| count.checked_mul(unit));
    millis.filter(|millis| *millis >= 1000).map(Duration::from_millis).ok_or_else(|| {
        anyhow!("\"{text}\" is not a time of a second or more. Write it as 30d, 12h, 15m, 90s, or in milliseconds.")
    })
}

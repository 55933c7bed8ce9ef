//! Finds the user's gateway and its credentials, by the rules of the `openclaw` command.

mod config;
mod file;

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow};
use serde_json::Value;

use self::config::Config;
use super::tls::Fingerprint;
use super::{Credentials, DefaultGateway, Gateway, GatewayUrl};
use crate::settings::{Environment, expand_tilde};

const DEFAULT_PORT: u16 = 18789;
const TOKEN_VARIABLE: &str = "OPENCLAW_GATEWAY_TOKEN";
const PASSWORD_VARIABLE: &str = "OPENCLAW_GATEWAY_PASSWORD";

pub fn discover(env: Environment, needs_credentials: bool) -> DefaultGateway {
    try_discover(env, needs_credentials).unwrap_or_else(failed)
}

pub fn failed(error: anyhow::Error) -> DefaultGateway {
    let gateway = Gateway::at(GatewayUrl::local(DEFAULT_PORT, false));
    DefaultGateway { gateway, is_found: false, problem: Some(format!("{error:#}")) }
}

fn try_discover(mut env: Environment, needs_credentials: bool) -> Result<DefaultGateway> {
    let user_home = env.user_home();
    let home = env.get("OPENCLAW_HOME").map(|path| expand_tilde(path, user_home.as_deref())).or(user_home);
    let state = state_folder(&env, home.as_deref());
    let compatible = home.as_ref().map(|home| home.join(".config/openclaw/gateway.env"));
    for optional in [state.as_ref().map(|state| state.join(".env")), compatible].into_iter().flatten() {
        // If a value from an unreadable file is needed, its own error names the variable.
        let _ = env.add_file(&optional);
    }

    let tree = read_config(&env, home.as_deref(), state.as_deref())?;
    let has_config = tree.is_some();
    let config = Config::new(tree.unwrap_or_default(), env, home);

    let (mut gateway, credentials) = if let Some(url) = config.variable("OPENCLAW_GATEWAY_URL") {
        let (token, password) = (config.variable(TOKEN_VARIABLE), config.variable(PASSWORD_VARIABLE));
        (Gateway::at(url.parse().context("OPENCLAW_GATEWAY_URL is not valid")?), Ok(Credentials { token, password }))
    } else if config.text("gateway.mode")?.as_deref() == Some("remote") {
        (remote_gateway(&config)?, remote_credentials(&config))
    } else {
        (local_gateway(&config, state.as_deref())?, local_credentials(&config))
    };
    let mut problem = None;
    match credentials {
        Ok(credentials) => gateway.credentials = credentials,
        Err(error) => problem = needs_credentials.then(|| format!("{error:#}")),
    }
    let is_named = ["OPENCLAW_GATEWAY_URL", "OPENCLAW_GATEWAY_PORT"].iter().any(|name| config.variable(name).is_some());
    Ok(DefaultGateway { gateway, is_found: has_config || is_named, problem })
}

fn state_folder(env: &Environment, home: Option<&Path>) -> Option<PathBuf> {
    let name = match env.get("OPENCLAW_PROFILE").filter(|profile| !profile.eq_ignore_ascii_case("default")) {
        Some(profile) => format!(".openclaw-{profile}"),
        None => ".openclaw".into(),
    };
    env.get("OPENCLAW_STATE_DIR").map(|path| expand_tilde(path, home)).or_else(|| Some(home?.join(name)))
}

fn read_config(env: &Environment, home: Option<&Path>, state: Option<&Path>) -> Result<Option<Value>> {
    let named = env.get("OPENCLAW_CONFIG_PATH").map(|path| expand_tilde(path, home));
    let usual = state.map(|state| state.join("openclaw.json")).filter(|path| path.try_exists().unwrap_or(true));
    let roots = env.get("OPENCLAW_INCLUDE_ROOTS").into_iter().flat_map(std::env::split_paths);
    let roots = roots.map(|root| expand_tilde(&root.to_string_lossy(), home));
    named.or(usual).map(|path| file::read(&path, roots)).transpose()
}

fn local_gateway(config: &Config, state: Option<&Path>) -> Result<Gateway> {
    let (source, port) = match config.variable("OPENCLAW_GATEWAY_PORT") {
        Some(port) => ("OPENCLAW_GATEWAY_PORT", Some(port)),
        None => ("gateway.port in openclaw.json", config.text("gateway.port")?),
    };
    let port = port.map_or(Ok(DEFAULT_PORT), |text| {
        // JSON5 has one kind of number, so 18789.0 is a port too.
        let port = text.trim_end_matches(".0").parse().ok().filter(|port| *port != 0);
        port.ok_or_else(|| anyhow!("{source} is \"{text}\". Make it a number from 1 to 65535."))
    })?;

    let uses_tls = config.text("gateway.tls.enabled")?.as_deref() == Some("true");
    let mut gateway = Gateway::at(GatewayUrl::local(port, uses_tls));
    let ui_path = config.text("gateway.controlUi.basePath").ok().flatten();
    gateway.ui_path = ui_path.map(|path| format!("/{}", path.trim_matches('/'))).filter(|path| path != "/");
    if uses_tls {
        let file = config.path("gateway.tls.certPath")?.or_else(|| Some(state?.join("gateway/tls/gateway-cert.pem")));
        gateway.certificate = file.as_deref().and_then(Fingerprint::of_file);
    }
    Ok(gateway)
}

fn remote_gateway(config: &Config) -> Result<Gateway> {
    let url = config.text("gateway.remote.url")?;
    let url = url.context("gateway.mode in openclaw.json is \"remote\". Add gateway.remote.url, or pass --gateway.")?;
    let mut gateway = Gateway::at(url.parse().context("gateway.remote.url in openclaw.json is not valid")?);
    gateway.certificate =
        config.text("gateway.remote.tlsFingerprint")?.as_deref().map(Fingerprint::parse).transpose()?;
    Ok(gateway)
}

fn local_credentials(config: &Config) -> Result<Credentials> {
    let find = |kind: &str, variable| match config.secret(&format!("gateway.auth.{kind}"))? {
        None if config.variable(variable).is_none() => config.secret(&format!("gateway.remote.{kind}")),
        own => Ok(own.or_else(|| config.variable(variable))),
    };
    let (uses_token, uses_password) = match config.text("gateway.auth.mode")?.as_deref() {
        Some("none") => (false, false),
        Some("token") => (true, false),
        Some("password" | "trusted-proxy") => (false, true),
        _ => (true, true),
    };
    Ok(Credentials {
        token: if uses_token { find("token", TOKEN_VARIABLE)? } else { None },
        password: if uses_password { find("password", PASSWORD_VARIABLE)? } else { None },
    })
}

/// `gateway.auth` guards this machine's gateway, so it is never sent to a remote one.
fn remote_credentials(config: &Config) -> Result<Credentials> {
    Ok(Credentials {
        token: config.secret("gateway.remote.token")?.or_else(|| config.variable(TOKEN_VARIABLE)),
        password: config.secret("gateway.remote.password")?.or_else(|| config.variable(PASSWORD_VARIABLE)),
    })
}

#[cfg(test)]
mod tests;

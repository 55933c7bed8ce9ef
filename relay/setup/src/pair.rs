//! `ganglion pair`: asks the gateway to pair the relay, and approves that one request with the `openclaw` command.

use std::io::ErrorKind;
use std::process::{Command, Stdio};
use std::time::Duration;

use anyhow::{Context, Result, anyhow, bail, ensure};
use futures_util::{SinkExt, StreamExt};
use ganglion_relay::VERSION;
use ganglion_relay::gateway::{Challenge, Gateway, GatewaySocket, Gateways, Identity};
use ganglion_relay::settings::Settings;
use serde_json::{Value, json};

const PROTOCOL: u32 = 4;
/// The app's scopes. An approval covers only those that were asked for.
const SCOPES: [&str; 5] =
    ["operator.admin", "operator.read", "operator.write", "operator.approvals", "operator.pairing"];
const ANSWER_PATIENCE: Duration = Duration::from_secs(30);

enum Standing {
    Paired,
    Pending { request_id: String },
}

pub async fn run(settings: &Settings) -> Result<()> {
    let identity = Identity::new(&settings.home.secret()?);
    let gateway = Gateways::new(settings).find_default().await.gateway;
    if let Standing::Pending { request_id } = knock(&gateway, &identity).await? {
        approve(&gateway, &request_id)?;
        ensure!(
            matches!(knock(&gateway, &identity).await?, Standing::Paired),
            "The gateway still waits for approval. Look at `openclaw devices list` on its machine."
        );
    }
    println!("The relay is paired with {} as device {}.", gateway.url, identity.device_id());
    Ok(())
}

/// Connects as the app does, which files a pairing request if one is needed.
async fn knock(gateway: &Gateway, identity: &Identity) -> Result<Standing> {
    let mut socket = gateway.dial().await.with_context(|| format!("Cannot connect to {}", gateway.url))?;
    let challenge = wait_for(&mut socket, |frame| Challenge::in_frame(&frame)).await?;
    let client = json!({
        "id": "gateway-client", "mode": "ui", "displayName": "Ganglion", "platform": "web", "version": VERSION,
    });
    let mut params = serde_json::from_value(json!({
        "minProtocol": PROTOCOL, "maxProtocol": PROTOCOL, "role": "operator", "scopes": SCOPES, "client": client,
    }))?;
    identity.sign(&mut params, &challenge, &gateway.credentials);
    let request = json!({ "type": "req", "id": "pair", "method": "connect", "params": params });
    socket.send(request.to_string().into()).await.context("The gateway hung up. Try again")?;
    let reply = wait_for(&mut socket, |frame| (frame["id"] == "pair").then_some(frame)).await?;
    let _ = socket.close(None).await;
    standing(&reply)
}

async fn wait_for<T>(socket: &mut GatewaySocket, pick: impl Fn(Value) -> Option<T>) -> Result<T> {
    let search = async {
        while let Some(Ok(message)) = socket.next().await {
            if let Some(found) = serde_json::from_slice(&message.into_data()).ok().and_then(&pick) {
                return Some(found);
            }
        }
        None
    };
    let found = tokio::time::timeout(ANSWER_PATIENCE, search).await.ok().flatten();
    found.context("The gateway did not answer. Check it with `openclaw gateway status`.")
}

fn standing(reply: &Value) -> Result<Standing> {
    if reply["ok"] == true {
        return Ok(Standing::Paired);
    }
    let (details, message) = (&reply["error"]["details"], reply["error"]["message"].as_str().unwrap_or("no reason"));
    // The id becomes an argument of a command, so it must not pass for an option.
    let is_id = |id: &&str| !id.starts_with('-') && id.chars().all(|c| c.is_ascii_alphanumeric() || "-_".contains(c));
    match (details["code"].as_str().unwrap_or_default(), details["requestId"].as_str().filter(is_id)) {
        ("PAIRING_REQUIRED", Some(id)) => Ok(Standing::Pending { request_id: id.to_owned() }),
        (code, _) if code.starts_with("AUTH_") => bail!(
            "The gateway refused the relay's credentials. \
             Check gateway.auth in openclaw.json, or set GATEWAY_TOKEN or GATEWAY_PASSWORD."
        ),
        ("PROTOCOL_MISMATCH", _) => {
            bail!("The gateway does not speak protocol {PROTOCOL}. Update OpenClaw or Ganglion.")
        }
        _ => bail!("The gateway refused the relay ({message}). See `openclaw logs` on its machine."),
    }
}

fn approve(gateway: &Gateway, request_id: &str) -> Result<()> {
    let by_hand = format!("On the gateway's machine, run: openclaw devices approve {request_id}");
    ensure!(gateway.url.is_local(), "The gateway is on another machine, and waits for approval. {by_hand}");
    let mut command = Command::new(if cfg!(windows) { "openclaw.cmd" } else { "openclaw" });
    let status = command.args(["devices", "approve", request_id]).stdin(Stdio::null()).status();
    let status = status.map_err(|error| match error.kind() {
        ErrorKind::NotFound => anyhow!("The `openclaw` command is not on PATH. {by_hand}"),
        _ => anyhow!("Cannot run `openclaw`: {error}. {by_hand}"),
    })?;
    ensure!(status.success(), "`openclaw` did not approve the request. {by_hand}");
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn refused(code: &str, request_id: &str) -> Result<Standing> {
        standing(&json!({ "ok": false, "error": { "details": { "code": code, "requestId": request_id } } }))
    }

    #[test]
    fn only_a_pairing_request_with_a_plain_id_is_approved() {
        assert!(
            matches!(refused("PAIRING_REQUIRED", "4f-a1"), Ok(Standing::Pending { request_id }) if request_id == "4f-a1")
        );
        assert!(refused("PAIRING_REQUIRED", "--latest").is_err());
        assert!(refused("PAIRING_REQUIRED", "a & b").is_err());
        assert!(refused("AUTH_TOKEN_MISMATCH", "4f-a1").err().unwrap().to_string().contains("GATEWAY_TOKEN"));
    }
}

//! The only frames that the relay reads: the challenge, the `connect` request and the hello.

use std::time::Duration;

use serde_json::Value;
use tokio::sync::watch;

use super::ending::Ending;
use crate::gateway::{Challenge, Credentials, Identity};

const CHALLENGE_PATIENCE: Duration = Duration::from_secs(10);

/// Shared by the two directions of one bridge.
pub struct Handshake<'a> {
    identity: &'a Identity,
    credentials: &'a Credentials,
    progress: watch::Sender<Progress>,
}

#[derive(Default)]
struct Progress {
    challenge: Option<Challenge>,
    request_id: Option<Value>,
    is_done: bool,
}

impl<'a> Handshake<'a> {
    pub fn new(identity: &'a Identity, credentials: &'a Credentials) -> Self {
        Self { identity, credentials, progress: watch::Sender::default() }
    }

    /// The signed form of a `connect` request. Any other frame gives `None`, and goes up as it is.
    pub async fn sign(&self, text: &str) -> Result<Option<String>, Ending> {
        let Some(mut frame) = self.read(text).filter(|frame| frame["method"] == "connect") else { return Ok(None) };
        let id = frame["id"].clone();
        let Some(params) = frame.get_mut("params").and_then(Value::as_object_mut) else { return Ok(None) };

        let challenge = tokio::time::timeout(CHALLENGE_PATIENCE, self.challenge()).await.ok().flatten();
        let challenge = challenge.ok_or_else(|| {
            Ending::Unreachable("The address sent no challenge. Check that it is an OpenClaw gateway.".into())
        })?;
        self.identity.sign(params, &challenge, self.credentials);
        self.progress.send_modify(|progress| progress.request_id = Some(id));
        Ok(Some(frame.to_string()))
    }

    /// Follows the gateway's side. A frame that held device tokens comes back without them.
    pub fn censor(&self, text: &str) -> Option<String> {
        let mut frame = self.read(text)?;
        self.progress.send_modify(|progress| match Challenge::in_frame(&frame) {
            Some(challenge) => progress.challenge = Some(challenge),
            None => progress.is_done = frame["ok"] == true && progress.request_id.as_ref() == Some(&frame["id"]),
        });
        remove_device_tokens(&mut frame).then(|| frame.to_string())
    }

    fn read(&self, text: &str) -> Option<Value> {
        if self.progress.borrow().is_done { None } else { serde_json::from_str(text).ok() }
    }

    async fn challenge(&self) -> Option<Challenge> {
        self.progress.subscribe().wait_for(|progress| progress.challenge.is_some()).await.ok()?.challenge.clone()
    }
}

/// Says whether there were any.
fn remove_device_tokens(value: &mut Value) -> bool {
    let remove_within = |found, child: &mut Value| remove_device_tokens(child) | found;
    match value {
        Value::Object(fields) => {
            let found = fields.remove("deviceToken").is_some() | fields.remove("deviceTokens").is_some();
            fields.values_mut().fold(found, remove_within)
        }
        Value::Array(items) => items.iter_mut().fold(false, remove_within),
        _ => false,
    }
}

//! The relay as a device of the gateway. The token is inside the signature, so whoever adds it must also sign.

use base64::prelude::{BASE64_URL_SAFE_NO_PAD, Engine};
use ed25519_compact::{KeyPair, Seed};
use serde::Deserialize;
use serde_json::{Map, Value, json};
use sha2::{Digest, Sha256};

use super::Credentials;
use crate::home::Secret;

pub struct Identity {
    keys: KeyPair,
    id: String,
}

#[derive(Clone, Deserialize)]
pub struct Challenge {
    nonce: String,
    /// Signing the gateway's own time makes the relay's clock irrelevant.
    ts: u64,
}

impl Challenge {
    pub fn in_frame(frame: &Value) -> Option<Self> {
        (frame["event"] == "connect.challenge").then(|| Self::deserialize(&frame["payload"]).ok())?
    }
}

impl Identity {
    pub fn new(secret: &Secret) -> Self {
        let keys = KeyPair::from_seed(Seed::new(secret.derive("device key")));
        Self { id: hex::encode(Sha256::digest(*keys.pk)), keys }
    }

    pub fn device_id(&self) -> &str {
        &self.id
    }

    /// Sets `auth` and `device` in the params of a `connect` request. Credentials that the user typed win.
    pub fn sign(&self, params: &mut Map<String, Value>, challenge: &Challenge, own: &Credentials) {
        let typed = params.remove("auth").and_then(|auth| Credentials::deserialize(auth).ok());
        let credentials = typed.as_ref().filter(|typed| !typed.is_empty()).unwrap_or(own);

        let client = |field| params.get("client").and_then(|client| client.get(field)?.as_str()).unwrap_or_default();
        let metadata = |field| client(field).trim().to_ascii_lowercase();
        let scopes = params.get("scopes").and_then(Value::as_array).into_iter().flatten().filter_map(Value::as_str);
        let claim = [
            "v3",
            &self.id,
            client("id"),
            client("mode"),
            params.get("role").and_then(Value::as_str).unwrap_or("operator"),
            &scopes.collect::<Vec<_>>().join(","),
            &challenge.ts.to_string(),
            credentials.token.as_deref().unwrap_or_default(),
            &challenge.nonce,
            &metadata("platform"),
            &metadata("deviceFamily"),
        ];
        let device = json!({
            "id": self.id,
            "publicKey": BASE64_URL_SAFE_NO_PAD.encode(*self.keys.pk),
            "signature": BASE64_URL_SAFE_NO_PAD.encode(*self.keys.sk.sign(claim.join("|"), None)),
            "signedAt": challenge.ts,
            "nonce": challenge.nonce,
        });

        params.insert("device".into(), device);
        if !credentials.is_empty() {
            params.insert("auth".into(), json!(credentials));
        }
    }
}
